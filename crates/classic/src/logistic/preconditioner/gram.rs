//! The products of the columns of a dense matrix with each other.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};
use ndarray::{Array2, ArrayViewMut2, Axis};
use rayon::prelude::*;

use crate::block::{BATCH, PANEL, outer_products};

/// The rows that are held at a time.
const CHUNK: usize = 128;
/// The fewest multiplications that are worth a task.
const TASK: usize = 1 << 21;
/// The most sums that tasks may hold beside the result.
const SPARE: usize = 1 << 18;

/// The lower triangle of `ZᵀZ`, where `Z` is `depth` × `size`. `fill` is given some rows and the
/// first of [`PANEL`] columns, and overwrites a panel with those values.
pub fn gram(
    depth: usize,
    size: usize,
    fill: impl Fn(Range<usize>, usize, &mut [[f64; PANEL]]) + Sync,
) -> Array2<f64> {
    let (cells, panels) = ((size * size).max(1), size.div_ceil(PANEL));
    // A small result is summed in parts, which follow from the shape and not from the threads.
    let height = depth.div_ceil((depth * cells / TASK).min(SPARE / cells).clamp(1, 8)).max(1);
    let part = |top: usize| {
        let (mut sums, end) = (Array2::zeros((size, size)), depth.min(top + height));
        let mut values = Vec::new();
        for rows in (top..end).step_by(CHUNK).map(|first| first..end.min(first + CHUNK)) {
            values.resize(panels * rows.len(), [0.0; PANEL]);
            for (panel, values) in values.chunks_mut(rows.len()).enumerate() {
                fill(rows.clone(), panel * PANEL, values);
            }
            let strips = Vec::from_iter(sums.axis_chunks_iter_mut(Axis(0), BATCH));
            let strips = strips.into_par_iter().with_min_len(TASK / (CHUNK * BATCH * size.max(1)));
            strips.enumerate().for_each(|(strip, sums)| {
                dispatch!(Level::new(), simd => add_strip(simd, &values, rows.len(), strip * BATCH, sums));
            });
        }
        sums
    };
    let parts: Vec<_> = (0..depth.max(1)).into_par_iter().step_by(height).map(part).collect();
    parts.into_iter().reduce(|sums, part| sums + part).expect("there is a part")
}

/// Adds to the [`BATCH`] rows of the result from `first` on, as far as the diagonal.
#[inline(always)]
fn add_strip<S: Simd>(
    simd: S,
    panels: &[[f64; PANEL]],
    depth: usize,
    first: usize,
    mut sums: ArrayViewMut2<f64>,
) {
    let own = &panels[first / PANEL * depth..][..depth];
    let factors = own.iter().map(|values| &values.as_chunks::<BATCH>().0[first % PANEL / BATCH]);
    let (size, sums) = (sums.ncols(), sums.as_slice_mut().expect("it is stored by row"));
    for (left, panel) in (0..=first).step_by(PANEL).zip(panels.chunks(depth)) {
        let block = outer_products(simd, factors.clone().zip(panel));
        for (sums, block) in sums.chunks_mut(size).zip(block) {
            let values = [block[0].to_array(), block[1].to_array()];
            sums[left..]
                .iter_mut()
                .zip(values.as_flattened())
                .for_each(|(sum, value)| *sum += value);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lower_triangle_is_that_of_the_product() {
        for (depth, size) in [(5, 0), (1, 1), (129, 17), (3001, 41), (300, 530)] {
            let value = |row: usize, column: usize| ((row * 7 + column * column) % 11) as f64;
            let found = gram(depth, size, |rows, first, panel| {
                for (row, out) in rows.zip(panel) {
                    *out = std::array::from_fn(|lane| value(row, first + lane));
                }
            });
            let whole = Array2::from_shape_fn((depth, size), |at| value(at.0, at.1));
            let expected = whole.t().dot(&whole);
            assert!(expected.indexed_iter().all(|(at, &sum)| at.1 > at.0 || found[at] == sum));
        }
    }
}
