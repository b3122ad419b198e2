//! Searching all rows, a vector at a time.

use fearless_simd::{f64x8, prelude::*};

/// The number of rows in a vector.
pub(super) const LANES: usize = 8;

/// The values, [`LANES`] at a time.
#[inline(always)]
pub(super) fn blocks<T>(values: &[T]) -> std::slice::Iter<'_, [T; LANES]> {
    values.as_chunks().0.iter()
}

#[inline(always)]
pub(super) fn widen<S: Simd>(simd: S, values: &[impl Copy + Into<f64>; LANES]) -> f64x8<S> {
    f64x8::from_fn(simd, |lane| values[lane].into())
}

/// The largest of a run of vectors' values.
pub(super) struct Largest<S: Simd> {
    values: f64x8<S>,
    places: f64x8<S>,
    next: f64x8<S>,
}

impl<S: Simd> Largest<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let next = f64x8::from_fn(simd, |lane| lane as f64);
        Self { values: f64x8::splat(simd, f64::NEG_INFINITY), places: next, next }
    }

    #[inline(always)]
    pub fn offer(&mut self, values: f64x8<S>) {
        self.places = values.simd_gt(self.values).select(self.next, self.places);
        self.values = self.values.max(values);
        self.next += LANES as f64;
    }

    /// For each lane, its first place and its largest value.
    #[inline(always)]
    pub fn by_lane(self) -> impl Iterator<Item = (usize, f64)> {
        self.places.to_array().map(|place| place as usize).into_iter().zip(self.values.to_array())
    }

    /// Its first place, and the value.
    #[inline(always)]
    pub fn found(self) -> (usize, f64) {
        let value = self.values.reduce_max();
        (self.values.simd_eq(value).select(self.places, self.next).reduce_min() as usize, value)
    }
}
