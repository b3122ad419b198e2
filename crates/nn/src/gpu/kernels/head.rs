//! The dense layers, the loss and the backward pass through them, in one launch.
//!
//! A workgroup takes one row through every layer. A first layer that is too large for that has
//! already been multiplied by `matmul`, and only its parts are added here.

use burn_cubecl::cubecl::{self, prelude::*};

use super::math::{get_dropout_factor, tanh};
use super::task::{WORKGROUP_SIZE, decode_float, define_fields, read_context};
use crate::architecture::Activation;
use crate::gpu::schedule::{RANDOM_KEY, SAMPLES};

/// A matrix-vector product is computed in blocks of this many outputs, each by several lanes.
const BLOCK_SIZE: usize = 128;
const LANE_COUNT: usize = 8;
const SLOT_COUNT: usize = WORKGROUP_SIZE / LANE_COUNT;
const OUTPUTS_PER_THREAD: usize = BLOCK_SIZE / SLOT_COUNT;
const UNROLL_FACTOR: usize = 8;
/// The side of the square in which a workgroup reduces its values.
const SIDE: usize = 16;

const RELU: usize = Activation::Relu as usize;
const TANH: usize = Activation::Tanh as usize;
const SHIFTED_TANH: usize = Activation::ShiftedTanh as usize;

define_fields! {
    /// Precedes `layer_count` of [`HeadLayer`].
    Head, read_head {
        layer_count,
        batch_size,
        is_training,
        /// With classes the loss is cross-entropy. Without, it is the squared error against `batch`.
        has_classes,
        classes,
        label_smoothing,
        batch,
        /// In training, each row's loss summed over the steps. Otherwise every step's outputs.
        results,
    }
}

define_fields! {
    HeadLayer, read_layer {
        weight,
        bias,
        input_count,
        output_count,
        /// `[rows, input_count]`, or `[part_count, rows, output_count]` if `part_count` is not 0.
        input,
        part_count,
        output,
        gradient,
        activation,
        dropout_threshold,
        dropout_scale,
    }
}

/// The sum, or the maximum, of every thread's `value`.
#[cube]
fn reduce_values(shared: &mut Shared<[f32]>, value: f32, #[comptime] is_maximum: bool) -> f32 {
    let thread = UNIT_POS as usize;
    let mut result = value;
    #[unroll]
    for level in 0..2_usize {
        shared[thread] = result;
        sync_cube();
        let (first, stride) = (select(level == 0, thread % SIDE, 0), select(level == 0, SIDE, 1));
        result = shared[first];
        #[unroll]
        for index in 1..SIDE {
            let other = shared[first + index * stride];
            result = if is_maximum { f32::max(result, other) } else { result + other };
        }
        sync_cube();
    }
    result
}

/// Element `first + UNIT_POS` of the layer's weights, or their transpose, times `work[vector..]`.
/// Only the first [`BLOCK_SIZE`] threads get a result.
#[cube]
fn multiply_block(
    layer: &HeadLayer,
    parameters: &[f32],
    work: &[f32],
    shared: &mut Shared<[f32]>,
    vector: usize,
    first: usize,
    #[comptime] is_transposed: bool,
) -> f32 {
    // Neighbouring threads read neighbouring weights either way.
    let thread = UNIT_POS as usize;
    let lane = if is_transposed { thread / SLOT_COUNT } else { thread % LANE_COUNT };
    let slot = if is_transposed { thread % SLOT_COUNT } else { thread / LANE_COUNT };
    let count = if is_transposed { layer.input_count } else { layer.output_count };
    let depth = if is_transposed { layer.output_count } else { layer.input_count };
    let mut sums = Array::<f32>::new(OUTPUTS_PER_THREAD);
    #[unroll]
    for element in 0..OUTPUTS_PER_THREAD {
        sums[element] = 0.0;
    }
    for base in range_stepped(lane, depth, LANE_COUNT * UNROLL_FACTOR) {
        #[unroll]
        for offset in 0..UNROLL_FACTOR {
            let inner = usize::min(base + offset * LANE_COUNT, depth - 1);
            let value = select(base + offset * LANE_COUNT < depth, work[vector + inner], 0.0);
            #[unroll]
            for element in 0..OUTPUTS_PER_THREAD {
                let outer = usize::min(first + slot + element * SLOT_COUNT, count - 1);
                let index =
                    if is_transposed { inner * count + outer } else { outer * depth + inner };
                sums[element] += value * parameters[layer.weight + index];
            }
        }
    }
    #[unroll]
    for element in 0..OUTPUTS_PER_THREAD {
        shared[(slot + element * SLOT_COUNT) * (LANE_COUNT + 1) + lane] = sums[element];
    }
    sync_cube();
    let mut sum = 0.0_f32;
    #[unroll]
    for other in 0..LANE_COUNT {
        sum += shared[thread % BLOCK_SIZE * (LANE_COUNT + 1) + other];
    }
    sync_cube();
    sum
}

/// Stores the activation of `sum` at `index`, and in training its derivative.
#[cube]
fn store_output(
    layer: &HeadLayer,
    work: &mut [f32],
    index: usize,
    sum: f32,
    key: u32,
    is_training: bool,
) {
    let (mut value, mut derivative) = (sum, f32::new(1.0_f32));
    if layer.activation == RELU {
        derivative = select(sum <= 0.0, 0.0, 1.0);
        value = sum * derivative;
    } else if layer.activation == TANH || layer.activation == SHIFTED_TANH {
        value = tanh(sum);
        derivative = 1.0 - value * value;
        value += select(layer.activation == TANH, 0.0, 1.0);
    }
    let factor = get_dropout_factor(index, key, layer.dropout_threshold, layer.dropout_scale);
    work[layer.output + index] = value * factor;
    if is_training {
        work[layer.gradient + index] = derivative * factor;
    }
}

