//! Choosing how many of the best-ranked columns to keep.

use ribolearn_core::{Context, Fit, Labels, Mismatch, ScorePrefixes, SparseMatrix, Transform};
use serde::Serialize;

use crate::{Columns, Error, chi_squared, error::require};

/// Ranks columns by χ², scores the best `step`, 2 × `step`, … `max` of them, and keeps the subset
/// that scores highest. Ties go to the earlier column, and to the smaller subset. The kept columns
/// stay in their input order, as with scikit-learn's `SelectPercentile`.
///
/// The ranking has seen every row that the scorer is given. Its scores therefore choose a size,
/// and say nothing of how a model will do on other rows.
#[derive(Clone, Debug, PartialEq)]
pub struct Sweep<S> {
    /// The share of all columns by which one subset exceeds the last.
    pub step: f64,
    /// The greatest share to try.
    pub max: f64,
    /// What judges a subset.
    pub scorer: S,
}

/// One point of a sweep's curve.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Subset {
    /// The number of columns.
    pub features: usize,
    /// What the scorer gave them.
    pub score: f64,
}

/// A fitted [`Sweep`].
#[derive(Clone, Debug, PartialEq)]
pub struct Selection {
    /// The best subset.
    pub columns: Columns,
    /// Every subset tried, smallest first.
    pub curve: Vec<Subset>,
}

impl<S> Sweep<S> {
    /// Fails if a setting is out of range.
    pub fn validate(&self) -> Result<(), Error> {
        require((0.0001..=1.0).contains(&self.step), "step", "from 0.0001 to 1")?;
        require((self.step..=1.0).contains(&self.max), "max", "from `step` to 1")
    }

    /// The distinct sizes that the shares round to, none below 1.
    pub fn widths(&self, columns: usize) -> Vec<usize> {
        // Without the slack, 0.3 / 0.1 would be two steps.
        let steps = (self.max / self.step + 1e-9) as usize;
        let width = |count| (count as f64 * self.step * columns as f64).round() as usize;
        let mut widths = Vec::from_iter((1..=steps).map(|count| width(count).max(1).min(columns)));
        widths.dedup();
        widths
    }
}

impl<S: ScorePrefixes> Fit<SparseMatrix> for Sweep<S>
where
    S::Error: From<Error>,
{
    type Fitted = Selection;
    type Error = S::Error;

    fn fit(
        &self,
        matrix: &SparseMatrix,
        labels: &Labels,
        context: Context,
    ) -> Result<Selection, S::Error> {
        self.validate()?;
        let statistics = chi_squared(matrix, labels)?;
        let leading = |width| Columns::highest(matrix.schema(), &statistics, width);

        let widths = self.widths(statistics.len());
        let candidates = leading(widths[widths.len() - 1])?.transform(matrix)?;
        let scores = self.scorer.score_prefixes(&candidates, labels, &widths, context)?;
        Mismatch::require_count("scores", widths.len(), scores.len()).map_err(Error::from)?;

        let subset = |(features, score)| Subset { features, score };
        let curve = Vec::from_iter(widths.into_iter().zip(scores).map(subset));
        let better = |best: Subset, next: &Subset| {
            if next.score > best.score || best.score.is_nan() { *next } else { best }
        };
        let best = curve.iter().fold(curve[0], better);
        Ok(Selection { columns: leading(best.features)?.restore_input_order(), curve })
    }
}

impl Transform<SparseMatrix> for Selection {
    type Output = SparseMatrix;
    type Error = Error;

    fn transform(&self, matrix: &SparseMatrix) -> Result<SparseMatrix, Error> {
        self.columns.transform(matrix)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn widths(step: f64, max: f64, columns: usize) -> Vec<usize> {
        Sweep { step, max, scorer: () }.widths(columns)
    }

    #[test]
    fn the_papers_sweep_has_200_steps() {
        let widths = widths(0.001, 0.2, 66_060);
        assert_eq!((widths.len(), widths[0], widths[102], widths[199]), (200, 66, 6_804, 13_212));
    }

    #[test]
    fn few_columns_give_each_size_once_and_never_none() {
        assert_eq!(widths(0.001, 0.2, 12), [1, 2]);
        assert_eq!(widths(0.1, 0.3, 10), [1, 2, 3]);
    }
}
