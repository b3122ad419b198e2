//! Samples in the order of their scores, and the areas under the curves that this order traces.

use ribolearn_core::{Labels, Mismatch, Probabilities, Rows};

use super::BinaryError;
use crate::Confusion;

/// Samples sorted by score, best first. Equal scores share one threshold, as in scikit-learn.
///
/// ```
/// use ribolearn_eval::Ranking;
///
/// let ranking = Ranking::new([(0.9, true), (0.4, false), (0.4, true), (0.1, false)])?;
/// assert_eq!(ranking.roc_auc(), 0.875);
/// assert_eq!(ranking.pr_auc(), (1.0 + 2.0 / 3.0) / 2.0);
/// # Ok::<(), ribolearn_eval::BinaryError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Ranking(Vec<Sample>);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Sample {
    score: f64,
    positive: bool,
    row: usize,
}

/// What one pass down a ranking finds. Counts are of positives, then negatives.
#[derive(Default)]
pub(super) struct Tally {
    pub roc_auc: f64,
    pub pr_auc: f64,
    pub all: [usize; 2],
    /// Those with a score above zero.
    pub called: [usize; 2],
    /// The copies counted of each positive, on average.
    weight: f64,
}

impl Tally {
    pub(super) fn confusion(&self, positive: &str, negative: &str) -> Confusion {
        let Self { all, called, .. } = self;
        Confusion::tally(vec![
            (positive, positive, called[0]),
            (positive, negative, all[0] - called[0]),
            (negative, positive, called[1]),
            (negative, negative, all[1] - called[1]),
        ])
    }

    /// The counts of all `folds`, and the mean areas of those that have both classes. In a resample
    /// a fold counts as often as its positives were drawn, or one with few would hardly vary.
    pub(super) fn over_folds(folds: &[Self]) -> Self {
        let ranked = || folds.iter().filter(|fold| !fold.all.contains(&0));
        let weight: f64 = ranked().map(|fold| fold.weight).sum();
        let area = |of: fn(&Self) -> f64| ranked().map(|fold| fold.weight * of(fold)).sum::<f64>();
        let counts = |of: fn(&Self) -> [usize; 2]| {
            [0, 1].map(|class| folds.iter().map(|fold| of(fold)[class]).sum())
        };
        Self {
            roc_auc: area(|fold| fold.roc_auc) / weight,
            pr_auc: area(|fold| fold.pr_auc) / weight,
            all: counts(|fold| fold.all),
            called: counts(|fold| fold.called),
            weight,
        }
    }
}

impl Ranking {
    /// Ranks pairs of a score and whether the sample is positive.
    pub fn new(scored: impl IntoIterator<Item = (f64, bool)>) -> Result<Self, BinaryError> {
        let sample = |(row, (score, positive))| Sample { score, positive, row };
        let mut samples = Vec::from_iter(scored.into_iter().enumerate().map(sample));
        if let Some(sample) = samples.iter().find(|sample| sample.score.is_nan()) {
            return Err(BinaryError::NotANumber(sample.row));
        }
        if samples.windows(2).all(|pair| pair[0].positive == pair[1].positive) {
            return Err(BinaryError::OneClass);
        }
        samples.sort_unstable_by(|a, b| b.score.total_cmp(&a.score));
        Ok(Self(samples))
    }

    /// The chance that a positive outranks a negative, with a tie as one half.
    pub fn roc_auc(&self) -> f64 {
        self.tally(|_| 1).roc_auc
    }

    /// The mean precision at the positives: scikit-learn's average precision, which unlike
    /// trapezoids gives no credit for ties.
    pub fn pr_auc(&self) -> f64 {
        self.tally(|_| 1).pr_auc
    }

    /// Ranks two classes' probabilities by log-odds, which keep apart those that round to 1.
    pub fn of(predicted: &Probabilities, truth: &Labels) -> Result<Self, BinaryError> {
        Mismatch::require_count("predictions", truth.row_count(), predicted.row_count())?;
        predicted.schema().require(truth.classes(), "predicted classes")?;
        let rows = predicted.values().rows().into_iter();
        let log_odds = rows.map(|row| (f64::from(row[1]) / f64::from(row[0])).ln());
        Self::new(log_odds.zip(truth.codes().iter().map(|&code| code == 1)))
    }

    /// The row, score and class of each sample, best first.
    pub(super) fn samples(&self) -> impl Iterator<Item = (usize, f64, bool)> {
        self.0.iter().map(|sample| (sample.row, sample.score, sample.positive))
    }

    /// The positives and negatives above each threshold, from none to all.
    pub(super) fn thresholds(&self) -> Vec<[f64; 2]> {
        let mut called = [0.0; 2];
        let mut thresholds = vec![called];
        for tied in self.0.chunk_by(|a, b| a.score == b.score) {
            tied.iter().for_each(|sample| called[usize::from(!sample.positive)] += 1.0);
            thresholds.push(called);
        }
        thresholds
    }

    /// Counts each row `copies(row)` times.
    pub(super) fn tally(&self, copies: impl Fn(usize) -> usize) -> Tally {
        let mut tally = Tally::default();
        for tied in self.0.chunk_by(|a, b| a.score == b.score) {
            let before = tally.all.map(|count| count as f64);
            for sample in tied {
                tally.all[usize::from(!sample.positive)] += copies(sample.row);
            }
            let [hits, misses] = tally.all.map(|count| count as f64);
            tally.roc_auc += (misses - before[1]) * (hits + before[0]) / 2.0;
            if hits > before[0] {
                tally.pr_auc += (hits - before[0]) * hits / (hits + misses);
            }
            if tied[0].score > 0.0 {
                tally.called = tally.all;
            }
        }
        let [positives, negatives] = tally.all.map(|count| count as f64);
        tally.roc_auc /= positives * negatives;
        tally.pr_auc /= positives;
        tally.weight = positives / self.0.iter().filter(|sample| sample.positive).count() as f64;
        tally
    }
}
