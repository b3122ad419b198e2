//! One group of rows, from the first step to the last.

use fearless_simd::prelude::*;

use super::frame::{Frame, GROUP, frame_size};
use super::{Weights, flush};
use crate::ops::fused::matrix::Matrix;
use crate::ops::fused::tanh::{sigmoid_lanes, tanh, tanh_lanes};
use crate::ops::fused::vectors::{Aligned, add_scaled, dot, load, store};

/// The attention's result for a group.
pub(super) struct Summary {
    /// `[GROUP, units]`: each row's weighted mean state.
    pub means: Aligned,
    /// The denominator of each row's softmax.
    pub totals: [f32; GROUP],
}

/// Unless `tape` is empty, records there a frame for the start and for each step, latest first.
#[inline(always)]
pub(super) fn run<S: Simd>(
    simd: S,
    weights: &Weights,
    rows: &[f32],
    steps: usize,
    tape: &mut [f32],
) -> Summary {
    let units = weights.units;
    let mut summary = Summary { means: Aligned::zeros(GROUP * units), totals: [0.0; GROUP] };
    let mut values = Aligned::zeros(frame_size(units));
    let mut slots = tape.rchunks_exact_mut(values.len());
    for step in 0..=steps {
        let mut frame = Frame::new(&mut values[..], units, <[f32]>::split_at_mut);
        let slot = slots.next().unwrap_or_default();
        if step > 0 {
            let operands = Matrix::new(frame.operands, units + 2).fetching(slot);
            operands.times(simd.level(), &weights.gates, frame.gates);
            advance(simd, units, &mut frame);
            attend(simd, weights, &mut frame, &mut summary);
        }
        for row in 0..GROUP {
            let next = rows.get(row * steps + step).filter(|_| step < steps).unwrap_or(&0.0);
            frame.operands[row * (units + 2) + units..][..2].copy_from_slice(&[*next, 1.0]);
        }
        slot.copy_from_slice(&values[..slot.len()]);
    }
    for (sums, total) in summary.means.chunks_mut(units).zip(summary.totals) {
        sums.iter_mut().for_each(|sum| *sum /= total);
    }
    summary
}

/// Activates the gates, and updates the cells and the states. Short loops, one after another, let
/// the processor overlap the long chain of each activation with the next.
#[inline(always)]
fn advance<S: Simd>(simd: S, units: usize, frame: &mut Frame<&mut [f32]>) {
    let lanes = S::f32s::LEN;
    for row in 0..GROUP {
        let gates = &mut frame.gates[row * 4 * units..][..4 * units];
        for at in (0..units).step_by(lanes) {
            let input = sigmoid_lanes(simd, load(simd, gates, at));
            let forget = sigmoid_lanes(simd, load(simd, gates, units + at));
            let candidate = tanh_lanes(simd, load(simd, gates, 2 * units + at));
            let output = sigmoid_lanes(simd, load(simd, gates, 3 * units + at));
            for (gate, values) in [input, forget, candidate, output].into_iter().enumerate() {
                store::<S>(values, gates, gate * units + at);
            }
            let cell = forget.mul_add(load(simd, frame.cells, row * units + at), input * candidate);
            store::<S>(flush(simd, cell), frame.cells, row * units + at);
        }
    }
    for row in 0..GROUP {
        for at in (0..units).step_by(lanes) {
            let squashed = tanh_lanes(simd, load(simd, frame.cells, row * units + at));
            let output = load(simd, frame.gates, (row * 4 + 3) * units + at);
            store::<S>(output * squashed, frame.operands, row * (units + 2) + at);
        }
    }
}

/// Scores the new states and adds them to the sums. Tanh bounds a score, so the softmax needs no
/// second pass to subtract the largest.
#[inline(always)]
fn attend<S: Simd>(simd: S, weights: &Weights, frame: &mut Frame<&mut [f32]>, sums: &mut Summary) {
    let units = weights.units;
    let state = |row: usize| &frame.operands[row * (units + 2)..][..units];
    let mut scores = [weights.attention_bias; GROUP];
    for (row, score) in scores.iter_mut().enumerate() {
        *score += dot(simd, state(row), &weights.attention);
    }
    scores.iter_mut().for_each(|score| *score = tanh(*score));
    let shares = scores.map(f32::exp);
    for row in 0..GROUP {
        frame.scores[2 * row..][..2].copy_from_slice(&[scores[row], shares[row]]);
        sums.totals[row] += shares[row];
        add_scaled(simd, shares[row], state(row), &mut sums.means[row * units..][..units]);
    }
}
