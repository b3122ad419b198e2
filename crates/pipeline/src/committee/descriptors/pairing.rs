//! Descriptors of the pair probabilities.

use ribolearn_core::Base::{A, C, G, U};
use ribolearn_fold::{Ensemble, PairProbability};

use super::{Bases, Block, FAINT, block, divisor, profile, words};

/// The side of the coarse dot plot.
const GRID: usize = 6;
const SPANS: usize = 8;

/// For each position, the probability that it pairs downstream, upstream, or not at all.
pub struct Pairing {
    pub opens: Vec<f32>,
    pub closes: Vec<f32>,
    pub free: Vec<f32>,
}

impl Pairing {
    pub fn new(ensemble: &Ensemble, length: usize) -> Self {
        let (mut opens, mut closes) = (vec![0.0; length], vec![0.0; length]);
        for pair in &ensemble.pairs {
            opens[pair.i] += pair.probability;
            closes[pair.j] += pair.probability;
        }
        let free =
            opens.iter().zip(&closes).map(|(opens, closes)| f32::max(0.0, 1.0 - opens - closes));
        Self { free: free.collect(), opens, closes }
    }

    /// For each position, the expected number of pairs that are still open after it.
    pub fn depths(&self) -> impl Iterator<Item = f32> {
        self.opens.iter().zip(&self.closes).scan(0.0, |depth, (opens, closes)| {
            *depth += opens - closes;
            Some(*depth)
        })
    }

    pub fn blocks(&self, ensemble: &Ensemble, bases: &Bases) -> [Block; 6] {
        let (Self { opens, closes, free }, all) = (self, divisor(bases.len()));
        let sum = |of: &dyn Fn(&PairProbability) -> f32| {
            ensemble.pairs.iter().map(|pair| pair.probability * of(pair)).sum::<f32>()
        };
        let (pairs, stability) = (sum(&|_| 1.0), ensemble.log_partition as f32);
        let overall = [
            stability / all,
            stability.max(0.0).ln_1p(),
            pairs / all,
            sum(&|pair| pair.probability) / all,
            sum(&|pair| pair.probability.ln()) / all,
            sum(&|pair| (pair.j - pair.i) as f32) / all / (pairs + 1.0),
            self.depths().fold(0.0, f32::max) / all,
            (free.split(|&free| free < 0.5).map(<[_]>::len).max().unwrap_or(0) as f32).ln_1p(),
        ];

        let (mut kinds, mut spans, mut grid) = ([0.0; 3], [0.0; SPANS], [[0.0; GRID]; GRID]);
        for &PairProbability { i, j, probability } in &ensemble.pairs {
            let kind = match (bases[i], bases[j]) {
                (Some(G), Some(C)) | (Some(C), Some(G)) => 0,
                (Some(A), Some(U)) | (Some(U), Some(A)) => 1,
                _ => 2,
            };
            let span = (1.3 * ((j - i) as f32).log2() - 3.0) as usize;
            kinds[kind] += probability / (pairs + 1.0);
            spans[span.min(SPANS - 1)] += probability / (pairs + 1.0);
            grid[i * GRID / bases.len()][j * GRID / bases.len()] += probability / all;
        }
        let plot = (0..GRID).flat_map(|row| (row..GRID).map(move |at| grid[row][at].sqrt()));
        let bases_by_state = [opens, closes, free].into_iter().flat_map(|state| {
            let total = state.iter().sum::<f32>() + 1.0;
            words(bases, 1, |at| state[at] / total)
        });
        let loose = |at: usize| free[at..at + 3].iter().map(|free| free * free).sum::<f32>() / all;
        [
            block("ensemble", 1.0, overall),
            block("pairs", 1.0, kinds.into_iter().chain(spans)),
            block("dot_plot", 1.0, plot),
            block("pair_profile", 1.0, profile(opens, 12).chain(profile(closes, 12))),
            block("paired_bases", 1.0, bases_by_state),
            block("free_words", FAINT, words(bases, 3, loose).into_iter().map(f32::sqrt)),
        ]
    }
}
