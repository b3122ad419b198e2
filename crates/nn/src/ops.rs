//! The CPU operations that training spends its time in.
//!
//! `fused` implements them as SIMD kernels, for both CPU backends. `stock` builds them from burn's
//! own operations, as the reference for tests.

mod fused;
mod random;
#[cfg(test)]
pub(crate) mod stock;
#[cfg(test)]
mod tests;

use burn::optim::GradientsParams;
use burn::tensor::Tensor;

pub(crate) use fused::{adam_step, backpropagate, sgd_step};
pub(crate) use random::{Dropout, add_noise};
#[cfg(feature = "wgpu")]
pub(crate) use random::{MIXERS, get_noise_scale};

use crate::architecture::Activation;
use crate::weights::{Layer, Recurrent, Wide};

/// Adam's decay of the mean gradient, its decay of the mean square, and its guard against zero.
pub(crate) const BETA_1: f32 = 0.9;
pub(crate) const BETA_2: f32 = 0.999;
const EPSILON: f32 = 1e-8;

/// Adam's rate and epsilon at step number `time`, from 1, with the bias correction folded in.
pub(crate) fn correct_adam_bias(rate: f64, time: usize) -> (f32, f32) {
    let unbias = |beta: f32| 1.0 - f64::from(beta).powf(time as f64);
    let scale = unbias(BETA_2).sqrt();
    ((rate * scale / unbias(BETA_1)) as f32, EPSILON * scale as f32)
}

/// The layers' operations.
pub(crate) trait Operations {
    /// Maps `[rows, channels, length]` to `[rows, kernels, (length - width + 1) / 2]`.
    fn conv_pool_tanh(&self, signal: Tensor<3>, layer: &Layer<3>) -> Tensor<3>;

    /// Maps `[rows, inputs]` to `[rows, outputs]`.
    fn dense(&self, rows: Tensor<2>, layer: &Layer<2>) -> Tensor<2>;

    /// Applies `activation` and then `dropout`, indexed in row-major order, to each value.
    fn activate(&self, values: Tensor<2>, activation: Activation, dropout: Dropout) -> Tensor<2>;

    /// Maps `[rows, features]` through the convolution, ReLU, `dropout` and the dense weights to
    /// `[rows, outputs]`. In training, [`Self::descend`] must follow each backward pass.
    fn wide(&self, rows: Tensor<2>, layer: &Wide, dropout: Dropout) -> Tensor<2>;

    /// Does whatever the backward pass of [`Self::wide`] has not left to the optimizer.
    fn descend(&self, _rate: f64, layer: Wide, _gradients: &mut GradientsParams) -> Wide {
        layer
    }

    /// Maps `[rows, steps]` to the attention's mean of the LSTM's states, `[rows, units]`. The rows
    /// get no gradient.
    fn attended_lstm(&self, rows: Tensor<2>, layer: &Recurrent) -> Tensor<2>;
}

/// The operations for one fit or one prediction.
pub(crate) fn operations() -> Box<dyn Operations> {
    Box::new(fused::Ops::default())
}

/// `count`, rounded up to whole pairs of the widest vectors.
pub(crate) const fn padded(count: usize) -> usize {
    count.next_multiple_of(32)
}
