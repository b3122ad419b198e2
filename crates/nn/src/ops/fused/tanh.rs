//! Tanh from eleven terms of Lambert's continued fraction. Unlike `f32::tanh`, it vectorises.

use fearless_simd::prelude::*;

const NUMERATOR: [f64; 6] = [1., 2145., 675675., 64324260., 1964187225., 13749310575.];
const DENOMINATOR: [f64; 6] = [66., 45045., 7567560., 413513100., 6547290750., 13749310575.];
/// Past this point the fraction is further from tanh than a constant is.
const LIMIT: f32 = 7.4;

#[inline(always)]
pub(super) fn tanh(x: f32) -> f32 {
    let x = x.clamp(-LIMIT, LIMIT);
    let horner = |terms: [f64; 6]| terms.iter().fold(0.0, |sum, &term| sum * (x * x) + term as f32);
    x * horner(NUMERATOR) / horner(DENOMINATOR)
}

/// The same for a vector, with fused multiplications. NaN may be lost.
#[inline(always)]
pub(super) fn tanh_lanes<S: Simd>(simd: S, x: S::f32s) -> S::f32s {
    let x = x.max(-LIMIT).min(LIMIT);
    let mut above = S::f32s::splat(simd, NUMERATOR[0] as f32);
    let mut below = S::f32s::splat(simd, DENOMINATOR[0] as f32);
    for term in 1..NUMERATOR.len() {
        above = above.mul_add(x * x, NUMERATOR[term] as f32);
        below = below.mul_add(x * x, DENOMINATOR[term] as f32);
    }
    x * above / below
}

#[inline(always)]
pub(super) fn sigmoid_lanes<S: Simd>(simd: S, x: S::f32s) -> S::f32s {
    tanh_lanes(simd, x * 0.5).mul_add(0.5, 0.5)
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    fn in_a_vector<S: Simd>(simd: S, x: f32) -> f32 {
        tanh_lanes(simd, S::f32s::splat(simd, x))[0]
    }

    #[test]
    fn tanh_is_within_a_millionth_everywhere() {
        let grid = (-20_000..20_000).map(|step| step as f32 / 1000.0);
        for x in grid.chain([f32::MAX, f32::NEG_INFINITY]) {
            for found in [tanh(x), dispatch!(Level::new(), simd => in_a_vector(simd, x))] {
                assert!((found - x.tanh()).abs() < 1e-6, "at {x}");
            }
        }
        assert!(tanh(f32::NAN).is_nan());
    }
}
