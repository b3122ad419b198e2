//! Training the k-mer model and the network on any part of the training set.

use rand::{RngExt, seq::SliceRandom};
use ribolearn_classic::TokenBag;
use ribolearn_core::{Context, Rng, seeded};
use ribolearn_kmer::{GAPPED_KMERS, gapped_kmers};
use ribolearn_nn::{FittedPerceptron, Perceptron};

use super::{
    Part,
    lessons::{Item, Lessons, Role},
    relatives::{balanced, share_out},
    shape::NETWORK,
};
use crate::Error;

/// How much the network sees of each [`Role`], and then of the wrong strand.
const SHARES: [f64; 5] = [1.0, 0.2, 0.2, 0.4, 0.2];
const WRONG_STRAND: usize = 4;

/// Training passes over the records this often, within these numbers of steps.
const PASSES: usize = 6;
const NETWORK_STEPS: (usize, usize) = (600, 4_000);
const KMER_STEPS: (usize, usize) = (2_500, 400_000);
/// The network of a small training set converges sooner: it takes one step per this many records
/// of the whole set, so that inner folds train as long as the final fit, but at least this many.
const RECORDS_PER_STEP: usize = 2;
const MIN_NETWORK_STEPS: usize = 130;

/// The parts of a committee that have weights.
pub struct Learners {
    pub kmers: Option<TokenBag>,
    pub network: Option<FittedPerceptron>,
}

impl Lessons<'_> {
    /// Fits on the records in `rows` and on their copies.
    pub fn teach(&self, rows: &[usize], seed: u64) -> Result<Learners, Error> {
        let weights = balanced(self.labels, &self.kindreds, rows, self.committee.balance);
        let rng = &mut seeded(seed);
        let kmers = self.committee.uses(Part::Kmers).then(|| self.teach_kmers(&weights, rng));
        let has_network = !self.scale.schema.is_empty();
        let network = has_network.then(|| self.teach_network(&weights, rows.len(), rng));
        Ok(Learners { kmers, network: network.transpose()? })
    }

    fn teach_kmers(&self, weights: &[f64], rng: &mut Rng) -> TokenBag {
        let is_taught = |item: &Item| weights[item.row] > 0.0 && item.role != Role::Altered;
        let taught = Vec::from_iter(self.items.iter().map(|item| f64::from(is_taught(item))));
        let steps =
            (PASSES * taught.iter().sum::<f64>() as usize).clamp(KMER_STEPS.0, KMER_STEPS.1);
        let mut bag = TokenBag::new(GAPPED_KMERS, self.classes.len() + 1);
        for (step, at) in draw(&taught, steps, rng).into_iter().enumerate() {
            let (item, done) = (&self.items[at], step as f32 / steps as f32);
            bag.learn(gapped_kmers(&item.specimen.strands[0]), item.truth, done, rng);
        }
        bag
    }

    fn teach_network(
        &self,
        weights: &[f64],
        records: usize,
        rng: &mut Rng,
    ) -> Result<FittedPerceptron, Error> {
        let strands = self.items.iter().flat_map(|&Item { row, role, truth, specimen }| {
            let reversed = if truth < self.classes.len() { WRONG_STRAND } else { role as usize };
            [(role as usize, weights[row]), (reversed, weights[row])]
                .into_iter()
                .take(specimen.strands.len())
        });
        let steps =
            (PASSES * records / Perceptron::BATCH_SIZE).clamp(NETWORK_STEPS.0, NETWORK_STEPS.1);
        let steps = steps.min((self.codes.len() / RECORDS_PER_STEP).max(MIN_NETWORK_STEPS));
        let draws = draw(&share_out(strands, &SHARES), steps * Perceptron::BATCH_SIZE, rng);
        Ok(NETWORK.fit_drawn(&self.inputs, &self.targets, &draws, Context::silent(rng.random()))?)
    }
}

/// About `count` places in random order, each as often as its weight asks, give or take one.
fn draw(weights: &[f64], count: usize, rng: &mut Rng) -> Vec<usize> {
    let (scale, mut due) = (count as f64 / weights.iter().sum::<f64>(), rng.random::<f64>());
    let mut draws = Vec::with_capacity(count + 1);
    for (at, weight) in weights.iter().enumerate() {
        due += weight * scale;
        draws.resize(due as usize, at);
    }
    draws.shuffle(rng);
    draws
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_are_drawn_as_often_as_their_weights_ask() {
        for seed in 0..20 {
            let draws = draw(&[0.0, 3.0, 0.0, 0.5, 1.5, 0.0], 1_000, &mut seeded(seed));
            let counts =
                [0, 1, 2, 3, 4, 5].map(|at| draws.iter().filter(|&&one| one == at).count());
            assert_eq!(counts, [0, 600, 0, 100, 300, 0]);
        }
    }
}
