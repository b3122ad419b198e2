//! Resampling with replacement.

use std::f64::consts::SQRT_2;

use rand::{RngExt, seq::IndexedRandom};
use rayon::prelude::*;
use ribolearn_core::seeded;

const RESAMPLES: usize = 2_000;

/// What `measure` makes of the copies drawn of each unit, resample after resample. Each of
/// `strata` lists units, and is redrawn at its own size.
pub(crate) fn resample<T: Send>(
    strata: &[Vec<usize>],
    seed: u64,
    measure: impl Fn(&[usize]) -> T + Sync,
) -> Vec<T> {
    let draw = |seed: u64| {
        let (mut rng, mut copies) = (seeded(seed), vec![0; strata.iter().map(Vec::len).sum()]);
        for units in strata {
            units.iter().filter_map(|_| units.choose(&mut rng)).for_each(|&at| copies[at] += 1);
        }
        measure(&copies)
    };
    Vec::from_iter(seeded(seed).random_iter().take(RESAMPLES)).into_par_iter().map(draw).collect()
}

/// The ends of the middle 95% of `values`.
pub(crate) fn central(values: Vec<f64>) -> (f64, f64) {
    let [low, _, high] = percentiles(values);
    (low, high)
}

/// The 2.5th, 50th and 97.5th percentiles.
fn percentiles(mut values: Vec<f64>) -> [f64; 3] {
    values.sort_unstable_by(f64::total_cmp);
    [0.025, 0.5, 0.975].map(|share| values[(share * (values.len() - 1) as f64).round() as usize])
}

/// The spread of `values` about their median, widened and laid about the first of them.
///
/// Resampling varies only the rows that are scored. Each row also trains the other folds, so a
/// chance likeness of two rows counts twice, which on noise doubles the variance.
pub(crate) fn around_the_first(values: Vec<f64>, least: f64) -> (f64, f64) {
    let (first, [low, median, high]) = (values[0], percentiles(values));
    let end = |percentile: f64| (first + SQRT_2 * (percentile - median)).clamp(least, 1.0);
    (end(low), end(high))
}
