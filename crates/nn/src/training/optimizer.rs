//! The update rules: SGD, and Adam with a plain step or one that is scaled to each layer.

use burn::optim::{Adam, AdamState, Optimizer};
use burn::tensor::{Device, Tensor};

use crate::ops::{adam_step, sgd_step};

/// A bias is updated like the weights of a unit with this many inputs.
const BIAS_INPUTS: usize = 100;

/// How a gradient updates a parameter.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rule {
    /// Adam, or else SGD without momentum.
    pub is_adam: bool,
    /// Whether the learning rate is divided by the root of the number of inputs of a layer's units.
    pub is_scaled: bool,
    /// Applies to the weights of dense layers.
    pub weight_decay: f64,
}

impl Rule {
    /// What the learning rate is divided by for a parameter of this `shape`.
    pub fn get_rate_divisor(&self, shape: &[usize]) -> f64 {
        let inputs = if shape.len() == 1 { BIAS_INPUTS } else { shape[1..].iter().product() };
        if self.is_scaled { (inputs as f64).sqrt() } else { 1.0 }
    }

    /// The weight decay of a parameter of this `shape`.
    pub fn get_weight_decay(&self, shape: &[usize]) -> f64 {
        if shape.len() == 2 { self.weight_decay } else { 0.0 }
    }
}

impl Optimizer for Rule {
    type State<const D: usize> = AdamState<D>;

    fn step<const D: usize>(
        &self,
        rate: f64,
        weights: Tensor<D>,
        gradient: Tensor<D>,
        state: Option<AdamState<D>>,
    ) -> (Tensor<D>, Option<AdamState<D>>) {
        let decay_factor = (1.0 - rate * self.get_weight_decay(&weights.dims())) as f32;
        let rate = rate / self.get_rate_divisor(&weights.dims());
        if self.is_adam {
            adam_step(rate, decay_factor, weights, gradient, state)
        } else {
            (sgd_step(rate as f32, decay_factor, weights, gradient), None)
        }
    }

    fn to_device<const D: usize>(state: AdamState<D>, device: &Device) -> AdamState<D> {
        Adam::to_device(state, device)
    }
}
