//! Slices as whole vectors.

use std::ops::{Deref, DerefMut, Range};

use fearless_simd::prelude::*;

/// The values in a cache line.
pub(super) const LINE: usize = 16;

/// Values that start on a cache line, so that no vector straddles two.
pub(super) struct Aligned {
    values: Vec<f32>,
    range: Range<usize>,
}

impl Aligned {
    pub fn zeros(length: usize) -> Self {
        let values = vec![0.0; length + LINE];
        Self { range: aligned(&values), values }
    }

    /// A row-major matrix.
    pub fn from_fn([rows, columns]: [usize; 2], value: impl Fn(usize, usize) -> f32) -> Self {
        let mut matrix = Self::zeros(rows * columns);
        write_matrix(&mut matrix, columns, value);
        matrix
    }
}

impl Deref for Aligned {
    type Target = [f32];

    #[inline(always)]
    fn deref(&self) -> &[f32] {
        &self.values[self.range.clone()]
    }
}

impl DerefMut for Aligned {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.values[self.range.clone()]
    }
}

/// Sets each place of a row-major matrix to `value(row, column)`.
pub(super) fn write_matrix(out: &mut [f32], columns: usize, value: impl Fn(usize, usize) -> f32) {
    for (row, out) in out.chunks_exact_mut(columns).enumerate() {
        out.iter_mut().enumerate().for_each(|(column, out)| *out = value(row, column));
    }
}

/// All but [`LINE`] of `values`, starting on a cache line.
pub(super) fn aligned(values: &[f32]) -> Range<usize> {
    let start = values.as_ptr().align_offset(LINE * size_of::<f32>()).min(LINE);
    start..start + values.len() - LINE
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, values: &[f32], at: usize) -> S::f32s {
    S::f32s::from_slice(simd, &values[at..at + S::f32s::LEN])
}

#[inline(always)]
pub(super) fn store<S: Simd>(vector: S::f32s, out: &mut [f32], at: usize) {
    vector.store_slice(&mut out[at..at + S::f32s::LEN]);
}

/// The dot product of `left`, which is [`padded`](crate::ops::padded), and the start of `right`.
#[inline(always)]
pub(super) fn dot<S: Simd>(simd: S, left: &[f32], right: &[f32]) -> f32 {
    let (lanes, mut sums) = (S::f32s::LEN, [S::f32s::splat(simd, 0.0); 2]);
    for (left, right) in left.chunks_exact(2 * lanes).zip(right.chunks_exact(2 * lanes)) {
        sums[0] = load(simd, left, 0).mul_add(load(simd, right, 0), sums[0]);
        sums[1] = load(simd, left, lanes).mul_add(load(simd, right, lanes), sums[1]);
    }
    (sums[0] + sums[1]).reduce_sum()
}

/// `out += factor · values`, for the length of `out`, which is a multiple of a vector's.
#[inline(always)]
pub(super) fn add_scaled<S: Simd>(simd: S, factor: f32, values: &[f32], out: &mut [f32]) {
    for (out, values) in out.chunks_exact_mut(S::f32s::LEN).zip(values.chunks_exact(S::f32s::LEN)) {
        load(simd, values, 0).mul_add(factor, load(simd, out, 0)).store_slice(out);
    }
}

/// Adds `parts` in order.
pub(super) fn total(parts: Vec<Aligned>) -> Aligned {
    let sum = parts.into_iter().reduce(|mut sum, part| {
        sum.iter_mut().zip(part.iter()).for_each(|(sum, value)| *sum += value);
        sum
    });
    sum.expect("there is at least one task")
}
