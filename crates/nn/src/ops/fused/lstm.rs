//! An LSTM over a series of scalars and the attention that sums its states, as one operation.
//!
//! A task takes a group of rows through every step, with the units along the vectors. Padding
//! units have no weights, so they stay at zero.

mod backward;
mod forward;
mod frame;

use burn::tensor::Tensor;
use fearless_simd::{dispatch, prelude::*};
use rayon::prelude::*;

use super::Ops;
use super::graph::{attach, dims, node, primitive};
use super::vectors::{Aligned, LINE, aligned, total};
use crate::ops::padded;
use crate::storage::CpuTensor;
use crate::weights::Recurrent;
use forward::Summary;
use frame::{GROUP, frame_size};

/// The weights, padded and laid out for the products.
struct Weights {
    /// The number of units, and the same padded.
    real_units: usize,
    units: usize,
    /// `[units + 2, 4 × units]`: what a state, the next value and 1 add to each gate.
    gates: Aligned,
    attention: Aligned,
    attention_bias: f32,
}

impl Weights {
    fn new(layer: &Recurrent) -> Self {
        let [weight, attention] =
            [&layer.gates, &layer.attention].map(|layer| primitive(layer.weight.val()));
        let [bias, attention_bias] =
            [&layer.gates, &layer.attention].map(|layer| primitive(layer.bias.val()));
        let [_, real_units] = dims(&attention);
        let units = padded(real_units);
        let mut weights = Self {
            real_units,
            units,
            gates: Aligned::zeros((units + 2) * 4 * units),
            attention: Aligned::zeros(units),
            attention_bias: attention_bias.storage()[0],
        };
        weights.attention[..real_units].copy_from_slice(attention.storage());
        let gates = weight.storage().chunks(real_units + 1).zip(bias.storage());
        for (gate, (row, bias)) in gates.enumerate() {
            for (input, &value) in row.iter().chain([bias]).enumerate() {
                let place = weights.place(gate, input);
                weights.gates[place] = value;
            }
        }
        weights
    }

    /// Where a weight of the layer is in `gates`. The bias counts as one more input.
    fn place(&self, gate: usize, input: usize) -> usize {
        let Self { real_units, units, .. } = *self;
        let row = if input < real_units { input } else { input + units - real_units };
        (row * 4 + gate / real_units) * units + gate % real_units
    }
}

pub(super) fn forward(ops: &Ops, rows: Tensor<2>, layer: &Recurrent) -> Tensor<2> {
    let ([height, steps], weights) = (rows.dims(), Weights::new(layer));
    let (rows, training) = (primitive(rows), layer.gates.weight.val().is_autodiff());
    let tape_size = if training { (steps + 1) * frame_size(weights.units) } else { 0 } + LINE;

    let mut summaries = Vec::new();
    let tapes = ops.buffers.fill([height.div_ceil(GROUP), tape_size], |tapes| {
        let groups = rows.storage().par_chunks(GROUP * steps).zip(tapes.par_chunks_mut(tape_size));
        summaries.par_extend(groups.map(|(rows, tape)| {
            let range = aligned(tape);
            dispatch!(ops.level, simd => forward::run(simd, &weights, rows, steps, &mut tape[range]))
        }));
    });
    let output = ops.buffers.matrix([height, weights.real_units], |row, unit| {
        summaries[row / GROUP].means[row % GROUP * weights.units + unit]
    });

    let Recurrent { gates, attention } = layer;
    let parents = training.then(|| {
        let [first, second] = [gates, attention].map(|layer| node(layer.weight.val()));
        [first, node(gates.bias.val()), second, node(attention.bias.val())]
    });
    let ops = ops.clone();
    attach(output, parents, move |gradient| {
        gradients(&ops, &weights, &tapes, &summaries, &gradient).map(Some)
    })
}

/// The gradients of the gates' weights and biases, and then of the attention's.
fn gradients(
    ops: &Ops,
    weights: &Weights,
    tapes: &CpuTensor,
    summaries: &[Summary],
    of_output: &CpuTensor,
) -> [CpuTensor; 4] {
    let (units, [_, tape_size]) = (weights.real_units, dims(tapes));
    let groups = (
        tapes.storage().par_chunks(tape_size),
        summaries,
        of_output.storage().par_chunks(GROUP * units),
    );
    let parts = groups.into_par_iter().map(|(tape, summary, of_output)| {
        let tape = &tape[aligned(tape)];
        dispatch!(ops.level, simd => backward::run(simd, weights, tape, summary, of_output))
    });
    let sums = total(parts.collect());
    let (gates, attention) = sums.split_at(weights.gates.len());
    let of_gate = |gate, input| gates[weights.place(gate, input)];
    [
        ops.buffers.matrix([4 * units, units + 1], of_gate),
        ops.buffers.fill([4 * units], |out| {
            out.iter_mut().enumerate().for_each(|(gate, out)| *out = of_gate(gate, units + 1));
        }),
        ops.buffers.matrix([1, units], |_, unit| attention[unit]),
        ops.buffers.fill([1], |out| out[0] = attention[weights.units]),
    ]
}

/// Zeroes values too small to matter. What decays along a series would otherwise become subnormal,
/// which many processors compute a hundred times slower. A product of two survivors is normal.
#[inline(always)]
fn flush<S: Simd>(simd: S, values: S::f32s) -> S::f32s {
    values.abs().simd_lt(1e-15).select(S::f32s::splat(simd, 0.0), values)
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;
    use ribolearn_core::seeded;

    use super::*;

    #[test]
    fn a_state_that_fades_over_a_run_of_zeros_is_never_subnormal() {
        let recurrent = Recurrent::new(4, &mut crate::weights::Source::Random(&mut seeded(1)));
        let weights = Weights::new(&recurrent.unwrap());
        let row = [&[1.0][..], &[0.0; 2999]].concat();
        let mut tape = vec![0.0; (row.len() + 1) * frame_size(weights.units)];
        dispatch!(Level::new(), simd => forward::run(simd, &weights, &row, row.len(), &mut tape));
        assert!(tape.iter().any(|&value| value != 0.0 && value.abs() < 1e-14));
        assert!(!tape.iter().any(|value| value.is_subnormal()));
    }
}
