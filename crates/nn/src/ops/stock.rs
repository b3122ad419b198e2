//! The operations built from burn's own, as the reference for the kernels.

use burn::optim::{AdamConfig, AdamState, Optimizer};
use burn::tensor::activation::{relu, sigmoid, softmax};
use burn::tensor::module::{conv1d, max_pool1d};
use burn::tensor::ops::{ConvOptions, MaxPoolOptions};
use burn::tensor::{Device, Tensor, TensorData};

use super::{BETA_1, BETA_2, Dropout, EPSILON, Operations, padded};
use crate::architecture::Activation;
use crate::backend;
use crate::weights::{Layer, Recurrent, Wide};

/// The parts that a test may replace.
pub(super) trait Parts {
    /// Maps `[rows, channels, length]` to `[rows, kernels, length - width + 1]`.
    fn convolve(&self, signal: Tensor<3>, layer: &Layer<3>) -> Tensor<3> {
        let options = ConvOptions::new([1], [0], [1], 1);
        conv1d(signal, layer.weight.val(), Some(layer.bias.val()), options)
    }

    /// What `dropout` multiplies `[rows, inputs]` values by.
    fn mask(&self, dropout: Dropout, [height, inputs]: [usize; 2], device: &Device) -> Tensor<2> {
        // Indexed as the fused kernel has its values, so that a seed drops the same ones.
        let factor = |row, input| dropout.factor((input * padded(height) + row) as u32);
        let mask = (0..height).flat_map(|row| (0..inputs).map(move |input| factor(row, input)));
        Tensor::from_data(TensorData::new(mask.collect(), [height, inputs]), device)
    }

    /// Maps `[rows, steps]` to the LSTM's states, `[rows, steps, units]`. Burn's own LSTM writes
    /// each state into the whole output, which makes its backward pass quadratic in the steps.
    fn states(&self, rows: Tensor<2>, gates: &Layer<2>) -> Tensor<3> {
        let (height, units) = (rows.dims()[0], gates.bias.dims()[0] / 4);
        let (weight, bias) = (gates.weight.val().transpose(), gates.bias.val().unsqueeze());
        let mut state = Tensor::zeros([height, units], &rows.device());
        let mut cell = state.clone();
        let states = rows.iter_dim(1).map(|values| {
            let inputs = Tensor::cat(vec![state.clone(), values], 1);
            let sums = inputs.matmul(weight.clone()) + bias.clone();
            let [input, forget, candidate, output] =
                [0, 1, 2, 3].map(|gate| sums.clone().narrow(1, gate * units, units));
            cell = sigmoid(forget) * cell.clone() + sigmoid(input) * candidate.tanh();
            state = sigmoid(output) * cell.clone().tanh();
            state.clone()
        });
        Tensor::stack(states.collect(), 1)
    }
}

/// Every part as it is.
pub(crate) struct Stock;

impl Parts for Stock {}

impl<P: Parts> Operations for P {
    fn conv_pool_tanh(&self, signal: Tensor<3>, layer: &Layer<3>) -> Tensor<3> {
        // Tanh is increasing, so pooling first gives the same result for half the work.
        max_pool1d(self.convolve(signal, layer), MaxPoolOptions::new([2])).tanh()
    }

    fn dense(&self, rows: Tensor<2>, layer: &Layer<2>) -> Tensor<2> {
        // In this order the weights' gradient comes out in their layout, with no large transpose.
        layer.weight.val().matmul(rows.transpose()).transpose() + layer.bias.val().unsqueeze()
    }

    fn activate(&self, values: Tensor<2>, activation: Activation, dropout: Dropout) -> Tensor<2> {
        let mask = (0..values.shape().num_elements()).map(|index| dropout.factor(index as u32));
        let mask = backend::tensor(mask.collect(), values.dims());
        mask * match activation {
            Activation::Identity => values,
            Activation::Relu => relu(values),
            Activation::Tanh => values.tanh(),
            Activation::ShiftedTanh => values.tanh() + 1.0,
        }
    }

    fn wide(&self, rows: Tensor<2>, layer: &Wide, dropout: Dropout) -> Tensor<2> {
        let mut maps = relu(self.convolve(rows.unsqueeze_dim(1), &layer.convolution));
        let ([height, kernels, positions], [inputs, outputs]) = (maps.dims(), layer.dense.dims());
        if dropout != Dropout::NONE {
            let mask = self.mask(dropout, [height, inputs], &maps.device());
            maps = maps * mask.reshape([height, kernels, positions]);
        }
        let weights = layer.dense.val().reshape([kernels, positions, outputs]);
        maps.swap_dims(0, 1).matmul(weights).sum_dim(0).reshape([height, outputs])
    }

    fn attended_lstm(&self, rows: Tensor<2>, layer: &Recurrent) -> Tensor<2> {
        let (states, Layer { weight, bias }) = (self.states(rows, &layer.gates), &layer.attention);
        let [height, _, units] = states.dims();
        let scores = (states.clone() * weight.val().expand([height, 1, units])).sum_dim(2);
        let shares = softmax((scores + bias.val().expand([height, 1, 1])).tanh(), 1);
        (states * shares).sum_dim(1).squeeze_dim(1)
    }
}

pub(super) fn adam_step<const D: usize>(
    rate: f64,
    kept: f32,
    weights: Tensor<D>,
    gradient: Tensor<D>,
    state: Option<AdamState<D>>,
) -> (Tensor<D>, Option<AdamState<D>>) {
    let adam = AdamConfig::new().with_beta_1(BETA_1).with_beta_2(BETA_2).with_epsilon(EPSILON);
    adam.build().step(rate, weights * kept, gradient, state)
}
