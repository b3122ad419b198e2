//! Repeated cross-validation, in which every row is scored once a repeat.

use rand::RngExt;
use ribolearn_core::{Context, Fit, Labels, Mismatch, Predict, Probabilities, Rows, Split, seeded};
use serde::Serialize;

use super::{BinaryError, BinaryMetrics, Curves, Ranking, ranking::Tally};
use crate::{Confusion, evaluate::cut, mean, stratified_folds};

/// Stratified folds, drawn anew for each repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct RepeatedFolds {
    /// The folds of one repeat.
    pub folds: usize,
    /// The number of repeats.
    pub repeats: usize,
}

/// Every row's score in each repeat, from a fit that did not see the row.
#[derive(Clone, Debug, PartialEq)]
pub struct OutOfFold {
    pub(super) labels: Labels,
    /// Each fold's ranking with its rows, repeat after repeat.
    pub(super) folds: Vec<(Ranking, Vec<usize>)>,
    pub(super) folds_a_repeat: usize,
    /// Whether the labels that are scored also trained the fits that score other rows.
    pub(super) is_crossed: bool,
}

impl RepeatedFolds {
    /// The splits of each repeat, whose test sets all hold both classes.
    pub fn splits(&self, labels: &Labels, seed: u64) -> Result<Vec<Vec<Split>>, BinaryError> {
        let Self { folds, repeats } = *self;
        Mismatch::require_count("classes", 2, labels.classes().len())?;
        if repeats == 0 {
            return Err(BinaryError::NoRepeats);
        }
        let sizes = labels.class_sizes().into_iter();
        if let Some((rows, class)) = sizes.zip(&labels.classes()[..]).min()
            && rows < folds
        {
            return Err(BinaryError::SmallClass { folds, class: class.clone(), rows });
        }
        let seeds = seeded(seed).random_iter().take(repeats);
        seeds.map(|seed| Ok(stratified_folds(labels, folds, seed)?)).collect()
    }

    /// Fits `estimator` on the training rows of each fold and scores the others. `inspect` is shown
    /// each fit.
    pub fn run<I: Rows, F: Fit<I>>(
        &self,
        estimator: &F,
        input: &I,
        labels: &Labels,
        context: Context,
        mut inspect: impl FnMut(&F::Fitted),
    ) -> Result<OutOfFold, F::Error>
    where
        F::Fitted: Predict<I, Error = F::Error>,
        F::Error: From<BinaryError>,
    {
        let splits = self.splits(labels, context.seed)?.concat();
        let mut ranked = Vec::new();
        let folds = cut(input, labels, &splits, context).map_err(BinaryError::from)?;
        for ((number, split), fold) in (1..).zip(&splits).zip(folds) {
            let (fitted, probabilities) = fold.fit_and_predict(estimator)?;
            inspect(&fitted);
            let ranking = Ranking::of(&probabilities, &fold.truth)?;
            let (all, area) = (splits.len(), ranking.roc_auc());
            context.progress.note(&format!("fold {number} of {all}: ROC AUC {area:.4}"));
            ranked.push((ranking, split.test().to_vec()));
        }
        Ok(OutOfFold {
            labels: labels.clone(),
            folds: ranked,
            folds_a_repeat: self.folds,
            is_crossed: true,
        })
    }

    /// What [`Self::run`] gives, from the predictions that [`fit_split`](crate::fit_split) made for
    /// each of [`Self::splits`] in turn.
    pub fn collect(
        &self,
        labels: &Labels,
        seed: u64,
        predicted: &[Probabilities],
    ) -> Result<OutOfFold, BinaryError> {
        let splits = self.splits(labels, seed)?.concat();
        Mismatch::require_count("fits", splits.len(), predicted.len())?;
        let rank = |(split, predicted): (&Split, _)| {
            Ok((Ranking::of(predicted, &labels.select(split.test()))?, split.test().to_vec()))
        };
        let folds = splits.iter().zip(predicted).map(rank).collect::<Result<_, BinaryError>>()?;
        Ok(OutOfFold {
            labels: labels.clone(),
            folds,
            folds_a_repeat: self.folds,
            is_crossed: true,
        })
    }
}

