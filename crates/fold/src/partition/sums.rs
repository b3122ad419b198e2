//! The sums that take nearly all the arithmetic, each over a block of diagonals from `span` up.
//!
//! They read no diagonal of their own block. Terms that fall outside the sequence read zeros.

use fearless_simd::Simd;

use super::{
    BLOCK, MIN_SPAN, Real,
    plane::Plane,
    simd::{CellSum, Tile},
};

/// For each outer pair, over the inner pairs of its large interior loops.
pub(super) struct InnerPairs<'a, T> {
    pub(super) enclosed: &'a Plane<T>,
    pub(super) taps: &'a [Vec<[T; BLOCK]>],
    pub(super) span: usize,
}

impl<T: Real> CellSum<T> for InnerPairs<'_, T> {
    #[inline(always)]
    fn add_to<S: Simd, const N: usize>(&self, tile: &mut Tile<T, S, N>, first: usize) {
        let width = Tile::<T, S, N>::WIDTH;
        for (taps, inner) in self.taps.iter().zip((MIN_SPAN..self.span).rev()) {
            let values = self.enclosed.window(inner, first + 1, 0, width + taps.len() - 1);
            tile.add_convolution(values.windows(width), taps);
        }
    }
}

/// For each inner pair, over the outer pairs of its large interior loops.
///
/// This mirrors [`InnerPairs`] with the same taps, so the diagonals come out in reverse order.
pub(super) struct OuterPairs<'a, T> {
    pub(super) interior: &'a Plane<T>,
    pub(super) taps: &'a [Vec<[T; BLOCK]>],
    pub(super) span: usize,
}

impl<T: Real> CellSum<T> for OuterPairs<'_, T> {
    #[inline(always)]
    fn add_to<S: Simd, const N: usize>(&self, tile: &mut Tile<T, S, N>, first: usize) {
        let width = Tile::<T, S, N>::WIDTH;
        for (taps, outer) in self.taps.iter().zip(self.span + BLOCK..self.interior.length()) {
            let values = self.interior.window(outer, first, taps.len(), width + taps.len() - 1);
            tile.add_convolution(values.windows(width).rev(), taps);
        }
    }
}

/// For each segment, over the places where the last of two or more branches can start.
pub(super) struct Forks<'a, T> {
    pub(super) branches: &'a Plane<T>,
    pub(super) branch: &'a Plane<T>,
    pub(super) span: usize,
}

impl<T: Real> CellSum<T> for Forks<'_, T> {
    #[inline(always)]
    fn add_to<S: Simd, const N: usize>(&self, tile: &mut Tile<T, S, N>, first: usize) {
        let width = Tile::<T, S, N>::WIDTH;
        for left in MIN_SPAN..self.span + BLOCK - 1 - MIN_SPAN {
            tile.add_products(self.branches.window(left, first, 0, width), |row| {
                self.branch.window(self.span + row - 1 - left, first + left + 1, 0, width)
            });
        }
    }
}

/// For each segment, over the last branches that can follow it in a fork.
pub(super) struct Followers<'a, T> {
    pub(super) fork: &'a Plane<T>,
    pub(super) branch: &'a Plane<T>,
    pub(super) span: usize,
}

impl<T: Real> CellSum<T> for Followers<'_, T> {
    #[inline(always)]
    fn add_to<S: Simd, const N: usize>(&self, tile: &mut Tile<T, S, N>, first: usize) {
        let width = Tile::<T, S, N>::WIDTH;
        for whole in self.span + 1 + MIN_SPAN..self.fork.length() - first {
            tile.add_products(self.fork.window(whole, first, 0, width), |row| {
                let taken = self.span + row + 1;
                self.branch.window(whole - taken, first + taken, 0, width)
            });
        }
    }
}

/// For each segment, over the branches that can precede it in a fork.
pub(super) struct Leaders<'a, T> {
    pub(super) fork: &'a Plane<T>,
    pub(super) branches: &'a Plane<T>,
    pub(super) span: usize,
}

impl<T: Real> CellSum<T> for Leaders<'_, T> {
    #[inline(always)]
    fn add_to<S: Simd, const N: usize>(&self, tile: &mut Tile<T, S, N>, first: usize) {
        let width = Tile::<T, S, N>::WIDTH;
        for left in MIN_SPAN..(self.fork.length() - self.span).min(first + width) - 1 {
            tile.add_products(self.branches.window(left, first, left + 1, width), |row| {
                self.fork.window(self.span + row + 1 + left, first, left + 1, width)
            });
        }
    }
}
