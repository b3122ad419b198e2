//! Task tables, and how a workgroup finds its task and its step.
//!
//! A launch's table is [`TABLE_HEADER_LENGTH`] words, and then tasks of equal length. A task is the
//! offset of its fit's steps in the schedule, its number of workgroups, and its fields.

use burn_cubecl::cubecl::{self, prelude::*};

use crate::gpu::schedule::HEADER_LENGTH;

/// The largest that WebGPU guarantees.
pub const WORKGROUP_SIZE: usize = 256;

/// The launch's step counter, the next launch's, what to add to that, and the length of a task.
pub const TABLE_HEADER_LENGTH: usize = 4;

/// Defines a struct of words, with `encode` for the host and the named reader for the device.
macro_rules! define_fields {
    ($(#[$meta:meta])* $name:ident, $read:ident { $($(#[$field_meta:meta])* $field:ident,)+ }) => {
        $(#[$meta])*
        #[derive(CubeType, Clone, Copy, Default)]
        pub struct $name {
            $($(#[$field_meta])* pub $field: usize,)+
        }

        impl $name {
            pub const LENGTH: usize = [$(stringify!($field)),+].len();

            pub fn encode(self) -> Vec<u32> {
                <[usize; Self::LENGTH]>::map([$(self.$field),+], |field| field as u32).into()
            }
        }

        #[cube]
        pub fn $read(tasks: &[u32], start: usize) -> $name {
            let mut index = start;
            $(
                index += 1;
                let $field = tasks[index - 1] as usize;
            )+
            $name { $($field),+ }
        }
    };
}
pub(super) use define_fields;

/// `value` as a field. [`decode_float`] restores it.
pub fn encode_float(value: f32) -> usize {
    value.to_bits() as usize
}

#[cube]
pub fn decode_float(field: usize) -> f32 {
    f32::reinterpret(field as u32)
}

#[derive(CubeType)]
pub struct Context {
    /// The whole workgroup exits if its task needs fewer workgroups, or if its fit has no more steps.
    pub is_idle: bool,
    /// The workgroup's index within its task.
    pub workgroup: usize,
    /// The offset of the task's fields.
    pub fields: usize,
    /// The step's index within its sequence, and its offset in the schedule.
    pub step_index: usize,
    pub step: usize,
}

/// Also passes the step counter on. Each launch writes the next one's, so none reads what it writes.
#[cube]
pub fn read_context(tasks: &[u32], schedule: &mut [u32], start: usize) -> Context {
    let step_index = schedule[tasks[start] as usize];
    if CUBE_POS == 0 && UNIT_POS == 0 {
        schedule[tasks[start + 1] as usize] = step_index + tasks[start + 2];
    }
    let task = start + TABLE_HEADER_LENGTH + (CUBE_POS_Z * tasks[start + 3]) as usize;
    let (sequence, workgroup) = (tasks[task] as usize, CUBE_POS_Y * CUBE_COUNT_X + CUBE_POS_X);
    Context {
        is_idle: step_index >= schedule[sequence] || workgroup >= tasks[task + 1],
        workgroup: workgroup as usize,
        fields: task + 2,
        step_index: step_index as usize,
        step: sequence + HEADER_LENGTH + (step_index * schedule[sequence + 1]) as usize,
    }
}
