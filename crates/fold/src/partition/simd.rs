//! The vector kernels, written once for every instruction set and both precisions.

use fearless_simd::{Simd, SimdBase, SimdFloat};

use super::{BLOCK, Real};

type Vector<T, S> = <T as fearless_simd::SimdFloatElement>::Native<S>;

/// With [`BLOCK`] diagonals this makes 12 running sums, which fit the registers of AVX2.
const TILE_VECTORS: usize = 3;

/// A sum for each cell of each diagonal of a block.
pub(super) type BlockSums<T> = [Vec<T>; BLOCK];

/// Running sums for `N` vectors of neighbouring cells on each diagonal of a block.
pub(super) struct Tile<T: Real, S: Simd, const N: usize> {
    simd: S,
    sums: [[Vector<T, S>; N]; BLOCK],
}

impl<T: Real, S: Simd, const N: usize> Tile<T, S, N> {
    const LANES: usize = Vector::<T, S>::LEN;
    pub(super) const WIDTH: usize = N * Self::LANES;

    #[inline(always)]
    fn load(&self, values: &[T]) -> [Vector<T, S>; N] {
        let mut vectors = self.sums[0];
        for (vector, values) in
            vectors.iter_mut().zip(values[..Self::WIDTH].chunks_exact(Self::LANES))
        {
            *vector = Vector::<T, S>::from_slice(self.simd, values);
        }
        vectors
    }

    #[inline(always)]
    fn add(&mut self, row: usize, left: [Vector<T, S>; N], right: [Vector<T, S>; N]) {
        for vector in 0..N {
            self.sums[row][vector] = left[vector].mul_add(right[vector], self.sums[row][vector]);
        }
    }

    /// Adds `shared[c] * own(r)[c]` to each cell `c` of each diagonal `r`.
    #[inline(always)]
    pub(super) fn add_products<'a>(&mut self, shared: &[T], own: impl Fn(usize) -> &'a [T]) {
        let shared = self.load(shared);
        for row in 0..BLOCK {
            self.add(row, shared, self.load(own(row)));
        }
    }

    /// Adds `shifts[t][c] * taps[t][r]` to each cell `c` of each diagonal `r`, for every `t`.
    #[inline(always)]
    pub(super) fn add_convolution<'a>(
        &mut self,
        shifts: impl Iterator<Item = &'a [T]>,
        taps: &[[T; BLOCK]],
    ) {
        for (shifted, taps) in shifts.zip(taps) {
            let shifted = self.load(shifted);
            for (row, &tap) in taps.iter().enumerate() {
                self.add(row, shifted, [Vector::<T, S>::splat(self.simd, tap); N]);
            }
        }
    }
}

/// A sum that every cell of a block needs.
pub(super) trait CellSum<T: Real> {
    /// Adds the terms of the cells from position `first` on.
    fn add_to<S: Simd, const N: usize>(&self, tile: &mut Tile<T, S, N>, first: usize);
}

/// Writes the sums of the first `cells` positions to `out`, which must have room for a vector more.
#[inline(always)]
pub(super) fn sum_cells<T: Real, S: Simd>(
    simd: S,
    sum: impl CellSum<T>,
    cells: usize,
    out: &mut BlockSums<T>,
) {
    let lanes = Vector::<T, S>::LEN;
    for first in (0..cells).step_by(TILE_VECTORS * lanes) {
        match (cells - first).div_ceil(lanes) {
            1 => sum_tile::<T, S, 1>(simd, &sum, first, out),
            2 => sum_tile::<T, S, 2>(simd, &sum, first, out),
            _ => sum_tile::<T, S, TILE_VECTORS>(simd, &sum, first, out),
        }
    }
}

#[inline(always)]
fn sum_tile<T: Real, S: Simd, const N: usize>(
    simd: S,
    sum: &impl CellSum<T>,
    first: usize,
    out: &mut BlockSums<T>,
) {
    let mut tile = Tile { simd, sums: [[Vector::<T, S>::splat(simd, T::zero()); N]; BLOCK] };
    sum.add_to(&mut tile, first);
    let lanes = Vector::<T, S>::LEN;
    for (sums, out) in tile.sums.into_iter().zip(out) {
        for (vector, sum) in sums.into_iter().enumerate() {
            sum.store_slice(&mut out[first + vector * lanes..][..lanes]);
        }
    }
}

/// The dot product, summed in an order that does not depend on the instruction set.
#[inline(always)]
pub(super) fn dot<T: Real>(left: &[T], right: &[T]) -> T {
    const LANES: usize = 16;
    let length = left.len().min(right.len());
    let (left, left_rest) = left[..length].as_chunks::<LANES>();
    let (right, right_rest) = right[..length].as_chunks::<LANES>();
    let mut sums = [T::zero(); LANES];
    for (left, right) in left.iter().zip(right) {
        for lane in 0..LANES {
            sums[lane] += left[lane] * right[lane];
        }
    }
    sums.into_iter().chain(left_rest.iter().zip(right_rest).map(|(&a, &b)| a * b)).sum()
}