impl OutOfFold {
    /// One fold of all rows, from the log-odds that cross-validation gave each.
    pub fn pooled(log_odds: &[f64], labels: Labels) -> Result<Self, BinaryError> {
        Mismatch::require_count("scores", labels.row_count(), log_odds.len())?;
        let positive = labels.codes().iter().map(|&code| code == 1);
        let ranking = Ranking::new(log_odds.iter().copied().zip(positive))?;
        let folds = vec![(ranking, (0..log_odds.len()).collect())];
        Ok(Self { labels, folds, folds_a_repeat: 1, is_crossed: true })
    }

    /// The same for labels that no fit has seen, whose intervals need no widening.
    pub fn held_out(log_odds: &[f64], labels: Labels) -> Result<Self, BinaryError> {
        Ok(Self { is_crossed: false, ..Self::pooled(log_odds, labels)? })
    }

    /// The two areas as means over the folds, and the other figures from a repeat's pooled calls,
    /// all averaged over the repeats.
    ///
    /// Scores are never compared across folds: each fit's offset leans against its own test rows,
    /// so a pooled ranking would understate the areas.
    pub fn metrics(&self) -> BinaryMetrics {
        self.weighted(|_| 1)
    }

    /// The 95% bootstrap interval of each of [`Self::metrics`].
    ///
    /// A resample draws each class's rows with replacement, the same ones for every repeat, so
    /// repeats do not pass for more data. Nothing is refitted; the spread is instead multiplied by
    /// √2, which allows for the luck of training on noise and is cautious with a strong signal.
    pub fn intervals(&self, seed: u64) -> BinaryMetrics<(f64, f64)> {
        let figures = self.resampled(seed);
        // With very few rows, a resample can leave no fold with both classes.
        let figures = Vec::from_iter(figures.into_iter().filter(|one| !one.roc_auc.is_nan()));
        let mut intervals = BinaryMetrics::summarise(&figures, |values| self.interval(values, 0.0));
        intervals.mcc = self.interval(figures.iter().map(|one| one.mcc), -1.0);
        intervals
    }

    /// How far the ROC AUC exceeds that of `other`, if that has the same labels, with the 95%
    /// interval from resampling both alike, as [`Self::intervals`] does.
    pub fn lead(&self, other: &Self, seed: u64) -> Option<(f64, (f64, f64))> {
        (self.labels == other.labels).then(|| {
            let pairs = self.resampled(seed).into_iter().zip(other.resampled(seed));
            let leads = pairs.map(|(ours, theirs)| ours.roc_auc - theirs.roc_auc);
            let leads = Vec::from_iter(leads);
            (leads[0], self.interval(leads, -1.0))
        })
    }

    /// The mean curves of the folds.
    pub fn curves(&self) -> Curves {
        Curves::mean(self.folds.iter().map(|(ranking, _)| ranking))
    }

    /// The calls of all folds of all repeats.
    pub fn confusion(&self) -> Confusion {
        let classes = self.labels.classes();
        Tally::over_folds(&self.tallies(|_| 1)).confusion(&classes[1], &classes[0])
    }

    /// The figures of each fold alone, repeat after repeat.
    pub fn folds(&self) -> Vec<BinaryMetrics> {
        self.tallies(|_| 1).into_iter().map(BinaryMetrics::of).collect()
    }

    /// That of each fold, with each row counted `copies(row)` times.
    pub(super) fn tallies(&self, copies: impl Fn(usize) -> usize) -> Vec<Tally> {
        self.folds.iter().map(|(ranking, rows)| ranking.tally(|at| copies(rows[at]))).collect()
    }

    fn resampled(&self, seed: u64) -> Vec<BinaryMetrics> {
        self.real_and_resampled(seed, |copies| self.weighted(|row| copies[row]))
    }

    fn weighted(&self, copies: impl Fn(usize) -> usize) -> BinaryMetrics {
        let tallies = self.tallies(copies);
        let repeats = tallies.chunks(self.folds_a_repeat).map(Tally::over_folds);
        let repeats = Vec::from_iter(repeats.map(BinaryMetrics::of));
        BinaryMetrics::summarise(&repeats, |values| mean(&values))
    }
}
