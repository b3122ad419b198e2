//! Scoring a gene by how much it resembles the positives, whatever files lack it.

mod family;
mod held;
mod kernel;
mod kinship;
mod masking;
mod negatives;
mod paralogs;
mod profiles;
mod sample;
mod summary;

use ndarray::Array2;
use rand::RngExt;
use rayon::prelude::*;
use ribolearn_core::{Probabilities, seeded};
use serde::{Deserialize, Serialize};

pub use self::profiles::Reason;
pub(super) use self::{held::Held, profiles::Profiles};
use self::{kernel::Machine, sample::Sample};
use super::GeneRecipe;
use crate::RecipeError;

/// Bagged kernel logistic regression on a short profile of each gene.
///
/// Profiles, and the estimates that fill their gaps, are made from all genes and no label. Each bag
/// then hides values until its two classes have the same gaps, so that a gap tells it nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Similarity {
    /// The principal components kept of each table of expression, and at most one for every four
    /// columns; half as many again are kept of the k-mers. From 1 to 100.
    pub components: usize,
    /// How fast similarity falls with the mean squared difference of two profiles; 0.001 to 10.
    pub gamma: f64,
    /// What is added to the factor of 1 on the similarity of two genes whose symbols have the same
    /// stem, such as SCN1A and SCN2A; a third of it if they share three letters, and up to 2.5 times
    /// it if their proteins are alike. From 0 to 10. Above 0, a profile also has the constraint and
    /// the length of the genes of its stem.
    pub family: f64,
    /// How many times more a positive counts than one whose SFARI score is a step weaker; 1 to 10.
    pub confidence: f64,
    /// The weight of the data against the L2 penalty; from 0.001 to 100.
    pub c: f64,
    /// The fits that are averaged, each on its own draw of negatives and gaps; from 1 to 100.
    pub bags: usize,
    /// The most genes in a bag, which takes 2 bytes for each pair of them; from 100 to 10,000.
    pub max_genes: usize,
}

impl Default for Similarity {
    fn default() -> Self {
        Self {
            components: 16,
            gamma: 0.3,
            family: 0.4,
            confidence: 2.0,
            c: 1.2,
            bags: 2,
            max_genes: 4_000,
        }
    }
}

/// What a fit makes of some genes.
pub(super) struct Scores {
    pub log_odds: Vec<f64>,
    /// Genes × groups of features: what each adds to the log-odds. Only [`Similarity`] has groups.
    pub effects: Array2<f32>,
}

impl Scores {
    pub fn of(predicted: &Probabilities) -> Self {
        let rows = predicted.values().rows().into_iter();
        let log = |share: f32| f64::from(share.max(f32::MIN_POSITIVE)).ln();
        let log_odds = Vec::from_iter(rows.map(|row| log(row[1]) - log(row[0])));
        Self { effects: Array2::zeros((log_odds.len(), 0)), log_odds }
    }
}

impl Similarity {
    pub(super) fn validate(&self, recipe: &GeneRecipe) -> Result<(), RecipeError> {
        let GeneRecipe { name, features, kmers, similarity, .. } = recipe.clone();
        let bare = GeneRecipe { name, features, kmers, similarity, ..GeneRecipe::default() };
        let checks = [
            (*recipe == bare, "it takes the place of every setting but `features` and [kmers]"),
            (recipe.kmers.k <= 5, "`k` in [kmers] must be at most 5"),
            ((1..=100).contains(&self.components), "`components` must be from 1 to 100"),
            ((0.001..=10.0).contains(&self.gamma), "`gamma` must be from 0.001 to 10"),
            ((0.0..=10.0).contains(&self.family), "`family` must be from 0 to 10"),
            ((1.0..=10.0).contains(&self.confidence), "`confidence` must be from 1 to 10"),
            ((0.001..=100.0).contains(&self.c), "`c` must be from 0.001 to 100"),
            ((1..=100).contains(&self.bags), "`bags` must be from 1 to 100"),
            ((100..=10_000).contains(&self.max_genes), "`max_genes` must be from 100 to 10000"),
        ];
        let fault = checks.iter().find(|(holds, _)| !holds);
        fault.map_or(Ok(()), |(_, rule)| Err(RecipeError::setting("similarity", rule)))
    }

    /// Fits the `train` rows, whose `codes` are 0 and 1, and scores the `test` rows.
    pub(super) fn score(
        &self,
        profiles: &Profiles,
        train: &[usize],
        codes: &[usize],
        test: &[usize],
        seed: u64,
    ) -> Scores {
        let seeds = Vec::from_iter(seeded(seed).random_iter().take(self.bags));
        let bags = seeds.into_par_iter().map(|seed| {
            let sample = Sample::draw(profiles, train, codes, self, &mut seeded(seed));
            Machine::fit(self, profiles, sample).score(profiles, test)
        });
        let mut effects = Array2::zeros((test.len(), profiles.groups.len()));
        let mut log_odds = vec![0.0; test.len()];
        for bag in bags.collect::<Vec<_>>() {
            effects.scaled_add((self.bags as f32).recip(), &bag.effects);
            log_odds
                .iter_mut()
                .zip(bag.log_odds)
                .for_each(|(sum, one)| *sum += one / self.bags as f64);
        }
        Scores { log_odds, effects }
    }
}
