//! A batch's convolution, ReLU and dropout, made a block at a time.

use fearless_simd::{Level, dispatch, prelude::*};

use crate::ops::fused::graph::{dims, primitive};
use crate::ops::fused::vectors::{Aligned, add_scaled, dot, load};
use crate::ops::{Dropout, padded};
use crate::storage::CpuTensor;
use crate::weights::Layer;

/// What the maps are made from. A block of one kernel's map is `[positions, rows]`.
pub(super) struct Maps {
    level: Level,
    /// The batch, as `[features, rows]`.
    columns: Aligned,
    weights: Vec<f32>,
    biases: Vec<f32>,
    dropout: Dropout,
    /// The height of the batch, padded.
    pub rows: usize,
    pub width: usize,
    pub positions: usize,
}

impl Maps {
    pub fn new(level: Level, batch: &CpuTensor, layer: &Layer<3>, dropout: Dropout) -> Self {
        let ([height, features], [_, _, width]) = (dims(batch), layer.weight.dims());
        let (rows, values) = (padded(height), batch.storage());
        let value =
            |feature, row| if row < height { values[row * features + feature] } else { 0.0 };
        Self {
            level,
            columns: Aligned::from_fn([features, rows], value),
            weights: primitive(layer.weight.val()).storage().to_vec(),
            biases: primitive(layer.bias.val()).storage().to_vec(),
            dropout,
            rows,
            width,
            positions: features + 1 - width,
        }
    }

    /// Fills `block` with the map of `kernel`, from `position` on.
    pub fn write(&self, kernel: usize, position: usize, block: &mut [f32]) {
        let first = ((kernel * self.positions + position) * self.rows) as u32;
        let weights = &self.weights[kernel * self.width..][..self.width];
        dispatch!(self.level, simd => {
            block.fill(self.biases[kernel]);
            for (tap, &weight) in weights.iter().enumerate() {
                add_scaled(simd, weight, self.columns_from(position + tap), block);
            }
            rectify(self.dropout, first, block);
        });
    }

    /// Takes the `gradient` of such a block back, and adds to `sums` that of the kernel's weights
    /// and then of its bias.
    pub fn carry_back(
        &self,
        position: usize,
        block: &[f32],
        gradient: &mut [f32],
        sums: &mut [f32],
    ) {
        dispatch!(self.level, simd => {
            sums[self.width] += silence(simd, block, gradient) * self.dropout.scale;
            for (tap, sum) in sums[..self.width].iter_mut().enumerate() {
                *sum += dot(simd, gradient, self.columns_from(position + tap)) * self.dropout.scale;
            }
        });
    }

    #[inline(always)]
    fn columns_from(&self, feature: usize) -> &[f32] {
        &self.columns[feature * self.rows..]
    }
}

/// Applies ReLU and dropout to the values whose indices start at `first`. NaN stays NaN.
#[inline(always)]
fn rectify(dropout: Dropout, first: u32, values: &mut [f32]) {
    for (index, value) in values.iter_mut().enumerate() {
        let factor = dropout.factor(first.wrapping_add(index as u32));
        *value = if *value < 0.0 { 0.0 } else { *value } * factor;
    }
}

/// Zeroes the gradient wherever ReLU or dropout zeroed the value, and returns its sum.
#[inline(always)]
fn silence<S: Simd>(simd: S, values: &[f32], gradient: &mut [f32]) -> f32 {
    let (lanes, zero) = (S::f32s::LEN, S::f32s::splat(simd, 0.0));
    let mut sum = zero;
    for (gradient, values) in gradient.chunks_exact_mut(lanes).zip(values.chunks_exact(lanes)) {
        let kept = load(simd, values, 0).simd_gt(zero).select(load(simd, gradient, 0), zero);
        kept.store_slice(gradient);
        sum += kept;
    }
    sum.reduce_sum()
}
