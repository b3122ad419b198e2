//! SIMD vectors in which each lane belongs to another fit.

use std::f32::consts::LOG2_E;

use fearless_simd::{f32x16, f64x2, prelude::*, u32x16};

/// One number for each of several fits.
pub(crate) trait Lanes<S: Simd>: SimdFloat<S> {
    /// `value` at this precision.
    fn element(value: f64) -> Self::Element;

    /// The number in one lane.
    fn lane(self, lane: usize) -> f64;

    /// `exp(-|self|)`, kept clear of underflow.
    fn decay(self) -> Self;

    /// `value` in every lane.
    #[inline(always)]
    fn all(simd: S, value: f64) -> Self {
        Self::splat(simd, Self::element(value))
    }
}

/// Double precision is for one fit at a time, so both lanes hold the same number.
impl<S: Simd> Lanes<S> for f64x2<S> {
    #[inline(always)]
    fn element(value: f64) -> f64 {
        value
    }

    #[inline(always)]
    fn lane(self, lane: usize) -> f64 {
        self[lane]
    }

    #[inline(always)]
    fn decay(self) -> Self {
        Self::splat(self.simd, (-self[0].abs().min(300.0)).exp())
    }
}

impl<S: Simd> Lanes<S> for f32x16<S> {
    #[inline(always)]
    fn element(value: f64) -> f32 {
        value as f32
    }

    #[inline(always)]
    fn lane(self, lane: usize) -> f64 {
        self[lane].into()
    }

    #[inline(always)]
    fn decay(self) -> Self {
        /// The Taylor series of 2ˣ, from the sixth power down.
        const SERIES: [f32; 7] =
            [1.540353e-4, 1.333356e-3, 9.618129e-3, 5.550411e-2, 0.2402265, 1.0 / LOG2_E, 1.0];
        let power = self.abs().min(50.0) * -LOG2_E;
        let whole = power.round_ties_even();
        let mut sum = Self::splat(self.simd, 0.0);
        for coefficient in SERIES {
            sum = sum.mul_add(power - whole, coefficient);
        }
        sum * Self::from_bits((whole + 127.0).to_int::<u32x16<S>>() << 23)
    }
}

/// `Σ left · right` in each lane.
#[inline(always)]
pub(super) fn dot<S: Simd, V: Lanes<S>>(simd: S, left: &[V], right: &[V]) -> V {
    // Two sums, so that an addition need not wait for the one before it.
    let mut sums = [V::all(simd, 0.0); 2];
    for (&left, &right) in left.iter().zip(right) {
        sums = [sums[1], left.mul_add(right, sums[0])];
    }
    sums[0] + sums[1]
}

/// `out += factor · values`.
#[inline(always)]
pub(super) fn add_scaled<S: Simd, V: Lanes<S>>(out: &mut [V], factor: V, values: &[V]) {
    for (out, &value) in out.iter_mut().zip(values) {
        *out = value.mul_add(factor, *out);
    }
}

/// Zeroes each lane from its own count on. The counts ascend.
#[inline(always)]
pub(super) fn truncate<S: Simd, V: Lanes<S>>(simd: S, values: &mut [V], counts: &[usize]) {
    for (lane, &start) in counts.iter().enumerate() {
        let ended = V::Mask::from_bitmask(simd, (2 << lane) - 1);
        let end = counts.get(lane + 1).copied().unwrap_or(values.len());
        for value in &mut values[start..end] {
            *value = ended.select(V::all(simd, 0.0), *value);
        }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn the_series_is_as_exact_as_its_argument() {
        for margin in (-400..400).map(|step| f64::from(step) / 8.0) {
            let found = dispatch!(Level::new(), simd => f32x16::all(simd, margin).decay().lane(3));
            let error = found / (-margin.abs()).exp() - 1.0;
            assert!(error.abs() < 3e-7 * (1.0 + margin.abs()), "{margin}: {error}");
        }
    }
}
