//! One-dimensional convolutions. A thread computes a block of channels at one position of one row.

use burn_cubecl::cubecl::{self, prelude::*};

use super::math::{apply_chain_rule, divide_ceil, get_dropout_factor, tanh};
use super::task::{WORKGROUP_SIZE, define_fields, read_context};
use crate::gpu::schedule::RANDOM_KEY;

/// Wider kernels are looped over.
const MAX_UNROLLED_WIDTH: usize = 8;

define_fields! {
    Convolution, read_convolution {
        weight,
        bias,
        /// `[rows, channel_count, input_length]`.
        input,
        channel_count,
        input_length,
        /// `[rows, kernel_count, output_length]`.
        output,
        kernel_count,
        output_length,
        is_training,
        /// Of this layer's sums before pooling, and of the previous layer's.
        gradient,
        input_gradient,
        dropout_threshold,
        dropout_scale,
        /// The batch size as the CPU pads it, so that both drop the same values.
        dropout_stride,
    }
}

/// The row, the first channel and the position of this thread.
#[cube]
fn locate_thread(
    workgroup: usize,
    channel_count: usize,
    length: usize,
    #[comptime] block: usize,
) -> (usize, usize, usize) {
    let segment_count = divide_ceil(length, WORKGROUP_SIZE);
    let block_count = divide_ceil(channel_count, block);
    let position = workgroup % segment_count * WORKGROUP_SIZE + UNIT_POS as usize;
    let index = workgroup / segment_count;
    (index / block_count, index % block_count * block, position)
}

/// Followed by max-pooling by 2 and tanh if `is_pooled`, and otherwise by ReLU and dropout.
#[cube(launch_unchecked)]
pub(super) fn run_forward(
    tasks: &[u32],
    schedule: &mut [u32],
    start: usize,
    parameters: &[f32],
    work: &mut [f32],
    #[comptime] width: usize,
    #[comptime] block: usize,
    #[comptime] is_pooled: bool,
) {
    let context = read_context(tasks, schedule, start);
    let task = read_convolution(tasks, context.fields);
    let (row, first_kernel, position) =
        locate_thread(context.workgroup, task.kernel_count, task.output_length, block);
    if context.is_idle || position >= task.output_length {
        terminate!();
    }
    let pool = comptime!(1 + usize::from(is_pooled));
    let mut sums = Array::<f32>::new(block * pool);
    #[unroll]
    for index in 0..block * pool {
        sums[index] = 0.0;
    }
    for channel in 0..task.channel_count {
        let input =
            task.input + (row * task.channel_count + channel) * task.input_length + position * pool;
        #[unroll(width <= MAX_UNROLLED_WIDTH)]
        for tap in 0..width {
            #[unroll]
            for offset in 0..block {
                let kernel = usize::min(first_kernel + offset, task.kernel_count - 1);
                let weight =
                    parameters[task.weight + (kernel * task.channel_count + channel) * width + tap];
                #[unroll]
                for shift in 0..pool {
                    sums[offset * pool + shift] += weight * work[input + tap + shift];
                }
            }
        }
    }
    #[unroll]
    for offset in 0..block {
        let kernel = usize::min(first_kernel + offset, task.kernel_count - 1);
        let (bias, column) =
            (parameters[task.bias + kernel], kernel * task.output_length + position);
        let index = row * task.kernel_count * task.output_length + column;
        if first_kernel + offset < task.kernel_count {
            if is_pooled {
                let is_second = sums[2 * offset + 1] > sums[2 * offset];
                let value = tanh(select(is_second, sums[2 * offset + 1], sums[2 * offset]) + bias);
                work[task.output + index] = value;
                if task.is_training == 1 {
                    let derivative = 1.0 - value * value;
                    work[task.gradient + 2 * index] = select(is_second, 0.0, derivative);
                    work[task.gradient + 2 * index + 1] = select(is_second, derivative, 0.0);
                }
            } else {
                let (sum, key) = (sums[offset] + bias, schedule[context.step + RANDOM_KEY]);
                let mask_index = column * task.dropout_stride + row;
                let factor =
                    get_dropout_factor(mask_index, key, task.dropout_threshold, task.dropout_scale);
                let derivative = select(sum <= 0.0, 0.0, factor);
                work[task.output + index] = sum * derivative;
                if task.is_training == 1 {
                    work[task.gradient + index] = derivative;
                }
            }
        }
    }
}

/// The gradient of a pooled layer's input, which is the output of another pooled layer.
#[cube(launch_unchecked)]
pub(super) fn run_backward(
    tasks: &[u32],
    schedule: &mut [u32],
    start: usize,
    parameters: &[f32],
    work: &mut [f32],
    #[comptime] width: usize,
    #[comptime] block: usize,
) {
    let context = read_context(tasks, schedule, start);
    let task = read_convolution(tasks, context.fields);
    let (row, first_channel, position) =
        locate_thread(context.workgroup, task.channel_count, task.input_length, block);
    if context.is_idle || position >= task.input_length {
        terminate!();
    }
    let length = 2 * task.output_length;
    let mut sums = Array::<f32>::new(block);
    #[unroll]
    for offset in 0..block {
        sums[offset] = 0.0;
    }
    for kernel in 0..task.kernel_count {
        let gradients = task.gradient + (row * task.kernel_count + kernel) * length;
        #[unroll(width <= MAX_UNROLLED_WIDTH)]
        for tap in 0..width {
            // A position before the start wraps around, so it is past the end too.
            let source = position - tap;
            let gradient =
                select(source < length, work[gradients + usize::min(source, length - 1)], 0.0);
            #[unroll]
            for offset in 0..block {
                let channel = usize::min(first_channel + offset, task.channel_count - 1);
                sums[offset] += gradient
                    * parameters
                        [task.weight + (kernel * task.channel_count + channel) * width + tap];
            }
        }
    }
    #[unroll]
    for offset in 0..block {
        if first_channel + offset < task.channel_count {
            let index =
                (row * task.channel_count + first_channel + offset) * task.input_length + position;
            apply_chain_rule(work, task.input_gradient, index, sums[offset], true);
        }
    }
}
