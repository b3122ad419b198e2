//! Scalar functions that several kernels use.

use burn_cubecl::cubecl::{self, prelude::*};

use super::task::decode_float;
use crate::ops::MIXERS;

const FIRST_MIXER: u32 = MIXERS[0];
const SECOND_MIXER: u32 = MIXERS[1];

#[cube]
pub(super) fn divide_ceil(dividend: usize, divisor: usize) -> usize {
    (dividend + divisor - 1) / divisor
}

#[cube]
pub(super) fn sigmoid(value: f32) -> f32 {
    let limit = f32::new(80.0_f32);
    let negated = -value;
    1.0 / (1.0 + f32::exp(select(negated > limit, limit, negated)))
}

/// The built-in tanh of some drivers overflows to NaN.
#[cube]
pub(super) fn tanh(value: f32) -> f32 {
    2.0 * sigmoid(2.0 * value) - 1.0
}

/// The hash of `ops::random`. A shader's integers wrap around.
#[cube]
pub(super) fn hash_index(index: usize, key: u32) -> u32 {
    let hash = index as u32 + key;
    let hash = (hash ^ (hash >> 16)) * FIRST_MIXER;
    (hash ^ (hash >> 13)) * SECOND_MIXER
}

/// [`Dropout::factor`](crate::ops::Dropout::factor), with its `threshold` and `scale` as fields.
#[cube]
pub(super) fn get_dropout_factor(index: usize, key: u32, threshold: usize, scale: usize) -> f32 {
    select(hash_index(index, key) < threshold as u32, 0.0, decode_float(scale))
}

/// Multiplies the derivative stored for output `index` by that output's gradient. A pooled output
/// has two derivatives, of which that of the smaller input is 0.
#[cube]
pub(super) fn apply_chain_rule(
    work: &mut [f32],
    derivatives: usize,
    index: usize,
    gradient: f32,
    is_pooled: bool,
) {
    if is_pooled {
        let (first, second) = (work[derivatives + 2 * index], work[derivatives + 2 * index + 1]);
        work[derivatives + 2 * index] = first * gradient;
        work[derivatives + 2 * index + 1] = second * gradient;
    } else {
        work[derivatives + index] *= gradient;
    }
}
