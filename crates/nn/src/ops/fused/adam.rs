//! Adam in one pass over memory, in place.

use burn::optim::{AdamState, AdaptiveMomentumState};
use burn::tensor::Tensor;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::graph::primitive;
use crate::ops::{BETA_1, BETA_2, correct_adam_bias};
use crate::storage::CpuTensor;

/// The weights in one task.
pub(super) const BLOCK: usize = 1 << 15;

/// The constants of one step.
#[derive(Clone, Copy)]
pub(super) struct Adam {
    rate: f32,
    epsilon: f32,
    /// What the weights are first multiplied by.
    kept: f32,
    /// Moments smaller than this become zero.
    floor: f32,
}

impl Adam {
    /// Step number `time`, from 1.
    pub fn new(rate: f64, time: usize) -> Self {
        let (rate, epsilon) = correct_adam_bias(rate, time);
        Self { rate, epsilon, kept: 1.0, floor: 0.0 }
    }

    /// Keeps the moments of weights that ReLU has cut off from decaying into slow subnormals.
    pub fn flushing(self) -> Self {
        Self { floor: 1e-30, ..self }
    }

    pub fn apply(
        self,
        weights: &mut [f32],
        mean: &mut [f32],
        square: &mut [f32],
        gradient: &[f32],
    ) {
        dispatch!(Level::new(), _ => self.update(weights, mean, square, gradient));
    }

    #[inline(always)]
    fn update(self, weights: &mut [f32], mean: &mut [f32], square: &mut [f32], gradient: &[f32]) {
        let Self { rate, epsilon, kept, floor } = self;
        let flush = |moment: f32| if moment.abs() < floor { 0.0 } else { moment };
        for (((weight, mean), square), gradient) in
            weights.iter_mut().zip(mean).zip(square).zip(gradient)
        {
            *mean = flush(BETA_1 * *mean + (1.0 - BETA_1) * gradient);
            *square = flush(BETA_2 * *square + (1.0 - BETA_2) * gradient * gradient);
            *weight = kept * *weight - rate * *mean / (square.sqrt() + epsilon);
        }
    }
}

/// One step of Adam, after multiplying the weights by `kept`.
pub(crate) fn adam_step<const D: usize>(
    rate: f64,
    kept: f32,
    weights: Tensor<D>,
    gradient: Tensor<D>,
    state: Option<AdamState<D>>,
) -> (Tensor<D>, Option<AdamState<D>>) {
    let (time, mean, square) = match state.map(|state| state.momentum) {
        Some(moments) => (moments.time + 1, moments.moment_1, moments.moment_2),
        None => (1, gradient.zeros_like(), gradient.zeros_like()),
    };
    let adam = Adam { kept, ..Adam::new(rate, time) };

    let mut tensors = [weights, mean, square].map(primitive);
    let [weights, mean, square] =
        tensors.each_mut().map(|tensor| tensor.storage_mut().par_chunks_mut(BLOCK));
    (weights, mean, square, primitive(gradient).storage().par_chunks(BLOCK))
        .into_par_iter()
        .for_each(|(weights, mean, square, gradient)| adam.apply(weights, mean, square, gradient));

    let [weights, mean, square] = tensors.map(CpuTensor::into_tensor);
    (weights, Some(AdamState::new(AdaptiveMomentumState::new(time, mean, square))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flushed_moments_decay_to_zero() {
        let (mut mean, mut square) = ([-1.0], [1e-35]);
        for time in 1..1000 {
            Adam::new(0.1, time).flushing().apply(&mut [0.0], &mut mean, &mut square, &[0.0]);
        }
        assert_eq!((mean, square), ([0.0], [0.0]));
    }
}
