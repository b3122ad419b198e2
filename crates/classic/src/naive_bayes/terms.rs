//! Summing a row's terms for several classes at once.

use fearless_simd::{f64x8, prelude::*};

use crate::values::Entries;

/// The classes that are summed together. A table has so many spare numbers at its end.
pub(super) const LANES: usize = 8;

/// The numbers of `table` from `index` on.
#[inline(always)]
pub(super) fn lanes<S: Simd>(simd: S, table: &[f64], index: usize) -> f64x8<S> {
    f64x8::from_slice(simd, &table[index..index + LANES])
}

/// Adds to each class's log the `term` of each entry. That gets the value, and an index into tables
/// that are by place and then by class.
#[inline(always)]
pub(super) fn add<S: Simd>(
    simd: S,
    (features, values): Entries,
    places: &[usize],
    logs: &mut [f64],
    term: impl Fn(f64, usize) -> f64x8<S>,
) {
    let classes = logs.len();
    for (first, logs) in (0..).step_by(LANES).zip(logs.chunks_mut(LANES)) {
        let mut sums = f64x8::from_fn(simd, |lane| logs.get(lane).copied().unwrap_or(0.0));
        for (&feature, &value) in features.iter().zip(values) {
            sums += term(value.into(), places[feature] * classes + first);
        }
        logs.copy_from_slice(&sums.as_slice()[..logs.len()]);
    }
}