/// The loss of `row`. Stores its gradient, divided by the batch size, as that of `layer`.
#[cube]
fn compute_loss(
    task: &Head,
    layer: &HeadLayer,
    data: &[u32],
    work: &mut [f32],
    shared: &mut Shared<[f32]>,
    row: usize,
    sample: usize,
) -> f32 {
    let (thread, count) = (UNIT_POS as usize, layer.output_count);
    let (outputs, gradients) = (layer.output + row * count, layer.gradient + row * count);
    let (scale, mut loss) = (1.0 / f32::cast_from(task.batch_size), f32::new(0.0_f32));
    if task.has_classes == 1 {
        let (mut maximum, mut total) = (work[outputs], f32::new(0.0_f32));
        for index in range_stepped(thread, count, WORKGROUP_SIZE) {
            maximum = f32::max(maximum, work[outputs + index]);
        }
        maximum = reduce_values(shared, maximum, true);
        for index in range_stepped(thread, count, WORKGROUP_SIZE) {
            total += f32::exp(work[outputs + index] - maximum);
        }
        let log_total = f32::ln(reduce_values(shared, total, false));
        let (class, smoothing) =
            (data[task.classes + sample] as usize, decode_float(task.label_smoothing));
        for index in range_stepped(thread, count, WORKGROUP_SIZE) {
            let target =
                select(index == class, 1.0 - smoothing, 0.0) + smoothing / f32::cast_from(count);
            let log_probability = work[outputs + index] - maximum - log_total;
            loss -= target * log_probability;
            work[gradients + index] = (f32::exp(log_probability) - target) * scale;
        }
    } else {
        for index in range_stepped(thread, count, WORKGROUP_SIZE) {
            let error = work[outputs + index] - work[task.batch + row * count + index];
            loss += error * error / f32::cast_from(count);
            work[gradients + index] = 2.0 * error / f32::cast_from(count) * scale;
        }
    }
    reduce_values(shared, loss, false)
}

#[cube(launch_unchecked)]
pub(super) fn run_head(
    tasks: &[u32],
    schedule: &mut [u32],
    start: usize,
    data: &[u32],
    parameters: &[f32],
    work: &mut [f32],
    results: &mut [f32],
) {
    let context = read_context(tasks, schedule, start);
    if context.is_idle {
        terminate!();
    }
    let task = read_head(tasks, context.fields);
    let (layers, stride) = (context.fields + comptime!(Head::LENGTH), comptime!(HeadLayer::LENGTH));
    let (thread, row) = (UNIT_POS as usize, context.workgroup);
    let (key, is_training) = (schedule[context.step + RANDOM_KEY], task.is_training == 1);
    let mut shared = Shared::<[f32]>::new_slice(BLOCK_SIZE * (LANE_COUNT + 1));

    for index in 0..task.layer_count {
        let layer = read_layer(tasks, layers + index * stride);
        let count = layer.output_count;
        if layer.part_count > 0 {
            for column in range_stepped(thread, count, WORKGROUP_SIZE) {
                let mut sum = parameters[layer.bias + column];
                for part in 0..layer.part_count {
                    sum += work[layer.input + (part * task.batch_size + row) * count + column];
                }
                store_output(&layer, work, row * count + column, sum, key, is_training);
            }
        } else {
            for first in range_stepped(0, count, BLOCK_SIZE) {
                let vector = layer.input + row * layer.input_count;
                let sum =
                    multiply_block(&layer, parameters, &*work, &mut shared, vector, first, false);
                if thread < BLOCK_SIZE && first + thread < count {
                    let sum = sum + parameters[layer.bias + first + thread];
                    store_output(&layer, work, row * count + first + thread, sum, key, is_training);
                }
            }
        }
        sync_storage();
    }

    let last = read_layer(tasks, layers + (task.layer_count - 1) * stride);
    if !is_training {
        let target =
            task.results + (context.step_index * task.batch_size + row) * last.output_count;
        for column in range_stepped(thread, last.output_count, WORKGROUP_SIZE) {
            results[target + column] = work[last.output + row * last.output_count + column];
        }
        terminate!();
    }
    let sample = schedule[context.step + SAMPLES + row] as usize;
    let loss = compute_loss(&task, &last, data, work, &mut shared, row, sample);
    if thread == 0 {
        results[task.results + row] =
            loss + select(context.step_index == 0, 0.0, results[task.results + row]);
    }

    for depth in 1..task.layer_count {
        sync_storage();
        let layer = read_layer(tasks, layers + (task.layer_count - depth) * stride);
        let previous = read_layer(tasks, layers + (task.layer_count - depth - 1) * stride);
        for first in range_stepped(0, layer.input_count, BLOCK_SIZE) {
            let vector = layer.gradient + row * layer.output_count;
            let gradient =
                multiply_block(&layer, parameters, &*work, &mut shared, vector, first, true);
            if thread < BLOCK_SIZE && first + thread < layer.input_count {
                work[previous.gradient + row * layer.input_count + first + thread] *= gradient;
            }
        }
    }
}
