//! Copying between buffers of the same layout.

use burn_cubecl::cubecl::{self, prelude::*};

#[cube(launch)]
pub(super) fn copy_range(
    source: &[u32],
    source_end: usize,
    target: &mut [u32],
    start: usize,
    end: usize,
) {
    let index = start + CUBE_POS * CUBE_DIM as usize + UNIT_POS as usize;
    if index < end {
        target[index] = select(index < source_end, source[index], 0);
    }
}
