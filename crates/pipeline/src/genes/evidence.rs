//! What an evaluation is worth next to length, constraint and other predictors.

use ribolearn_eval::{Comparison, OutOfFold};
use serde::Serialize;

use super::{
    Genome,
    genome::measures::{Measure, Role},
};

/// Genes are matched within this many equal parts of their range of ranks by length.
const STRATA: usize = 10;

/// Other predictors beside an evaluation, each on the genes that it has a value for.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Evidence {
    /// Length alone and constraint alone, as far as the files give them.
    pub baselines: Vec<Rival>,
    /// The evaluation's ROC AUC among genes of like length.
    pub length_matched: Option<Matched>,
    /// Those of [`Genome::compare_with`].
    pub comparisons: Vec<Rival>,
}

/// Another predictor.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rival {
    /// `length`, `constraint`, or the heading of its column.
    pub name: String,
    /// Where it was read.
    pub source: String,
    /// Its figures and ours.
    #[serde(flatten)]
    pub comparison: Comparison,
}

/// The chance that a positive outranks a negative of the same tenth by length.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Matched {
    /// That chance.
    pub roc_auc: f64,
    /// Its 95% interval.
    pub interval: (f64, f64),
}

impl Evidence {
    /// `rows` is the place in `genome` of each gene that `scores` has.
    pub(super) fn new(scores: &OutOfFold, genome: &Genome, rows: &[usize], seed: u64) -> Self {
        let of_role = |role| genome.measures.iter().filter(move |measure| measure.role == role);
        let gaps =
            |measure: &&Measure| rows.iter().filter(|&&row| measure.scores[row].is_nan()).count();
        let [length, constraint] =
            [Role::Length, Role::Constraint].map(|role| of_role(role).min_by_key(gaps));
        let rival = |measure: &Measure| {
            let comparison = scores.compare(|at| measure.scores[rows[at]].into(), seed)?;
            Some(Rival { name: measure.name.clone(), source: measure.source.clone(), comparison })
        };
        let matched = length.and_then(|length| scores.within_strata(&strata(length, rows), seed));
        Self {
            baselines: length.into_iter().chain(constraint).filter_map(rival).collect(),
            length_matched: matched.map(|(roc_auc, interval)| Matched { roc_auc, interval }),
            comparisons: of_role(Role::Predictor).filter_map(rival).collect(),
        }
    }
}

fn strata(length: &Measure, rows: &[usize]) -> Vec<Option<usize>> {
    let lengths = || rows.iter().map(|&row| Some(length.scores[row]).filter(|one| !one.is_nan()));
    let mut sorted = Vec::from_iter(lengths().flatten());
    sorted.sort_unstable_by(f32::total_cmp);
    let stratum = |length| STRATA * sorted.partition_point(|&other| other < length) / sorted.len();
    lengths().map(|length| length.map(stratum)).collect()
}
