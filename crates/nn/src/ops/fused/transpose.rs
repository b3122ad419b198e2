//! Turning a matrix, a square of vectors at a time.

use fearless_simd::prelude::*;
use ndarray::ArrayView2;

use super::vectors::{LINE, load, store};

/// Writes each column of `matrix`, whose rows are contiguous, `stride` values after the last.
#[inline(always)]
pub(super) fn transpose<S: Simd>(simd: S, matrix: ArrayView2<f32>, out: &mut [f32], stride: usize) {
    let (lanes, (height, width)) = (S::f32s::LEN, matrix.dim());
    let row = |row| matrix.index_axis_move(ndarray::Axis(0), row).to_slice().expect("it is by row");
    let (tall, wide) = (height / lanes * lanes, width / lanes * lanes);
    for top in (0..tall).step_by(lanes) {
        let rows: [_; LINE] = std::array::from_fn(|at| row(top + at % lanes));
        for left in (0..wide).step_by(lanes) {
            let mut square = [S::f32s::splat(simd, 0.0); LINE];
            for at in 0..lanes {
                square[at] = load(simd, rows[at], left);
            }
            // Each perfect shuffle moves one bit of a value's row into its column.
            for _ in 0..lanes.ilog2() {
                let before = square;
                for at in 0..lanes / 2 {
                    (square[2 * at], square[2 * at + 1]) =
                        before[at].interleave(before[at + lanes / 2]);
                }
            }
            for (at, &column) in square[..lanes].iter().enumerate() {
                store::<S>(column, out, (left + at) * stride + top);
            }
        }
    }
    for at in 0..height {
        let first = if at < tall { wide } else { 0 };
        for (column, &value) in (first..).zip(&row(at)[first..]) {
            out[column * stride + at] = value;
        }
    }
}
