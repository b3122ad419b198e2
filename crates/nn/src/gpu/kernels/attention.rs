//! The backward pass of the LSTM's attention, which is parallel over the frames.

use burn_cubecl::cubecl::{self, prelude::*};

use super::lstm::read_lstm;
use super::math::divide_ceil;
use super::task::{WORKGROUP_SIZE, read_context};

/// A thread stores one frame's attention weight, and replaces its score with a gradient.
#[cube(launch_unchecked)]
pub(super) fn run_backward(
    tasks: &[u32],
    schedule: &mut [u32],
    start: usize,
    work: &mut [f32],
    #[comptime] units: usize,
) {
    let context = read_context(tasks, schedule, start);
    let task = read_lstm(tasks, context.fields);
    let segment_count = divide_ceil(task.frame_count, WORKGROUP_SIZE);
    let row = context.workgroup / segment_count;
    let frame = context.workgroup % segment_count * WORKGROUP_SIZE + UNIT_POS as usize;
    if context.is_idle || frame >= task.frame_count {
        terminate!();
    }
    let index = row * task.frame_count + frame;
    let mut gradient = 0.0_f32;
    for unit in 0..units {
        let deviation =
            work[task.states + index * (units + 1) + unit] - work[task.output + row * units + unit];
        gradient += work[task.gradient + row * units + unit] * deviation;
    }
    let score = work[task.scores + index];
    let is_attended = frame > 0 && frame <= task.step_count;
    let weight = select(is_attended, f32::exp(score) / work[task.totals + row], 0.0);
    work[task.attention + index] = weight;
    work[task.scores + index] = weight * gradient * (1.0 - score * score);
}
