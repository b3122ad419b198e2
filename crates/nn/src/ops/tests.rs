//! What the kernels are compared with, and how.

use burn::module::{Module, Param, ParamId};
use burn::nn::{GateController, Initializer, LstmConfig};
use burn::tensor::{Gradients, Tensor, Tolerance};
use rand::RngExt;
use ribolearn_core::{Rng, seeded};

use super::Operations;
use super::stock::{Parts, Stock};
use crate::backend;
use crate::weights::{Layer, Recurrent, Source, Start};

/// The stock operations around burn's own LSTM.
pub(super) struct BurnsLstm;

impl Parts for BurnsLstm {
    fn states(&self, rows: Tensor<2>, gates: &Layer<2>) -> Tensor<3> {
        let (device, units) = (rows.device(), gates.bias.dims()[0] / 4);
        let gate = |index: usize| {
            let weight = gates.weight.val().narrow(0, index * units, units).transpose();
            let bias = gates.bias.val().narrow(0, index * units, units);
            let mut gate = GateController::new(1, units, false, Initializer::Zeros, &device);
            gate.hidden_transform.weight = derived(weight.clone().narrow(0, 0, units));
            gate.input_transform.weight = derived(weight.narrow(0, units, 1));
            gate.input_transform.bias = Some(derived(bias));
            gate
        };
        let mut lstm = LstmConfig::new(1, units, false).init(&device);
        (lstm.input_gate, lstm.forget_gate) = (gate(0), Some(gate(1)));
        (lstm.cell_gate, lstm.output_gate) = (gate(2), gate(3));
        lstm.forward(rows.unsqueeze_dim(2), None).0
    }
}

/// A parameter whose gradient flows on to the tensor that it was cut from.
fn derived<const D: usize>(tensor: Tensor<D>) -> Param<Tensor<D>> {
    Param::initialized(ParamId::new(), tensor)
}

pub(super) fn random<const D: usize>(shape: [usize; D], rng: &mut Rng) -> Tensor<D> {
    let values = (0..shape.iter().product()).map(|_| rng.random_range(-1.0..1.0));
    backend::tensor(values.collect(), shape)
}

pub(super) fn random_layer<const D: usize>(shape: [usize; D], rng: &mut Rng) -> Layer<D> {
    let layer = Source::Random(rng).layer("layer", shape, Start::USUAL).unwrap();
    Layer { bias: layer.bias.map(|bias| random(bias.dims(), rng)), ..layer }
}

pub(super) fn assert_close<const D: usize>(found: Tensor<D>, expected: Tensor<D>) {
    let tolerance = Tolerance::rel_abs(1e-4, 1e-4);
    found.into_data().assert_approx_eq::<f32>(&expected.into_data(), tolerance);
}

pub(super) fn assert_all_close<const D: usize>(found: Vec<Tensor<D>>, expected: Vec<Tensor<D>>) {
    assert_eq!(found.len(), expected.len());
    found.into_iter().zip(expected).for_each(|(found, expected)| assert_close(found, expected));
}

/// The gradients of a fixed random mixture of `output`.
pub(super) fn backward<const D: usize>(output: &Tensor<D>) -> Gradients {
    let mixture = random(output.dims(), &mut seeded(2));
    (output.clone() * mixture).sum().backward()
}

/// Rows, steps and units.
pub(super) const LSTM_SHAPES: [[usize; 3]; 4] = [[1, 1, 1], [3, 8, 5], [16, 21, 32], [67, 10, 37]];

/// The output of a random LSTM in prediction and in training, and then its gradients.
pub(super) fn lstm_results(
    ops: &dyn Operations,
    [rows, steps, units]: [usize; 3],
) -> Vec<Tensor<2>> {
    let rng = &mut seeded(1);
    let gates = random_layer([4 * units, units + 1], rng);
    let fixed = Recurrent { gates, attention: random_layer([1, units], rng) };
    let (layer, input) = (fixed.clone().train(), random([rows, steps], rng) * 3);
    let output = ops.attended_lstm(input.clone().autodiff(), &layer);
    let gradients = backward(&output);
    let of = |layer: &Layer<2>| {
        [layer.weight.grad(&gradients).unwrap(), layer.bias.grad(&gradients).unwrap().unsqueeze()]
    };
    [[ops.attended_lstm(input, &fixed), output], of(&layer.gates), of(&layer.attention)].concat()
}

#[test]
fn the_stock_lstm_and_its_gradients_equal_burns() {
    for shape in LSTM_SHAPES {
        let results = |ops| lstm_results(ops, shape);
        assert_all_close(results(&Stock), results(&BurnsLstm));
    }
}
