//! The highest-scoring nested structure under a simplified model, as a cheap estimate of folding.
//!
//! A pair scores by its bases alone, and a loop by its size alone. The scores were fitted to agree
//! with the default pair probabilities. They are part of model format 5, so they never change.

mod tables;

use std::{cell::RefCell, sync::LazyLock};

use fearless_simd::{Level, dispatch};
use ribolearn_core::{Base, Sequence};
use ribolearn_structure::Structure;

use self::tables::{LANES, Tables};
use crate::{Ensemble, Error, PairProbability, WINDOW};

/// Score units per nat of the partition function.
const UNITS_PER_NAT: f64 = 13.5;
/// The score of an impossible pair. It stays negative after adding the best score of a window.
const IMPOSSIBLE: i16 = -20_000;

/// The unpaired counts of the 5′ and 3′ strands of each loop that has its own cost, and that cost.
const SMALL_LOOPS: [(usize, usize, i16); 8] =
    [(0, 0, 0), (1, 1, 38), (1, 0, 49), (0, 1, 49), (2, 2, 54), (1, 2, 58), (2, 1, 58), (3, 3, 44)];

/// The cost of any other loop, hairpins included, by the span of its closing pair. It covers every
/// span that a vector load can reach.
static LOOP_COSTS: LazyLock<Vec<i16>> = LazyLock::new(|| {
    let compute_cost = |span: usize| (67.0 + 4.0 * (span.max(1) as f64).ln()).round() as i16;
    (0..WINDOW + LANES).map(compute_cost).collect()
});

thread_local! {
    /// Reused between calls, because page faults on new tables cost more than filling them.
    static TABLES: RefCell<Tables> = RefCell::default();
}

/// Estimates the result of [`Folder::fold_nested`](crate::Folder::fold_nested) tens of times
/// faster, for a sequence of at most [`WINDOW`] nucleotides.
///
/// The ensemble holds the returned structure alone, so each of its pairs has probability 1.
///
/// ```
/// let (ensemble, structure) = ribolearn_fold::fold_approximately(&"GGGGCGCAAGCCCC".parse()?)?;
/// assert_eq!(structure.dot_bracket(), "(((((....)))))");
/// assert_eq!(ensemble.pairs.len(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn fold_approximately(sequence: &Sequence) -> Result<(Ensemble, Structure), Error> {
    if sequence.len() > WINDOW {
        return Err(Error::LongerThanWindow(sequence.len()));
    }
    let bases = Vec::from_iter(sequence.bases());
    let (score, pairs) = TABLES.with_borrow_mut(|tables| {
        dispatch!(Level::new(), simd => tables.fill(simd, &bases));
        tables.trace_back(&bases)
    });
    let structure = Structure::from_pairs(sequence.clone(), pairs).expect("the pairs are nested");
    let pairs = structure.pairs().map(|(i, j)| PairProbability { i, j, probability: 1.0 });
    let log_partition = f64::from(score) / UNITS_PER_NAT;
    Ok((Ensemble { log_partition, pairs: pairs.collect() }, structure))
}

fn score_pair(five_prime: Option<Base>, three_prime: Option<Base>) -> i16 {
    use Base::{A, C, G, U};
    match five_prime.zip(three_prime) {
        Some((G, C) | (C, G)) => 31,
        Some((A, U) | (U, A)) => 13,
        Some((G, U) | (U, G)) => 2,
        _ => IMPOSSIBLE,
    }
}

#[cfg(test)]
mod tests;
