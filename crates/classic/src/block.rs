//! The innermost loop of every dense matrix product.

use fearless_simd::{f64x8, prelude::*};

/// The width of a block.
pub(crate) const PANEL: usize = 16;
/// The height of a block whose sums fill half of the vector registers.
pub(crate) const BATCH: usize = 8;

/// The sum of the outer products of the pairs, in their order.
#[inline(always)]
pub(crate) fn outer_products<'a, S: Simd, T: Copy + Into<f64> + 'a, const N: usize>(
    simd: S,
    pairs: impl Iterator<Item = (&'a [f64; N], &'a [T; PANEL])>,
) -> [[f64x8<S>; 2]; N] {
    let mut sums = [[f64x8::splat(simd, 0.0); 2]; N];
    for (factors, values) in pairs {
        let low = f64x8::from_fn(simd, |lane| values[lane].into());
        let high = f64x8::from_fn(simd, |lane| values[8 + lane].into());
        for (sums, &factor) in sums.iter_mut().zip(factors) {
            *sums = [low.mul_add(factor, sums[0]), high.mul_add(factor, sums[1])];
        }
    }
    sums
}
