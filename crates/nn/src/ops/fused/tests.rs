//! Each kernel against burn's own operations.

use burn::module::Module;
use burn::optim::{AdamConfig, GradientsParams};
use burn::tensor::Tensor;
use fearless_simd::Level;
use ribolearn_core::seeded;

use crate::architecture::Activation;
use crate::ops::stock::{self, Stock};
use crate::ops::tests::{
    BurnsLstm, LSTM_SHAPES, assert_all_close, assert_close, backward, lstm_results, random,
    random_layer,
};
use crate::ops::{Dropout, EPSILON, Operations, fused};
use crate::weights::{Layer, Wide, glorot};

/// The instruction sets of this machine that differ in vector width.
fn levels() -> Vec<Level> {
    let mut levels = vec![Level::baseline(), Level::new()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(Level::new().as_avx2().map(Level::Avx2));
    levels
}

/// Compares outputs and gradients at each level. Later levels find the first one's stale buffers.
fn assert_same_layer<const D: usize>(
    input: [usize; D],
    weight: [usize; D],
    operation: impl Fn(&dyn Operations, Tensor<D>, &Layer<D>) -> Tensor<D>,
) {
    let (rng, mut ops) = (&mut seeded(1), fused::Ops::default());
    for level in levels() {
        ops.level = level;
        let layer = random_layer(weight, rng);
        let (layer, input) = (layer.train(), random(input, rng).autodiff().require_grad());
        let run = |output: Tensor<D>| {
            let gradients = backward(&output);
            let of = |tensor: &Tensor<D>| tensor.grad(&gradients).unwrap();
            let of_bias = layer.bias.val().grad(&gradients).unwrap().unsqueeze();
            vec![output, of(&input), of(&layer.weight.val()), of_bias]
        };
        let found = run(operation(&ops, input.clone(), &layer));
        assert_all_close(found, run(operation(&Stock, input.clone(), &layer)));
    }
}

#[test]
fn activations_with_dropout_and_their_gradients_equal_burns() {
    for activation in [Activation::Relu, Activation::Tanh, Activation::ShiftedTanh] {
        assert_same_layer([5, 30], [37, 30], |ops, rows, layer| {
            ops.activate(ops.dense(rows, layer), activation, Dropout::new(0.3, 1))
        });
    }
}

#[test]
fn sgd_subtracts_the_scaled_gradient_from_the_decayed_weights() {
    let rng = &mut seeded(1);
    let [weights, gradient] = [(); 2].map(|()| random([3, 30_001], rng));
    let expected = weights.clone() * 0.9 - gradient.clone() * 0.1;
    assert_close(fused::sgd_step(0.1, 0.9, weights, gradient), expected);
}

#[test]
fn convolution_and_its_gradients_equal_burns() {
    for (input, weight) in [
        ([1, 1, 2], [1, 1, 1]),
        ([2, 1, 6], [3, 1, 5]),
        ([3, 1, 132], [10, 1, 5]),
        ([2, 10, 133], [20, 10, 5]),
        ([5, 7, 200], [6, 7, 2]),
        ([2, 2, 171], [2, 2, 80]),
    ] {
        assert_same_layer(input, weight, |ops, signal, layer| ops.conv_pool_tanh(signal, layer));
    }
}

#[test]
fn dense_and_its_gradients_equal_burns() {
    for (rows, inputs, outputs) in
        [(1, 1, 1), (1, 70, 3), (9, 1, 2), (64, 1024, 10), (70, 2100, 13), (43, 50, 37)]
    {
        assert_same_layer([rows, inputs], [outputs, inputs], |ops, rows, layer| {
            ops.dense(rows, layer)
        });
    }
}

#[test]
fn adam_follows_the_same_path_as_burns() {
    let (rng, shape) = (&mut seeded(1), [3, 30_001]);
    let start = random(shape, rng);
    let (mut found, mut expected) = ((start.clone(), None), (start, None));
    for _ in 0..5 {
        let gradient = random(shape, rng);
        found = fused::adam_step(0.1, 0.9, found.0, gradient.clone(), found.1);
        expected = stock::adam_step(0.1, 0.9, expected.0, gradient, expected.1);
    }
    assert_close(found.0, expected.0);
}

#[test]
fn the_attended_lstm_and_its_gradients_equal_burns() {
    let mut ops = fused::Ops::default();
    for shape in LSTM_SHAPES {
        let expected = lstm_results(&BurnsLstm, shape);
        for level in levels() {
            ops.level = level;
            assert_all_close(lstm_results(&ops, shape), expected.clone());
        }
    }
}

/// The outputs and the convolution's gradients of a few steps, then each step's snapshot.
fn wide_steps(ops: &dyn Operations, mut layer: Wide, input: [usize; 2]) -> Vec<Tensor<1>> {
    let (rng, rate) = (&mut seeded(3), 0.01);
    let mut optimizer = AdamConfig::new().with_epsilon(EPSILON).init();
    let (mut results, mut snapshots) = (Vec::new(), Vec::new());
    layer = layer.train();
    for step in 0..5 {
        let output =
            ops.wide(random(input, rng).autodiff(), &layer, Dropout::new(0.3, 1000 * step));
        let mut gradients = GradientsParams::from_grads(backward(&output), &layer);
        layer = ops.descend(rate, layer, &mut gradients);
        let Layer { weight, bias } = &layer.convolution;
        let of_weight = gradients.get::<3>(weight.id).unwrap().flatten(0, 2);
        results.extend([output.flatten(0, 1), of_weight, gradients.get(bias.id).unwrap()]);
        layer = optimizer.step(rate, layer, gradients);
        if step == 2 {
            snapshots.clear();
        }
        snapshots.push(layer.valid().dense.val().flatten(0, 1));
    }
    [results, snapshots].concat()
}

#[test]
fn the_wide_layer_follows_the_same_path_as_burns_and_spares_its_snapshots() {
    for (rows, features, kernels, width, outputs) in
        [(1, 1, 1, 1, 1), (5, 9, 3, 3, 15), (32, 70, 4, 3, 64), (35, 150, 2, 6, 33)]
    {
        let layer = || {
            let (rng, maps) = (&mut seeded(1), kernels * (features + 1 - width));
            let convolution = random_layer([kernels, 1, width], rng);
            Wide { convolution, dense: glorot([maps, outputs], maps, rng) }
        };
        let expected = wide_steps(&Stock, layer(), [rows, features]);
        for level in levels() {
            let ops = fused::Ops { level, ..fused::Ops::default() };
            assert_all_close(wide_steps(&ops, layer(), [rows, features]), expected.clone());
        }
    }
}
