//! The Gaussian kernel, for programs that find their own distances.

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

use crate::logistic::lanes::Lanes;

/// Replaces each squared distance `d` by `exp(-|d|)`, in SIMD vectors. Past 50, `d` counts as 50.
///
/// ```
/// let mut distances = [0.0, 2.0];
/// ribolearn_classic::gaussian(&mut distances);
/// assert!(distances[0] == 1.0 && (distances[1] - 0.135_335).abs() < 1e-6);
/// ```
pub fn gaussian(square_distances: &mut [f32]) {
    dispatch!(Level::new(), simd => decay(simd, square_distances, |distance| distance));
}

/// Replaces each value by `exp(-|exponent(value)|)`, in single precision.
#[inline(always)]
pub(crate) fn decay<S: Simd, T: Copy + From<f32>>(
    simd: S,
    values: &mut [T],
    exponent: impl Fn(T) -> f32,
) {
    let (whole, rest) = values.as_chunks_mut();
    let mut last = [0.0.into(); 16];
    last[..rest.len()].copy_from_slice(rest);
    for values in whole.iter_mut().chain([&mut last]) {
        let decayed = f32x16::from_fn(simd, |lane| exponent(values[lane])).decay();
        *values = std::array::from_fn(|lane| decayed[lane].into());
    }
    rest.copy_from_slice(&last[..rest.len()]);
}
