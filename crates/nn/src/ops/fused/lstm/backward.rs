//! One group of rows, from the last step back to the first.

use fearless_simd::prelude::*;

use super::forward::Summary;
use super::frame::{Frame, GROUP, frame_size};
use super::{Weights, flush};
use crate::ops::fused::matrix::Matrix;
use crate::ops::fused::tanh::tanh_lanes;
use crate::ops::fused::vectors::{Aligned, add_scaled, dot, load, store};

/// The steps whose shares of the weights' gradient come from one product.
const RUN: usize = 8;

/// The gradients that pass from a step to the one before, each `[GROUP, units]`.
struct Carried {
    states: Aligned,
    cells: Aligned,
}

/// The gradient of `weights.gates`, then of the attention's weights, then of its bias.
#[inline(always)]
pub(super) fn run<S: Simd>(
    simd: S,
    weights: &Weights,
    tape: &[f32],
    summary: &Summary,
    of_output: &[f32],
) -> Aligned {
    let (level, real_units, units) = (simd.level(), weights.real_units, weights.units);
    let (size, gates, operands) = (frame_size(units), GROUP * 4 * units, GROUP * (units + 2));
    let frame = |index: usize| Frame::new(&tape[index * size..][..size], units, <[f32]>::split_at);
    let recurrent =
        Aligned::from_fn([4 * units, units], |gate, unit| weights.gates[unit * 4 * units + gate]);
    let of_means = Aligned::from_fn([GROUP, units], |row, unit| {
        *of_output.get(row * real_units + unit).filter(|_| unit < real_units).unwrap_or(&0.0)
    });

    let mut sums = Aligned::zeros(weights.gates.len() + units + 1);
    let (of_weights, of_attention) = sums.split_at_mut(weights.gates.len());
    let [states, cells, mut of_gates, mut read] =
        [GROUP * units, GROUP * units, RUN * gates, RUN * operands].map(Aligned::zeros);
    let mut carried = Carried { states, cells };
    let steps = tape.len() / size - 1;
    for first in (0..steps).step_by(RUN) {
        let count = RUN.min(steps - first);
        for index in 0..count {
            let (now, before) = (frame(first + index), frame(first + index + 1));
            let of_gates = &mut of_gates[index * gates..][..gates];
            attend(simd, weights, &now, summary, &of_means, &mut carried.states, of_attention);
            retreat(simd, units, &now, before.cells, &mut carried, of_gates);
            let upcoming = tape.chunks(size).nth(first + index + 2).unwrap_or_default();
            Matrix::new(of_gates, 4 * units).fetching(upcoming).times(
                level,
                &recurrent,
                &mut carried.states,
            );
            read[index * operands..][..operands].copy_from_slice(before.operands);
        }
        let read = Matrix::new(&read[..count * operands], units + 2).transposed();
        read.add_times(level, &of_gates[..count * gates], of_weights);
    }
    sums
}

/// Adds what reaches one step's states, and the attention's own weights, through the attention.
#[inline(always)]
fn attend<S: Simd>(
    simd: S,
    weights: &Weights,
    frame: &Frame<&[f32]>,
    summary: &Summary,
    of_means: &[f32],
    of_states: &mut [f32],
    of_attention: &mut [f32],
) {
    let units = weights.units;
    for row in 0..GROUP {
        let state = &frame.operands[row * (units + 2)..][..units];
        let of_mean = &of_means[row * units..][..units];
        let (score, share) =
            (frame.scores[2 * row], frame.scores[2 * row + 1] / summary.totals[row]);
        let gain = dot(simd, of_mean, state) - dot(simd, of_mean, &summary.means[row * units..]);
        let slope = share * gain * (1.0 - score * score);

        let of_state = &mut of_states[row * units..][..units];
        add_scaled(simd, share, of_mean, of_state);
        add_scaled(simd, slope, &weights.attention, of_state);
        add_scaled(simd, slope, state, &mut of_attention[..units]);
        of_attention[units] += slope;
    }
}

/// Writes the gradient of one step's gates before their activations, and carries the cells' back.
#[inline(always)]
fn retreat<S: Simd>(
    simd: S,
    units: usize,
    frame: &Frame<&[f32]>,
    earlier_cells: &[f32],
    carried: &mut Carried,
    of_gates: &mut [f32],
) {
    let (of_states, of_cells) = (&carried.states[..], &mut carried.cells[..]);
    let one = S::f32s::splat(simd, 1.0);
    for row in 0..GROUP {
        let gates = &frame.gates[row * 4 * units..][..4 * units];
        let of_gates = &mut of_gates[row * 4 * units..][..4 * units];
        for unit in (0..units).step_by(S::f32s::LEN) {
            let at = row * units + unit;
            let (input, forget) = (load(simd, gates, unit), load(simd, gates, units + unit));
            let candidate = load(simd, gates, 2 * units + unit);
            let output = load(simd, gates, 3 * units + unit);
            let squashed = tanh_lanes(simd, load(simd, frame.cells, at));

            let of_squashed = load(simd, of_states, at) * output;
            let of_cell = of_squashed.mul_add(one - squashed * squashed, load(simd, of_cells, at));
            let (of_candidate, of_earlier) = (of_cell * input, of_cell * forget);
            store::<S>(flush(simd, of_earlier), of_cells, at);
            let slopes = [
                of_candidate * candidate * (one - input),
                of_earlier * load(simd, earlier_cells, at) * (one - forget),
                of_candidate * (one - candidate * candidate),
                of_squashed * squashed * (one - output),
            ];
            for (gate, slope) in slopes.into_iter().enumerate() {
                store::<S>(flush(simd, slope), of_gates, gate * units + unit);
            }
        }
    }
}
