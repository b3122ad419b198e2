//! A score for every gene, from fits that did not see it.

use std::collections::BTreeMap;

use ndarray::{Array1, Array2};
use rand::{RngExt, seq::SliceRandom};
use ribolearn_core::{Context, Labels, Rows, seeded};
use ribolearn_eval::{OutOfFold, RepeatedFolds};

use super::{Design, Evidence, GeneRecipe, Genome, Kind, Reason, genome::Learner};
use crate::{Error, trial::shuffle};

const REASONS: usize = 3;

/// Every gene that a recipe can score, best first.
///
/// In each repeat every gene, labelled or not, is dealt to one fold and scored by the fit on the
/// other folds. So all scores are means of equally many fits that never saw the gene.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GeneRanking {
    /// The genes.
    pub genes: Vec<RankedGene>,
    /// The rows that trained, and their labels.
    training: (Vec<usize>, Labels),
    /// Of each row of the genome that can be scored.
    pub(super) log_odds: Vec<f64>,
}

/// One gene of a [`GeneRanking`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RankedGene {
    /// Its place in the [`Genome`].
    pub row: usize,
    /// Its Ensembl id without version, or else its name in the files.
    pub gene: String,
    /// Its symbol, if a file states one, and that of the labels above all.
    pub symbol: Option<String>,
    /// Whether a file calls it positive or negative.
    pub label: Option<bool>,
    /// Whether it has no label, and yet a label that names no single gene may mean it.
    pub is_ambiguous: bool,
    /// The fitted chance that a gene like it is labelled positive.
    pub score: f64,
    /// What it is.
    pub kind: Kind,
    /// Its rank among the genes of its kind, from 1.
    pub kind_rank: usize,
    /// The best and the worst such rank that a single repeat gives it.
    pub rank_range: (usize, usize),
    /// What moves its score most. Only a recipe with `[similarity]` says.
    pub reasons: Vec<Reason>,
}

impl GeneRanking {
    /// Ranks a `genome` that was read for `recipe`. Of `design`, only the folds, the repeats and the
    /// shuffling play a part.
    pub fn new(
        recipe: &GeneRecipe,
        genome: &Genome,
        design: Design,
        context: Context,
    ) -> Result<Self, Error> {
        recipe.validate()?;
        let (learner, census, mut rng) = (genome.learner(), &genome.census, seeded(context.seed));
        let (rows, labels) = genome.labelled();
        let labels = shuffle(&labels, design.shuffle_labels.then_some(0), context.seed);
        let mut all = Vec::from_iter((0..census.genes.len()).filter(|&row| learner.can_score(row)));
        let mut others =
            Vec::from_iter(all.iter().copied().filter(|&row| genome.training[row].is_none()));

        let (mut log_odds, mut effects) = (Array1::<f64>::zeros(census.genes.len()), None);
        let mut ranges = vec![(usize::MAX, 0); census.genes.len()];
        let folds = RepeatedFolds { folds: design.folds, repeats: design.repeats };
        for splits in folds.splits(&labels, context.seed)? {
            others.shuffle(&mut rng);
            let tasks = Vec::from_iter(splits.iter().enumerate().map(|(fold, split)| {
                let [train, mut test] = [split.train(), split.test()]
                    .map(|part| Vec::from_iter(part.iter().map(|&at| rows[at])));
                test.extend(others.iter().skip(fold).step_by(design.folds));
                (train, labels.select(split.train()), test, rng.random())
            }));
            let mut repeat = vec![0.0; census.genes.len()];
            let scores = learner.score(recipe, &census.genes, &tasks, context.progress)?;
            for ((_, _, test, _), scores) in tasks.iter().zip(scores) {
                let effects = effects
                    .get_or_insert_with(|| Array2::zeros((repeat.len(), scores.effects.ncols())));
                for (at, &row) in test.iter().enumerate() {
                    repeat[row] = scores.log_odds[at];
                    log_odds[row] += repeat[row] / design.repeats as f64;
                    effects
                        .row_mut(row)
                        .scaled_add((design.repeats as f32).recip(), &scores.effects.row(at));
                }
            }
            for (row, rank) in ranks(&mut all, &repeat, &genome.kinds) {
                ranges[row] = (ranges[row].0.min(rank), ranges[row].1.max(rank));
            }
        }

        let log_odds = log_odds.to_vec();
        let gene = |(row, kind_rank): (usize, usize)| RankedGene {
            row,
            gene: census.genes[row].clone(),
            symbol: census.symbols[row].clone(),
            label: census.labels[row],
            is_ambiguous: census.ambiguous[row],
            score: (1.0 + (-log_odds[row]).exp()).recip(),
            kind: genome.kinds[row],
            kind_rank,
            rank_range: ranges[row],
            reasons: match (learner, &effects) {
                (Learner::Similarity(profiles), Some(all)) => {
                    let mut reasons = profiles.reasons(row, all.row(row));
                    // An estimate from coding genes, such as of constraint, says nothing of an lncRNA.
                    reasons.retain(|one| !one.is_estimated || genome.kinds[row] != Kind::LncRna);
                    reasons.into_iter().take(REASONS).collect()
                }
                _ => Vec::new(),
            },
        };
        let genes = ranks(&mut all, &log_odds, &genome.kinds).into_iter().map(gene).collect();
        Ok(Self { genes, training: (rows, labels), log_odds })
    }

    /// The numbers of negatives, stated or assumed, and of positives that trained.
    pub fn class_sizes(&self) -> Vec<usize> {
        self.training.1.class_sizes()
    }

    /// The scores of those genes, and other predictors beside them.
    pub fn assess(&self, genome: &Genome, seed: u64) -> Result<(OutOfFold, Evidence), Error> {
        let (rows, labels) = &self.training;
        let log_odds = Vec::from_iter(rows.iter().map(|&row| self.log_odds[row]));
        let scores = OutOfFold::pooled(&log_odds, labels.clone())?;
        let evidence = Evidence::new(&scores, genome, rows, seed);
        Ok((scores, evidence))
    }
}

/// Sorts `rows`, best first, and pairs each with its rank in its kind.
fn ranks(rows: &mut [usize], scores: &[f64], kinds: &[Kind]) -> Vec<(usize, usize)> {
    rows.sort_unstable_by(|&a, &b| scores[b].total_cmp(&scores[a]).then(a.cmp(&b)));
    let mut counts = BTreeMap::new();
    let rank =
        |&row: &usize| (row, *counts.entry(kinds[row]).and_modify(|rank| *rank += 1).or_insert(1));
    rows.iter().map(rank).collect()
}
