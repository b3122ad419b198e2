//! The optimizer's step, applied as each gradient is completed.

use burn_cubecl::cubecl::{self, prelude::*};

use super::task::{WORKGROUP_SIZE, decode_float, define_fields, read_context};
use crate::gpu::schedule::{ADAM_EPSILON, ADAM_RATE, LEARNING_RATE};
use crate::ops::{BETA_1, BETA_2};

/// The gradients that one workgroup of [`reduce_and_update`] completes.
pub const REDUCED_COUNT: usize = 16;
const LANE_COUNT: usize = WORKGROUP_SIZE / REDUCED_COUNT;

define_fields! {
    /// A layer's parameters as a matrix: the weights, and then the bias as a last column, if any.
    Update, read_update {
        row_count,
        column_count,
        weight,
        weight_column_count,
        bias,
        /// What the learning rate is multiplied by.
        weight_rate,
        bias_rate,
        weight_decay,
    }
}

define_fields! {
    /// Precedes an [`Update`] whose gradient is the sum of `part_count` matrices.
    Reduction, read_reduction {
        parts,
        part_count,
    }
}

/// Updates the parameters in `row` at `first_column` and then every `column_step` columns. All are
/// loaded before any is stored, so that the loads overlap.
#[cube]
pub(super) fn update_parameters(
    task: &Update,
    schedule: &[u32],
    step: usize,
    parameters: &mut [f32],
    means: &mut [f32],
    squares: &mut [f32],
    gradients: &Array<f32>,
    row: usize,
    first_column: usize,
    #[comptime] column_step: usize,
    #[comptime] count: usize,
    #[comptime] is_adam: bool,
) {
    let learning_rate = f32::reinterpret(schedule[step + LEARNING_RATE]);
    let adam_rate = f32::reinterpret(schedule[step + ADAM_RATE]);
    let epsilon = f32::reinterpret(schedule[step + ADAM_EPSILON]);
    let mut indices = Array::<usize>::new(count);
    let mut values = Array::<f32>::new(3 * count);
    #[unroll]
    for offset in 0..count {
        let column = usize::min(first_column + offset * column_step, task.column_count - 1);
        let (is_weight, gradient) = (column < task.weight_column_count, gradients[offset]);
        let index = select(
            is_weight,
            task.weight + row * task.weight_column_count + column,
            task.bias + row,
        );
        let decay = select(is_weight, decode_float(task.weight_decay), 0.0);
        let decayed = parameters[index] * (1.0 - learning_rate * decay);
        let scale = decode_float(select(is_weight, task.weight_rate, task.bias_rate));
        indices[offset] = index;
        if is_adam {
            let mean = BETA_1 * means[index] + comptime!(1.0 - BETA_1) * gradient;
            let square = BETA_2 * squares[index] + comptime!(1.0 - BETA_2) * gradient * gradient;
            values[3 * offset] = decayed - scale * adam_rate * mean / (f32::sqrt(square) + epsilon);
            values[3 * offset + 1] = mean;
            values[3 * offset + 2] = square;
        } else {
            values[3 * offset] = decayed - scale * learning_rate * gradient;
        }
    }
    #[unroll]
    for offset in 0..count {
        if first_column + offset * column_step < task.column_count {
            parameters[indices[offset]] = values[3 * offset];
            if is_adam {
                means[indices[offset]] = values[3 * offset + 1];
                squares[indices[offset]] = values[3 * offset + 2];
            }
        }
    }
}

#[cube(launch_unchecked)]
pub(super) fn reduce_and_update(
    tasks: &[u32],
    schedule: &mut [u32],
    start: usize,
    parameters: &mut [f32],
    means: &mut [f32],
    squares: &mut [f32],
    work: &[f32],
    #[comptime] is_adam: bool,
) {
    let context = read_context(tasks, schedule, start);
    if context.is_idle {
        terminate!();
    }
    let reduction = read_reduction(tasks, context.fields);
    let task = read_update(tasks, context.fields + comptime!(Reduction::LENGTH));
    let (thread, size) = (UNIT_POS as usize, task.row_count * task.column_count);
    let index = context.workgroup * REDUCED_COUNT + thread % REDUCED_COUNT;
    let mut sum = 0.0_f32;
    for part in range_stepped(thread / REDUCED_COUNT, reduction.part_count, LANE_COUNT) {
        sum += work[reduction.parts + part * size + usize::min(index, size - 1)];
    }
    let mut shared = Shared::<[f32]>::new_slice(WORKGROUP_SIZE);
    shared[thread] = sum;
    sync_cube();
    if thread < REDUCED_COUNT && index < size {
        let mut gradients = Array::<f32>::new(1_usize);
        #[unroll]
        for lane in 1..LANE_COUNT {
            sum += shared[lane * REDUCED_COUNT + thread];
        }
        gradients[0] = sum;
        let (row, column) = (index / task.column_count, index % task.column_count);
        update_parameters(
            &task,
            &*schedule,
            context.step,
            parameters,
            means,
            squares,
            &gradients,
            row,
            column,
            1_usize,
            1_usize,
            is_adam,
        );
    }
}
