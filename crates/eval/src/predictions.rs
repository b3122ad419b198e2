//! Each row's class probabilities, and the figures that need more than a confusion matrix.

mod calibration;
mod intervals;

use ribolearn_core::{Labels, Mismatch, Probabilities, Rows};

use crate::{Confusion, Curves, Ranking, mean};

/// What each row was called, by a fit that did not see it. Classes are matched by name.
///
/// ```
/// use ribolearn_core::{Labels, Names, Probabilities};
/// use ribolearn_eval::Predictions;
///
/// let truth = Labels::from_iter(["a", "b", "b"]);
/// let classes = truth.classes().clone();
/// let scored = Probabilities::new(Names::from_iter(["x", "y"]), classes, ndarray::Array2::eye(2))?;
/// let predictions = Predictions::new(truth, [(&[0, 2][..], &scored)], "none")?;
/// assert_eq!(predictions.confusion().counts(), [[1, 0, 0], [0, 1, 1], [0, 0, 0]]);
/// assert_eq!(predictions.areas().map(|(roc_auc, _)| roc_auc), Some(0.875));
/// # Ok::<(), ribolearn_core::Mismatch>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Predictions {
    truth: Labels,
    calls: Labels,
    /// For each true class, its probability in each row.
    scores: Vec<Vec<f32>>,
    /// The probability of each call, if the row was scored.
    confidences: Vec<Option<f32>>,
}

impl Predictions {
    /// Joins `parts`, each of some rows with their probabilities. A row that no part has is called
    /// `unscored`, and ranks last for every class but one of that name.
    ///
    /// # Panics
    ///
    /// If a row is out of range.
    pub fn new<'a>(
        truth: Labels,
        parts: impl IntoIterator<Item = (&'a [usize], &'a Probabilities)>,
        unscored: &'a str,
    ) -> Result<Self, Mismatch> {
        let mut calls = vec![unscored; truth.row_count()];
        let mut scores = vec![vec![0.0; truth.row_count()]; truth.classes().len()];
        let mut confidences = vec![None; truth.row_count()];
        for (rows, part) in parts {
            rows.iter()
                .zip(most_probable(part, rows.len())?)
                .for_each(|(&row, call)| calls[row] = call);
            rows.iter()
                .zip(part.row_maxima())
                .for_each(|(&row, top)| confidences[row] = Some(top.1));
            for (class, column) in part.schema().iter().zip(part.values().columns()) {
                if let Ok(class) = truth.classes().binary_search(class) {
                    rows.iter().zip(column).for_each(|(&row, &score)| scores[class][row] = score);
                }
            }
        }
        if let Some(class) = truth.classes().iter().position(|class| class == unscored) {
            let rows = scores[class].iter_mut().zip(&confidences);
            rows.filter(|(_, confidence)| confidence.is_none()).for_each(|(score, _)| *score = 1.0);
        }
        Ok(Self { truth, calls: calls.into_iter().collect(), scores, confidences })
    }

    /// The calls, counted.
    pub fn confusion(&self) -> Confusion {
        Confusion::from_pairs(self.truth.names().zip(self.calls.names()))
    }

    /// Each class against the rest, by its probability. A class of no row or of all has none.
    pub fn rankings(&self) -> impl Iterator<Item = (&str, Ranking)> {
        let classes = self.truth.classes().iter().zip(&self.scores).enumerate();
        classes.filter_map(|(class, (name, scores))| {
            let rows = scores.iter().zip(self.truth.codes());
            let ranking = Ranking::new(rows.map(|(&score, &code)| (score.into(), code == class)));
            Some((name.as_str(), ranking.ok()?))
        })
    }

    /// The unweighted mean ROC AUC and PR AUC of [`Self::rankings`], if there are any.
    pub fn areas(&self) -> Option<(f64, f64)> {
        let areas = self.rankings().map(|(_, ranking)| (ranking.roc_auc(), ranking.pr_auc()));
        let (roc, pr): (Vec<_>, Vec<_>) = areas.unzip();
        (!roc.is_empty()).then(|| (mean(&roc), mean(&pr)))
    }

    /// The mean curves of [`Self::rankings`].
    pub fn curves(&self) -> Curves {
        Curves::mean(&Vec::from_iter(self.rankings().map(|(_, ranking)| ranking)))
    }

    /// Whether each row's call is its true class.
    fn hits(&self) -> impl Iterator<Item = bool> {
        self.truth.names().zip(self.calls.names()).map(|(truth, call)| truth == call)
    }
}

impl Rows for Predictions {
    fn row_count(&self) -> usize {
        self.truth.row_count()
    }

    fn select(&self, rows: &[usize]) -> Self {
        let selected = |scores: &Vec<f32>| rows.iter().map(|&row| scores[row]).collect();
        Self {
            truth: self.truth.select(rows),
            calls: self.calls.select(rows),
            scores: self.scores.iter().map(selected).collect(),
            confidences: rows.iter().map(|&row| self.confidences[row]).collect(),
        }
    }
}

/// The most probable class of each row, of which there must be `rows`.
pub(crate) fn most_probable(
    probabilities: &Probabilities,
    rows: usize,
) -> Result<impl Iterator<Item = &str>, Mismatch> {
    Mismatch::require_count("predictions", rows, probabilities.row_count())?;
    let classes = probabilities.schema();
    Mismatch::require_count("predicted classes", classes.len().max(1), classes.len())?;
    Ok(probabilities.row_maxima().map(|(column, _)| classes[column].as_str()))
}
