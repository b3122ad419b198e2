//! Convolution, max-pooling by 2 and tanh, a row at a time so that the unpooled maps stay in cache.

use ndarray::{ArrayView3, Axis, aview1};
use rayon::prelude::*;

use super::Ops;
use super::graph::{OperandGradients, Operands, dims};
use super::pool::{pool_tanh, unpool};
use super::signal::Signal;
use crate::storage::CpuTensor;

struct Sizes {
    rows: usize,
    channels: usize,
    length: usize,
    kernels: usize,
    width: usize,
    pooled: usize,
}

impl Sizes {
    fn of(operands: &Operands) -> Self {
        let ([rows, channels, length], [kernels, _, width]) =
            (dims(&operands.input), dims(&operands.weight));
        Self { rows, channels, length, kernels, width, pooled: (length + 1 - width) / 2 }
    }
}

pub(super) fn forward(
    operands: Operands,
    ops: Ops,
) -> (CpuTensor, impl FnOnce(CpuTensor) -> OperandGradients) {
    let Sizes { rows, channels, length, kernels, width, pooled } = Sizes::of(&operands);
    let (weight, bias) = (operands.weight.storage(), operands.bias.storage());
    let size = kernels * pooled;
    let scratch = || (Signal::new(ops.level, channels, length, width), vec![0.0; 2 * size]);

    let mut second_won = vec![false; rows * size];
    let output = ops.buffers.fill([rows, kernels, pooled], |out| {
        let inputs = operands.input.storage().par_chunks(channels * length);
        let rows = inputs.zip(out.par_chunks_mut(size)).zip(second_won.par_chunks_mut(size));
        rows.for_each_init(scratch, |(signal, maps), ((input, out), second_won)| {
            signal.copy_from(input);
            signal.correlate(weight, maps, 2 * pooled);
            for (kernel, map) in maps.chunks(2 * pooled).enumerate() {
                let at = kernel * pooled;
                pool_tanh(map, bias[kernel], &mut out[at..], &mut second_won[at..]);
            }
        });
    });
    (output.clone(), move |gradient| backward(&operands, &output, &second_won, &gradient, &ops))
}

fn backward(
    operands: &Operands,
    output: &CpuTensor,
    second_won: &[bool],
    gradient: &CpuTensor,
    ops: &Ops,
) -> OperandGradients {
    let Sizes { rows, channels, length, kernels, width, pooled } = Sizes::of(operands);
    let (output, gradient) = (output.storage(), gradient.storage());
    // The input's gradient is the maps' gradient, padded, correlated with the reversed kernels.
    let reversed = reversed(&operands.weight);
    let signal = |channels, length| Signal::new(ops.level, channels, length, width);
    let scratch = || (signal(channels, length), signal(kernels, length + width - 1));

    // Each row's share of the gradients of the weights and then of the biases.
    let (weights, parameters) = (reversed.len(), reversed.len() + kernels);
    let mut shares = vec![0.0; rows * parameters];
    let of_input = ops.buffers.fill([rows, channels, length], |out| {
        let inputs = operands.input.storage().par_chunks(channels * length);
        let results = out.par_chunks_mut(channels * length).zip(shares.par_chunks_mut(parameters));
        let rows = inputs.zip(results).enumerate();
        rows.for_each_init(scratch, |(signal, maps), (row, (input, (out, share)))| {
            let (of_weight, of_bias) = share.split_at_mut(weights);
            for (kernel, of_bias) in of_bias.iter_mut().enumerate() {
                let at = (row * kernels + kernel) * pooled;
                let map = &mut maps.channel_mut(kernel)[width - 1..][..2 * pooled];
                unpool(&output[at..], &second_won[at..], &gradient[at..], map);
                *of_bias = aview1(map).sum();
            }
            signal.copy_from(input);
            signal.kernel_gradient(maps, 2 * pooled, of_weight);
            if operands.input_is_tracked {
                maps.correlate(&reversed, out, length);
            }
        });
    });

    let total = |start: usize, out: &mut [f32]| {
        out.fill(0.0);
        for share in shares.chunks(parameters) {
            out.iter_mut().zip(&share[start..]).for_each(|(sum, value)| *sum += value);
        }
    };
    [
        operands.input_is_tracked.then_some(of_input),
        Some(ops.buffers.fill([kernels, channels, width], |out| total(0, out))),
        Some(ops.buffers.fill([kernels], |out| total(weights, out))),
    ]
}

/// The weights as `[channels, kernels, width]`, each kernel back to front.
fn reversed(weight: &CpuTensor) -> Vec<f32> {
    let view = ArrayView3::from_shape(dims::<3>(weight), weight.storage());
    let mut view = view.expect("the tensor is contiguous").permuted_axes([1, 0, 2]);
    view.invert_axis(Axis(2));
    view.iter().copied().collect()
}
