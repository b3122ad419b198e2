//! How well a ranking foresaw the genes that a newer list added.

use std::path::Path;

use ribolearn_core::Progress;
use ribolearn_eval::{BinaryMetrics, OutOfFold};
use ribolearn_expr::GeneLabels;
use serde::Serialize;

use super::{Background, Evidence, GeneRanking, Genome, genome::labelled};
use crate::Error;

/// Which of a genome's unlabelled genes a newer list calls positive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Additions(Vec<Option<bool>>);

/// The figures of the added genes, against the background's genes that neither list has.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LaterAssessment {
    /// The figures. A gene is called positive above a score of one half.
    pub metrics: BinaryMetrics,
    /// Their 95% bootstrap intervals.
    pub intervals: BinaryMetrics<(f64, f64)>,
    /// Other predictors on the same genes.
    #[serde(flatten)]
    pub evidence: Evidence,
    /// The genes that may be scored.
    pub background: Background,
    /// How many are.
    pub genes: usize,
    /// How many of those were added.
    pub positives: usize,
    /// How many were not.
    pub negatives: usize,
    /// The same on genes of every kind.
    pub all_genes: AllGenes,
    /// Every gene's score.
    #[serde(skip)]
    pub scores: OutOfFold,
}

/// The figures with genes outside the background too. Most of those are easy negatives.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AllGenes {
    /// How many are scored.
    pub genes: usize,
    /// How many of those were added.
    pub positives: usize,
    /// The area under the ROC curve.
    pub roc_auc: f64,
    /// The average precision.
    pub pr_auc: f64,
}

impl Additions {
    /// Reads the newer list, which has no part in matching names or in any fit.
    pub fn read(later: &Path, genome: &Genome, progress: &dyn Progress) -> Result<Self, Error> {
        Ok(Self(genome.census.additions(&GeneLabels::open(later)?, progress)?))
    }
}

impl LaterAssessment {
    /// Scores a `ranking` of `genome`.
    pub fn new(
        ranking: &GeneRanking,
        genome: &Genome,
        Additions(added): &Additions,
        seed: u64,
    ) -> Result<Self, Error> {
        let among = |genes: Background| {
            let is_scored = |row| genes.holds(genome.kinds[row]) && genome.learner().can_score(row);
            let labels = added.iter().enumerate().map(|(row, one)| one.filter(|_| is_scored(row)));
            let (rows, labels) = labelled(labels);
            let log_odds = Vec::from_iter(rows.iter().map(|&row| ranking.log_odds[row]));
            let positives = labels.class_sizes()[1];
            OutOfFold::held_out(&log_odds, labels).map(|scores| (scores, rows, positives))
        };
        let (scores, rows, positives) = among(Background::All)?;
        let BinaryMetrics { roc_auc, pr_auc, .. } = scores.metrics();
        let all_genes = AllGenes { genes: rows.len(), positives, roc_auc, pr_auc };
        // The background may have none of the additions.
        let (background, (scores, rows, positives)) = among(genome.background())
            .map_or((Background::All, (scores, rows, positives)), |part| {
                (genome.background(), part)
            });
        Ok(Self {
            metrics: scores.metrics(),
            intervals: scores.intervals(seed),
            evidence: Evidence::new(&scores, genome, &rows, seed),
            background,
            genes: rows.len(),
            positives,
            negatives: rows.len() - positives,
            all_genes,
            scores,
        })
    }
}
