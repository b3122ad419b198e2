//! An LSTM over a series of scalars, with attention: one launch forward, and one backward.
//!
//! A workgroup takes a row and a thread takes a unit, whose weights it keeps in registers if they
//! fit. Threads exchange one value a time step through the two halves of a shared array in turn, so
//! a time step needs one barrier. Latency bounds the speed, so inputs are loaded a chunk ahead.
//!
//! Frame `f` holds the state after `f` time steps, and the gates of the next one. Frames past the
//! series pad the last chunk; attention ignores them, so their gradients are 0.

use burn_cubecl::cubecl::{self, prelude::*};

use super::math::{sigmoid, tanh};
use super::task::{define_fields, read_context};

/// A value for each of a unit's input, forget, candidate and output gates.
type Gates = Vector<f32, Const<4>>;

/// The values that the backward pass loads for a frame: the gates, the cell, the attention weight
/// and the score's gradient.
const FRAME_LENGTH: usize = 7;

/// The frames that are loaded at a time. Larger networks need the registers for weights.
pub fn get_chunk_length(units: usize) -> usize {
    if units <= 32 { 4 } else { 1 }
}

define_fields! {
    Lstm, read_lstm {
        weight,
        bias,
        attention_weight,
        attention_bias,
        /// `[rows, step_count]`.
        input,
        step_count,
        /// More than `step_count`, and a whole number of chunks.
        frame_count,
        /// `[rows, units]`, both.
        output,
        gradient,
        /// `[rows, frames, units + 1]`: the state and the next input.
        states,
        /// `[rows, frames, units]`.
        cells,
        /// `[rows, frames, 4 × units]`, replaced by the gradients of their sums.
        gates,
        /// `[rows, frames]`: the attention's scores, replaced by the gradients of their sums.
        scores,
        /// `[rows, frames]`: the softmax of the scores.
        attention,
        /// `[rows]`: the softmax's denominator.
        totals,
    }
}

/// The value at `offset`, and the next three at intervals of `stride`.
#[cube]
fn load_gates(buffer: &[f32], offset: usize, stride: usize) -> Gates {
    pack_gates(
        buffer[offset],
        buffer[offset + stride],
        buffer[offset + 2 * stride],
        buffer[offset + 3 * stride],
    )
}

#[cube]
fn store_gates(buffer: &mut [f32], offset: usize, stride: usize, gates: Gates) {
    #[unroll]
    for gate in 0..4_usize {
        buffer[offset + gate * stride] = gates.extract(gate);
    }
}

#[cube]
fn pack_gates(input: f32, forget: f32, candidate: f32, output: f32) -> Gates {
    let mut gates = Gates::new(input);
    gates.insert(1_usize, forget);
    gates.insert(2_usize, candidate);
    gates.insert(3_usize, output);
    gates
}

#[cube(launch_unchecked)]
pub(super) fn run_forward(
    tasks: &[u32],
    schedule: &mut [u32],
    start: usize,
    parameters: &[f32],
    work: &mut [f32],
    #[comptime] units: usize,
    #[comptime] is_training: bool,
) {
    let context = read_context(tasks, schedule, start);
    if context.is_idle {
        terminate!();
    }
    let task = read_lstm(tasks, context.fields);
    let (unit, row) = (UNIT_POS as usize, context.workgroup);
    let chunk_length = comptime!(get_chunk_length(units));
    let mut weights = Array::<Gates>::new(units + 1);
    let mut attention = Array::<f32>::new(units);
    #[unroll]
    for other in 0..units + 1 {
        weights[other] =
            load_gates(parameters, task.weight + unit * (units + 1) + other, units * (units + 1));
    }
    #[unroll]
    for other in 0..units {
        attention[other] = parameters[task.attention_weight + other];
    }
    let (bias, attention_bias) =
        (load_gates(parameters, task.bias + unit, units), parameters[task.attention_bias]);
    let mut shared = Shared::<[f32]>::new_slice(2 * units);
    let (mut state, mut cell) = (f32::new(0.0_f32), f32::new(0.0_f32));
    let (mut weighted_sum, mut total) = (f32::new(0.0_f32), f32::new(0.0_f32));

    let inputs = task.input + row * task.step_count;
    let mut prefetched = Array::<f32>::new(chunk_length);
    #[unroll]
    for offset in 0..chunk_length {
        prefetched[offset] = work[inputs + usize::min(offset, task.step_count - 1)];
    }
    for first in range_stepped(0, task.frame_count, chunk_length) {
        let mut values = Array::<f32>::new(chunk_length);
        #[unroll]
        for offset in 0..chunk_length {
            values[offset] = prefetched[offset];
            prefetched[offset] =
                work[inputs + usize::min(first + chunk_length + offset, task.step_count - 1)];
        }
        #[unroll]
        for offset in 0..chunk_length {
            let (frame, value) = (first + offset, values[offset]);
            let half = (first + offset) % 2 * units;
            shared[half + unit] = state;
            sync_cube();
            let (mut sums, mut score) = (weights[units] * Gates::new(value) + bias, attention_bias);
            #[unroll]
            for other in 0..units {
                sums += weights[other] * Gates::new(shared[half + other]);
                score += attention[other] * shared[half + other];
            }
            // Scores lie within ±1, so the softmax needs no maximum.
            score = tanh(score);
            let weight = select(frame > 0 && frame <= task.step_count, f32::exp(score), 0.0);
            total += weight;
            weighted_sum += weight * state;

            let (input, forget) = (sigmoid(sums.extract(0_usize)), sigmoid(sums.extract(1_usize)));
            let (candidate, output) = (tanh(sums.extract(2_usize)), sigmoid(sums.extract(3_usize)));
            if is_training {
                let index = row * task.frame_count + frame;
                work[task.states + index * (units + 1) + unit] = state;
                work[task.cells + index * units + unit] = cell;
                store_gates(
                    work,
                    task.gates + index * 4 * units + unit,
                    units,
                    pack_gates(input, forget, candidate, output),
                );
                if unit == 0 {
                    work[task.states + index * (units + 1) + units] = value;
                    work[task.scores + index] = score;
                }
            }
            cell = forget * cell + input * candidate;
            state = output * tanh(cell);
        }
    }
    work[task.output + row * units + unit] = weighted_sum / total;
    if is_training {
        work[task.gradient + row * units + unit] = 1.0;
        if unit == 0 {
            work[task.totals + row] = total;
        }
    }
}

