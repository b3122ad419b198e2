//! A step's samples as a batch: unpacked, centred, reordered and with noise added.

use burn_cubecl::cubecl::{self, prelude::*};

use super::math::{divide_ceil, hash_index};
use super::task::{WORKGROUP_SIZE, decode_float, define_fields, read_context};
use crate::gpu::schedule::{RANDOM_KEY, SAMPLES};

define_fields! {
    /// A workgroup gathers [`WORKGROUP_SIZE`] features of one row.
    Gather, read_gather {
        feature_count,
        /// Offsets into the data, and the layout of a sample.
        samples,
        means,
        order,
        stride,
        is_binary,
        noise_scale,
        output,
    }
}

#[cube(launch_unchecked)]
pub(super) fn gather_batch(
    tasks: &[u32],
    schedule: &mut [u32],
    start: usize,
    data: &[u32],
    work: &mut [f32],
) {
    let context = read_context(tasks, schedule, start);
    let task = read_gather(tasks, context.fields);
    let block_count = divide_ceil(task.feature_count, WORKGROUP_SIZE);
    let row = context.workgroup / block_count;
    let position = context.workgroup % block_count * WORKGROUP_SIZE + UNIT_POS as usize;
    if context.is_idle || position >= task.feature_count {
        terminate!();
    }
    let sample = task.samples + schedule[context.step + SAMPLES + row] as usize * task.stride;
    let column = data[task.order + position] as usize;
    let value = if task.is_binary == 1 {
        f32::cast_from((data[sample + column / 32] >> (column % 32) as u32) & 1)
    } else {
        f32::reinterpret(data[sample + column])
    };
    let index = row * task.feature_count + position;
    let byte = f32::cast_from(hash_index(index, schedule[context.step + RANDOM_KEY]) >> 24);
    let noise = (byte - 127.5) * decode_float(task.noise_scale);
    work[task.output + index] = value - f32::reinterpret(data[task.means + column]) + noise;
}
