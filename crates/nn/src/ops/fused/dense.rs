//! A dense layer.
//!
//! All three products are cut along the inputs, and the weights are never transposed.

use std::cell::Cell;

use fearless_simd::{Level, dispatch, prelude::*};
use ndarray::{Array2, ArrayView2, ArrayViewMut2, Axis};
use rayon::prelude::*;

use super::Ops;
use super::graph::{OperandGradients, Operands, dims};
use super::tile::{self, ROWS};
use super::transpose::transpose;
use super::vectors::{LINE, aligned};
use crate::storage::CpuTensor;

/// The inputs in one task of each pass. Its packed operand should stay in the L2 cache.
const FORWARD_BLOCK: usize = 1024;
const BACKWARD_BLOCK: usize = 256;
/// The multiplications in a strip of a block's rows, which an idle thread may take.
const STRIP: usize = 1 << 21;

thread_local! {
    /// Room for a packed operand. To clear a new one would add a tenth to a small product.
    static SCRATCH: Cell<Vec<f32>> = const { Cell::new(Vec::new()) };
}

const IN_ROWS: &str = "a row is contiguous";

pub(super) fn forward(
    operands: Operands,
    ops: Ops,
) -> (CpuTensor, impl FnOnce(CpuTensor) -> OperandGradients) {
    let (input, weight) = (view(&operands.input), view(&operands.weight));
    let (rows, outputs) = (input.nrows(), weight.nrows());
    let blocks = weight.axis_chunks_iter(Axis(1), FORWARD_BLOCK);
    let blocks = Vec::from_iter(blocks.zip(input.axis_chunks_iter(Axis(1), FORWARD_BLOCK)));
    let parts = blocks.into_par_iter().map(|(weight, input)| {
        let mut part = Array2::zeros((outputs, rows));
        multiply(ops.level, weight, input.t(), part.view_mut());
        part
    });
    let parts: Vec<_> = parts.collect();
    let sum = parts.into_iter().reduce(|sum, part| sum + part).expect("a layer has inputs");
    let bias = operands.bias.storage();
    let output = ops.buffers.fill([rows, outputs], |out| {
        dispatch!(ops.level, simd => {
            transpose(simd, sum.view(), out, outputs);
            for out in out.chunks_exact_mut(outputs) {
                out.iter_mut().zip(bias).for_each(|(out, bias)| *out += bias);
            }
        });
    });
    (output, move |gradient| backward(&operands, view(&gradient), &ops))
}

fn backward(operands: &Operands, gradient: ArrayView2<f32>, ops: &Ops) -> OperandGradients {
    let product = |left: ArrayView2<f32>, right: ArrayView2<f32>| {
        ops.buffers.fill([left.nrows(), right.ncols()], |out| {
            let mut out = view_mut(out, left.nrows());
            let blocks = out.axis_chunks_iter_mut(Axis(1), BACKWARD_BLOCK);
            let blocks =
                Vec::from_iter(blocks.zip(right.axis_chunks_iter(Axis(1), BACKWARD_BLOCK)));
            blocks.into_par_iter().for_each(|(out, right)| multiply(ops.level, left, right, out));
        })
    };
    let input = operands.input_is_tracked.then(|| product(gradient, view(&operands.weight)));
    let turned = ops.buffers.fill([gradient.ncols(), gradient.nrows()], |out| {
        dispatch!(ops.level, simd => transpose(simd, gradient, out, gradient.nrows()));
    });
    let weight = product(view(&turned), view(&operands.input));
    let bias = ops.buffers.fill([gradient.ncols()], |out| {
        gradient.sum_axis(Axis(0)).assign_to(out);
    });
    [input, Some(weight), Some(bias)]
}

/// `out = left · right`. The rows of `left` and `out` are contiguous.
fn multiply(
    level: Level,
    left: ArrayView2<f32>,
    right: ArrayView2<f32>,
    mut out: ArrayViewMut2<f32>,
) {
    let mut scratch = SCRATCH.take();
    let packed = dispatch!(level, simd => pack(simd, right, &mut scratch));
    let height = STRIP.div_ceil(packed.len()).next_multiple_of(ROWS);
    let strips = left.axis_chunks_iter(Axis(0), height);
    let strips = Vec::from_iter(strips.zip(out.axis_chunks_iter_mut(Axis(0), height)));
    strips.into_par_iter().for_each(|(left, out)| {
        dispatch!(level, simd => multiply_packed(simd, left, packed, out));
    });
    SCRATCH.set(scratch);
}

#[inline(always)]
fn multiply_packed<S: Simd>(
    simd: S,
    left: ArrayView2<f32>,
    packed: &[f32],
    mut out: ArrayViewMut2<f32>,
) {
    let (columns, (rows, depth)) = (tile::columns::<S>(), left.dim());
    for first in (0..rows).step_by(ROWS) {
        let left = tile::rows_from(first, rows, |row| left.row(row).to_slice().expect(IN_ROWS));
        for (index, panel) in packed.chunks_exact(depth * columns).enumerate() {
            let sums = tile::product(simd, left, |k| &panel[k * columns..]);
            for (row, sums) in (first..rows).zip(sums) {
                let out = out.row_mut(row).into_slice().expect(IN_ROWS);
                tile::store::<S>(sums, &mut out[index * columns..]);
            }
        }
    }
}

/// Copies `matrix` into aligned row-major panels as wide as a tile. The spare columns of the
/// last panel hold anything; their results are dropped.
#[inline(always)]
fn pack<'a, S: Simd>(simd: S, matrix: ArrayView2<f32>, scratch: &'a mut Vec<f32>) -> &'a [f32] {
    let (columns, depth) = (tile::columns::<S>(), matrix.nrows());
    let length = depth * matrix.ncols().next_multiple_of(columns);
    scratch.resize(scratch.len().max(length + LINE), 0.0);
    let start = aligned(scratch).start;
    let packed = &mut scratch[start..][..length];
    if matrix.stride_of(Axis(1)) == 1 {
        for (k, row) in matrix.rows().into_iter().enumerate() {
            for (panel, values) in row.to_slice().expect(IN_ROWS).chunks(columns).enumerate() {
                packed[(panel * depth + k) * columns..][..values.len()].copy_from_slice(values);
            }
        }
    } else {
        let panels = packed.chunks_exact_mut(depth * columns);
        for (panel, block) in panels.zip(matrix.axis_chunks_iter(Axis(1), columns)) {
            transpose(simd, block.t(), panel, columns);
        }
    }
    packed
}

fn view(tensor: &CpuTensor) -> ArrayView2<'_, f32> {
    ArrayView2::from_shape(dims::<2>(tensor), tensor.storage()).expect("the tensor is contiguous")
}

fn view_mut(values: &mut [f32], rows: usize) -> ArrayViewMut2<'_, f32> {
    ArrayViewMut2::from_shape((rows, values.len() / rows), values).expect("the rows are whole")
}
