//! The innermost loops: small blocks of sums that stay in registers.

use std::array::from_fn;

use fearless_simd::prelude::*;

/// The rows of a tile. It divides the default layers' sizes.
pub(super) const ROWS: usize = 5;
/// The most vectors across a tile.
const MAX_VECTORS: usize = 4;
/// The most values across a tile.
pub(super) const MAX_COLUMNS: usize = 64;

/// The vectors across a tile: AVX-512 has registers for twice as many as the rest.
pub(super) const fn vectors<S: Simd>() -> usize {
    if S::f32s::LEN == 16 { MAX_VECTORS } else { 2 }
}

/// The values across a tile.
pub(super) const fn columns<S: Simd>() -> usize {
    vectors::<S>() * S::f32s::LEN
}

/// Rows `first..first + ROWS` of `count`. The last row stands in for any past the end.
#[inline(always)]
pub(super) fn rows_from<'a>(
    first: usize,
    count: usize,
    row: impl Fn(usize) -> &'a [f32],
) -> [&'a [f32]; ROWS] {
    from_fn(|index| row((first + index).min(count - 1)))
}

/// `tile[r][c] = Σₖ left[r][k] · right(k)[c]`, for the first [`columns`] values of `c`.
#[inline(always)]
pub(super) fn product<'a, S: Simd>(
    simd: S,
    left: [&[f32]; ROWS],
    right: impl Fn(usize) -> &'a [f32],
) -> [[S::f32s; MAX_VECTORS]; ROWS] {
    let (lanes, depth) = (S::f32s::LEN, left[0].len());
    assert!(left.iter().all(|row| row.len() == depth));
    let mut sums = [[S::f32s::splat(simd, 0.0); MAX_VECTORS]; ROWS];
    for k in 0..depth {
        let right = &right(k)[..columns::<S>()];
        for (sums, row) in sums.iter_mut().zip(left) {
            for (sum, values) in sums.iter_mut().zip(right.chunks_exact(lanes)) {
                *sum = S::f32s::from_slice(simd, values).mul_add(row[k], *sum);
            }
        }
    }
    sums
}

/// Writes a row of a tile, or as much of it as fits.
#[inline(always)]
pub(super) fn store<S: Simd>(row: [S::f32s; MAX_VECTORS], out: &mut [f32]) {
    let mut partial = [0.0; MAX_COLUMNS];
    let fits = out.len() >= columns::<S>();
    let target = if fits { &mut *out } else { &mut partial };
    for (sum, values) in row.iter().zip(target[..columns::<S>()].chunks_exact_mut(S::f32s::LEN)) {
        sum.store_slice(values);
    }
    if !fits {
        out.copy_from_slice(&partial[..out.len()]);
    }
}

/// `tile[r][v] = left[r] · right(v)`, for the first [`vectors`] values of `v`. The length of the
/// rows is a multiple of a vector's.
#[inline(always)]
pub(super) fn dots<'a, S: Simd>(
    simd: S,
    left: [&[f32]; ROWS],
    right: impl Fn(usize) -> &'a [f32],
) -> [[S::f32s; MAX_VECTORS]; ROWS] {
    let (lanes, length) = (S::f32s::LEN, left[0].len());
    assert!(left.iter().all(|row| row.len() == length));
    let right: [_; MAX_VECTORS] = from_fn(|index| &right(index)[..length]);
    let mut sums = [[S::f32s::splat(simd, 0.0); MAX_VECTORS]; ROWS];
    for start in (0..length / lanes).map(|index| index * lanes) {
        for (sums, row) in sums.iter_mut().zip(left) {
            let row = S::f32s::from_slice(simd, &row[start..start + lanes]);
            for (sum, column) in sums.iter_mut().zip(&right[..vectors::<S>()]) {
                *sum = S::f32s::from_slice(simd, &column[start..start + lanes]).mul_add(row, *sum);
            }
        }
    }
    sums
}
