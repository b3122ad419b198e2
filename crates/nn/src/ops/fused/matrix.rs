//! Products of small matrices that are already in cache, with no packing.

use std::array::from_fn;
use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};
use ribolearn_core::prefetch;

/// The left factor of a product. It is read a value at a time, so any layout is as fast.
pub(super) struct Matrix<'a> {
    values: &'a [f32],
    shape: [usize; 2],
    strides: [usize; 2],
    upcoming: Range<*const f32>,
}

impl<'a> Matrix<'a> {
    /// From `values` in row-major order.
    pub fn new(values: &'a [f32], columns: usize) -> Self {
        let (shape, strides) = ([values.len() / columns, columns], [columns, 1]);
        Self { values, shape, strides, upcoming: values[..0].as_ptr_range() }
    }

    /// Has the product fetch `upcoming` into cache, evenly as it goes. A kernel that alternates
    /// products with passes over memory would otherwise pay for each in turn.
    pub fn fetching(self, upcoming: &[f32]) -> Self {
        Self { upcoming: upcoming.as_ptr_range(), ..self }
    }

    pub fn transposed(mut self) -> Self {
        self.shape.reverse();
        self.strides.reverse();
        self
    }

    /// `out = self · right`. Both are row-major, with [`padded`](crate::ops::padded) rows.
    pub fn times(self, level: Level, right: &[f32], out: &mut [f32]) {
        dispatch!(level, simd => self.product::<_, false>(simd, right, out));
    }

    /// `out += self · right`.
    pub fn add_times(self, level: Level, right: &[f32], out: &mut [f32]) {
        dispatch!(level, simd => self.product::<_, true>(simd, right, out));
    }

    #[inline(always)]
    fn product<S: Simd, const ADD: bool>(self, simd: S, right: &[f32], out: &mut [f32]) {
        // AVX-512 has registers for twice as many sums as the rest.
        let done =
            if S::f32s::LEN == 16 { self.tiles::<S, ADD, 8>(simd, 0, right, out) } else { 0 };
        let done = self.tiles::<S, ADD, 4>(simd, done, right, out);
        let done = self.tiles::<S, ADD, 2>(simd, done, right, out);
        self.tiles::<S, ADD, 1>(simd, done, right, out);
    }

    /// Computes rows from `first` on, `ROWS` at a time, and returns the first row left over. Each
    /// sum has the same order in a tile of any height.
    #[inline(always)]
    fn tiles<S: Simd, const ADD: bool, const ROWS: usize>(
        &self,
        simd: S,
        mut first: usize,
        right: &[f32],
        out: &mut [f32],
    ) -> usize {
        let ([rows, depth], [down, across]) = (self.shape, self.strides);
        let (lanes, columns, span) = (S::f32s::LEN, right.len() / depth, (depth - 1) * across + 1);
        let Range { start: mut upcoming, end } = self.upcoming;
        let rounds = (rows / ROWS).max(1) * columns / (2 * lanes) * depth;
        let pace = if first == 0 { (end.addr() - upcoming.addr()).div_ceil(rounds) } else { 0 };
        while first + ROWS <= rows {
            let left: [_; ROWS] = from_fn(|row| &self.values[(first + row) * down..][..span]);
            assert!(left.iter().all(|row| row.len() == span));
            for column in (0..columns).step_by(2 * lanes) {
                let mut sums = [[S::f32s::splat(simd, 0.0); 2]; ROWS];
                let (mut in_left, mut in_right) = (0, column);
                while in_left < span {
                    prefetch(simd, upcoming);
                    upcoming = upcoming.wrapping_byte_add(pace);
                    let (low, high) = right[in_right..in_right + 2 * lanes].split_at(lanes);
                    let pair = [S::f32s::from_slice(simd, low), S::f32s::from_slice(simd, high)];
                    for (sums, row) in sums.iter_mut().zip(left) {
                        sums[0] = pair[0].mul_add(row[in_left], sums[0]);
                        sums[1] = pair[1].mul_add(row[in_left], sums[1]);
                    }
                    (in_left, in_right) = (in_left + across, in_right + columns);
                }
                for (row, sums) in sums.into_iter().enumerate() {
                    let out = &mut out[(first + row) * columns + column..][..2 * lanes];
                    for (sum, out) in sums.into_iter().zip(out.chunks_exact_mut(lanes)) {
                        if ADD { sum + S::f32s::from_slice(simd, out) } else { sum }
                            .store_slice(out);
                    }
                }
            }
            first += ROWS;
        }
        first
    }
}