/// Loads this thread's values of the chunk at `first_index`.
#[cube]
fn load_chunk(
    task: &Lstm,
    work: &[f32],
    values: &mut Array<f32>,
    first_index: usize,
    #[comptime] units: usize,
) {
    let unit = UNIT_POS as usize;
    #[unroll]
    for offset in 0..comptime!(get_chunk_length(units)) {
        let index = first_index + offset;
        #[unroll]
        for gate in 0..4_usize {
            values[offset * FRAME_LENGTH + gate] =
                work[task.gates + (index * 4 + gate) * units + unit];
        }
        values[offset * FRAME_LENGTH + 4] = work[task.cells + index * units + unit];
        values[offset * FRAME_LENGTH + 5] = work[task.attention + index];
        values[offset * FRAME_LENGTH + 6] = work[task.scores + index];
    }
}

/// Follows the attention's backward pass.
#[cube(launch_unchecked)]
pub(super) fn run_backward(
    tasks: &[u32],
    schedule: &mut [u32],
    start: usize,
    parameters: &[f32],
    work: &mut [f32],
    #[comptime] units: usize,
) {
    let context = read_context(tasks, schedule, start);
    if context.is_idle {
        terminate!();
    }
    let task = read_lstm(tasks, context.fields);
    let (unit, row) = (UNIT_POS as usize, context.workgroup);
    let chunk_length = comptime!(get_chunk_length(units));
    let mut weights = Array::<Gates>::new(units);
    #[unroll]
    for other in 0..units {
        weights[other] =
            load_gates(parameters, task.weight + other * (units + 1) + unit, units * (units + 1));
    }
    let attention_weight = parameters[task.attention_weight + unit];
    let output_gradient = work[task.gradient + row * units + unit];
    let mut shared = Shared::<[Gates]>::new_slice(2 * units);
    let (mut state_gradient, mut cell_gradient) = (f32::new(0.0_f32), f32::new(0.0_f32));

    let row_start = row * task.frame_count;
    let mut prefetched = Array::<f32>::new(chunk_length * FRAME_LENGTH);
    load_chunk(&task, &*work, &mut prefetched, row_start + task.frame_count - chunk_length, units);
    for completed in range_stepped(0, task.frame_count, chunk_length) {
        let first = task.frame_count - chunk_length - completed;
        let mut values = Array::<f32>::new(chunk_length * FRAME_LENGTH);
        #[unroll]
        for index in 0..chunk_length * FRAME_LENGTH {
            values[index] = prefetched[index];
        }
        load_chunk(
            &task,
            &*work,
            &mut prefetched,
            row_start + usize::max(first, chunk_length) - chunk_length,
            units,
        );
        #[unroll]
        for reversed in 0..chunk_length {
            let offset = chunk_length - 1 - reversed;
            let base = offset * FRAME_LENGTH;
            let (input, forget, candidate, output) =
                (values[base], values[base + 1], values[base + 2], values[base + 3]);
            let previous_cell = values[base + 4];
            let cell_tanh = tanh(forget * previous_cell + input * candidate);
            cell_gradient += state_gradient * (output * (1.0 - cell_tanh * cell_tanh));
            let gradients = pack_gates(
                cell_gradient * (candidate * input * (1.0 - input)),
                cell_gradient * (previous_cell * forget * (1.0 - forget)),
                cell_gradient * (input * (1.0 - candidate * candidate)),
                state_gradient * (cell_tanh * output * (1.0 - output)),
            );
            let half = (first + offset) % 2 * units;
            shared[half + unit] = gradients;
            sync_cube();
            store_gates(
                work,
                task.gates + (row_start + first + offset) * 4 * units + unit,
                units,
                gradients,
            );
            let mut sums = Gates::new(0.0_f32);
            #[unroll]
            for other in 0..units {
                sums += weights[other] * shared[half + other];
            }
            state_gradient = sums.vector_sum()
                + (values[base + 5] * output_gradient + values[base + 6] * attention_weight);
            cell_gradient *= forget;
        }
    }
}
