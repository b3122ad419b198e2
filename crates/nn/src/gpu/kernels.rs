//! The CubeCL kernels, and launching them.
//!
//! A kernel's tasks hold offsets into the buffers. In training, a layer's forward pass stores its
//! activation's derivative where its gradient belongs, and the backward pass multiplies that by the
//! gradient of the layer's output. No sum uses atomics, so results do not depend on timing.

// The `cube` macro does not support these methods, or iterators over arrays.
#![allow(clippy::manual_div_ceil, clippy::needless_range_loop, clippy::too_many_arguments)]
#![expect(
    unsafe_code,
    reason = "checked launches add a bound to every loop and index, which stops the unrolling that \
              hides memory latency; `program` allocates every range that a task addresses"
)]

pub(super) mod attention;
pub(super) mod convolution;
mod copy;
pub(super) mod gather;
pub(super) mod head;
pub(super) mod lstm;
mod math;
pub(super) mod matmul;
pub(super) mod task;
pub(super) mod update;

use std::ops::Range;

use burn_cubecl::cubecl::client::Client;
use burn_cubecl::cubecl::prelude::{BufferArg, CubeCount, CubeDim};

use super::adapter::{Adapter, Buffer};
use crate::{DeviceError, GpuCounters};
use matmul::Epilogue;
use task::WORKGROUP_SIZE;

/// WebGPU allows 65,535 workgroups along an axis.
const MAX_GRID_WIDTH: usize = 1 << 15;

/// A kernel, with the constants that its shader is compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kernel {
    Gather,
    /// Each thread computes `block` channels.
    Convolution {
        width: usize,
        block: usize,
        is_pooled: bool,
    },
    ConvolutionBackward {
        width: usize,
        block: usize,
    },
    Lstm {
        units: usize,
        is_training: bool,
    },
    AttentionBackward {
        units: usize,
    },
    LstmBackward {
        units: usize,
    },
    /// Each thread computes `block[0] × block[1]` elements.
    Matmul {
        block: [usize; 2],
        epilogue: Epilogue,
    },
    Head,
    ReduceUpdate {
        is_adam: bool,
    },
}

/// The buffers that kernels address.
pub(super) struct Buffers {
    pub tasks: Buffer,
    pub schedule: Buffer,
    pub data: Buffer,
    pub parameters: Buffer,
    /// Adam's moments, in the layout of `parameters`.
    pub means: Buffer,
    pub squares: Buffer,
    /// Activations, gradients and partial sums.
    pub work: Buffer,
    /// Losses and outputs, which the host reads.
    pub results: Buffer,
}

fn bind_buffer(buffer: &Buffer) -> BufferArg {
    // SAFETY: `length` is the number of words that were allocated.
    unsafe { BufferArg::from_raw_parts(buffer.handle.clone(), buffer.length) }
}

fn get_grid(workgroup_count: usize, task_count: usize) -> CubeCount {
    let height = workgroup_count.div_ceil(MAX_GRID_WIDTH).max(1);
    CubeCount::Static(workgroup_count.div_ceil(height) as u32, height as u32, task_count as u32)
}

/// Sets `range` of `target` to that of `source`, or to zero from `source_end` on.
pub(super) fn copy_words(
    adapter: &Adapter,
    source: &Buffer,
    source_end: usize,
    target: &Buffer,
    range: Range<usize>,
) -> Result<(), DeviceError> {
    adapter.run_task(|| {
        let grid = get_grid(range.len().div_ceil(WORKGROUP_SIZE), 1);
        let threads = CubeDim::new_1d(WORKGROUP_SIZE as u32);
        let ([source, target], Range { start, end }) = ([source, target].map(bind_buffer), range);
        copy::copy_range::launch(
            &adapter.client,
            grid,
            threads,
            source,
            source_end,
            target,
            start,
            end,
        );
        GpuCounters::update(|counters| counters.launches += 1);
        Ok(())
    })
}

impl Kernel {
    /// Launches the `task_count` tasks of the table at `start`, each with up to `workgroup_count`
    /// workgroups.
    pub fn launch(
        self,
        client: &Client,
        buffers: &Buffers,
        start: usize,
        workgroup_count: usize,
        task_count: usize,
    ) {
        let threads = match self {
            Self::Lstm { units, .. } | Self::LstmBackward { units } => units,
            _ => WORKGROUP_SIZE,
        };
        let (grid, threads) =
            (get_grid(workgroup_count, task_count), CubeDim::new_1d(threads as u32));
        macro_rules! launch {
            ($($kernel:ident)::+ $(<$($size:ident),+>)?, [$($buffer:ident),+] $(, $constant:expr)*) => {
                // SAFETY: The tasks come from `program`, and address only ranges that it allocated.
                unsafe {
                    $($kernel)::+::launch_unchecked(
                        client, grid, threads, $($($size,)+)?
                        bind_buffer(&buffers.tasks), bind_buffer(&buffers.schedule), start,
                        $(bind_buffer(&buffers.$buffer)),+ $(, $constant)*
                    )
                }
            };
        }
        match self {
            Self::Gather => launch!(gather::gather_batch, [data, work]),
            Self::Convolution { width, block, is_pooled } => {
                launch!(convolution::run_forward, [parameters, work], width, block, is_pooled);
            }
            Self::ConvolutionBackward { width, block } => {
                launch!(convolution::run_backward, [parameters, work], width, block);
            }
            Self::Lstm { units, is_training } => {
                launch!(lstm::run_forward, [parameters, work], units, is_training);
            }
            Self::AttentionBackward { units } => launch!(attention::run_backward, [work], units),
            Self::LstmBackward { units } => launch!(lstm::run_backward, [parameters, work], units),
            Self::Matmul { block: [rows, columns], epilogue } => launch!(
                matmul::multiply_tiles<rows, columns>,
                [parameters, means, squares, work],
                epilogue
            ),
            Self::Head => launch!(head::run_head, [data, parameters, work, results]),
            Self::ReduceUpdate { is_adam } => {
                launch!(update::reduce_and_update, [parameters, means, squares, work], is_adam);
            }
        }
    }
}
