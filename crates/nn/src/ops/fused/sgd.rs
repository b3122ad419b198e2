//! Stochastic gradient descent, in place.

use burn::tensor::Tensor;
use rayon::prelude::*;

use super::adam::BLOCK;
use super::graph::primitive;

/// One step, after multiplying the weights by `decay_factor`.
pub(crate) fn sgd_step<const D: usize>(
    rate: f32,
    decay_factor: f32,
    weights: Tensor<D>,
    gradient: Tensor<D>,
) -> Tensor<D> {
    let (mut weights, gradient) = (primitive(weights), primitive(gradient));
    let blocks = weights.storage_mut().par_chunks_mut(BLOCK);
    blocks.zip(gradient.storage().par_chunks(BLOCK)).for_each(|(weights, gradient)| {
        for (weight, gradient) in weights.iter_mut().zip(gradient) {
            *weight = decay_factor * *weight - rate * gradient;
        }
    });
    weights.into_tensor()
}
