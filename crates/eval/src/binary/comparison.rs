//! Setting other scores beside an evaluation's, on the same rows and folds.

use serde::Serialize;

use super::{Curves, OutOfFold, Ranking, ranking::Tally};

/// A figure for each curve.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Areas<T = f64> {
    /// Of the ROC curve.
    pub roc_auc: T,
    /// Of the precision-recall curve.
    pub pr_auc: T,
}

/// Two sets of scores, on the rows that both have.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The number of those rows.
    pub rows: usize,
    /// How many of them are positive.
    pub positives: usize,
    /// The figures of the other scores.
    #[serde(flatten)]
    pub theirs: Areas,
    /// Those of the evaluation.
    pub ours: Areas,
    /// Ours less theirs.
    pub lead: Areas,
    /// The 95% interval of that, from resampling both alike.
    pub lead_interval: Areas<(f64, f64)>,
    /// The curves of the other scores.
    #[serde(skip)]
    pub curves: Curves,
}

impl OutOfFold {
    /// Compares with a score for each row, or NaN. None if no fold has one for both classes.
    pub fn compare(&self, other: impl Fn(usize) -> f64, seed: u64) -> Option<Comparison> {
        let ours = self.rescored(|row, ours| (!other(row).is_nan()).then_some(ours));
        let theirs = self.rescored(|row, _| Some(other(row)).filter(|score| !score.is_nan()));
        if ours.folds.is_empty() {
            return None;
        }
        let lead = |copies: &[usize]| {
            let [ours, theirs] = [&ours, &theirs].map(|one| one.areas(|row| copies[row]));
            Areas { roc_auc: ours.roc_auc - theirs.roc_auc, pr_auc: ours.pr_auc - theirs.pr_auc }
        };
        let leads = self.real_and_resampled(seed, lead);
        let interval = |of: fn(&Areas) -> f64| self.interval(leads.iter().map(of), -1.0);
        let codes = self.labels.codes();
        let shared = || (0..codes.len()).filter(|&row| !other(row).is_nan());
        Some(Comparison {
            rows: shared().count(),
            positives: shared().map(|row| codes[row]).sum(),
            theirs: theirs.areas(|_| 1),
            ours: ours.areas(|_| 1),
            lead: leads[0],
            lead_interval: Areas {
                roc_auc: interval(|lead| lead.roc_auc),
                pr_auc: interval(|lead| lead.pr_auc),
            },
            curves: theirs.curves(),
        })
    }

    /// The chance that a positive outranks a negative of its own stratum and fold, and its 95%
    /// interval. None if there is no such pair.
    pub fn within_strata(&self, strata: &[Option<usize>], seed: u64) -> Option<(f64, (f64, f64))> {
        let part =
            |stratum| self.rescored(|row, ours| (strata[row] == Some(stratum)).then_some(ours));
        let parts = (0..=*strata.iter().flatten().max()?).flat_map(|stratum| part(stratum).folds);
        let parts = Vec::from_iter(parts);
        let areas = self.real_and_resampled(seed, |copies| {
            let (mut won, mut all) = (0.0, 0.0);
            for (ranking, rows) in &parts {
                let tally = ranking.tally(|at| copies[rows[at]]);
                if let pairs @ 1.. = tally.all[0] * tally.all[1] {
                    (won, all) = (won + tally.roc_auc * pairs as f64, all + pairs as f64);
                }
            }
            won / all
        });
        (!parts.is_empty()).then(|| (areas[0], self.interval(areas, 0.0)))
    }

    fn areas(&self, copies: impl Fn(usize) -> usize) -> Areas {
        let all = Tally::over_folds(&self.tallies(copies));
        Areas { roc_auc: all.roc_auc, pr_auc: all.pr_auc }
    }

    /// With what `score` makes of each row and its score, and without the folds that lose a class.
    fn rescored(&self, score: impl Fn(usize, f64) -> Option<f64>) -> Self {
        let fold = |(ranking, rows): &(Ranking, Vec<usize>)| {
            let kept = ranking.samples().filter_map(|(at, ours, positive)| {
                Some(((score(rows[at], ours)?, positive), rows[at]))
            });
            let (scored, rows): (Vec<_>, Vec<_>) = kept.unzip();
            Some((Ranking::new(scored).ok()?, rows))
        };
        let folds = self.folds.iter().filter_map(fold).collect();
        Self { labels: self.labels.clone(), folds, ..*self }
    }
}
