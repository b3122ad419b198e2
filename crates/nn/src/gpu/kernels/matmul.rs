//! Tiled matrix products, for dense layers and for the gradients of all weights.
//!
//! A workgroup is a square of threads, and each thread computes `M × N` elements that are [`SIDE`]
//! apart, so that neighbouring threads access neighbouring addresses. A long sum is split into
//! parts, which run in parallel and are added by a later kernel.

use burn_cubecl::cubecl::{self, prelude::*};

use super::math::{apply_chain_rule, divide_ceil};
use super::task::{define_fields, read_context};
use super::update::{read_update, update_parameters};

/// The threads along a side of a workgroup, and the depth of a tile.
pub const SIDE: usize = 16;
/// The padding avoids bank conflicts when a tile is stored along its depth.
const PITCH: usize = SIDE + 1;

/// What the operands are, and what becomes of the product.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Epilogue {
    /// Inputs times weights, stored as parts.
    ForwardParts,
    /// Gradients times weights, multiplied into the derivatives of the previous layer.
    InputGradient,
    /// Gradients times inputs, stored as parts.
    GradientParts,
    /// Gradients times inputs, applied as the `Update` that follows the task's fields.
    Update { is_adam: bool },
}

define_fields! {
    /// A matrix. Index `i` along the product's side starts at `i / run_length × stride` plus
    /// `i % run_length`, which unfolds the windows of a convolution.
    Operand, read_operand {
        offset,
        stride,
        run_length,
        depth_stride,
        batch_stride,
        /// Elements at this index and past it are 1, which gives the gradient of a bias.
        stored_count,
    }
}

define_fields! {
    /// Precedes the left and the right [`Operand`]. Each batch is summed in its own parts.
    Product, read_product {
        row_count,
        column_count,
        depth,
        part_depth,
        output,
        is_pooled,
    }
}

/// What one thread loads of each tile of an operand.
#[derive(CubeType)]
struct Loader {
    /// The thread's position in the tile.
    depth: usize,
    lane: usize,
    depth_stride: usize,
    offsets: Array<usize>,
    is_stored: Array<bool>,
}

#[cube]
fn create_loader(
    operand: &Operand,
    batch: usize,
    first: usize,
    #[comptime] count: usize,
) -> Loader {
    let (fast, slow) = (UNIT_POS as usize % SIDE, UNIT_POS as usize / SIDE);
    let is_along_depth = operand.depth_stride == 1;
    let lane = select(is_along_depth, slow, fast);
    let mut offsets = Array::<usize>::new(count);
    let mut is_stored = Array::<bool>::new(count);
    #[unroll]
    for element in 0..count {
        let index = first + lane + element * SIDE;
        let offset = index / operand.run_length * operand.stride + index % operand.run_length;
        is_stored[element] = index < operand.stored_count;
        offsets[element] = operand.offset
            + batch * operand.batch_stride
            + select(index < operand.stored_count, offset, 0);
    }
    let depth = select(is_along_depth, fast, slow);
    Loader { depth, lane, depth_stride: operand.depth_stride, offsets, is_stored }
}

/// The thread's elements of the tile at `tile_start`. Those at or past `end` are 0.
#[cube]
fn load_elements<N: Size>(
    loader: &Loader,
    buffer: &[f32],
    tile_start: usize,
    end: usize,
) -> Vector<f32, N> {
    let depth = tile_start + loader.depth;
    let mut elements = Vector::<f32, N>::new(0.0_f32);
    if depth < end {
        #[unroll]
        for element in 0..N::value() {
            let value = buffer[loader.offsets[element] + depth * loader.depth_stride];
            elements.insert(element, select(loader.is_stored[element], value, 1.0));
        }
    }
    elements
}

#[cube(launch_unchecked)]
pub(super) fn multiply_tiles<M: Size, N: Size>(
    tasks: &[u32],
    schedule: &mut [u32],
    start: usize,
    parameters: &mut [f32],
    means: &mut [f32],
    squares: &mut [f32],
    work: &mut [f32],
    #[comptime] epilogue: Epilogue,
) {
    let context = read_context(tasks, schedule, start);
    if context.is_idle {
        terminate!();
    }
    let (height, width) = (M::value(), N::value());
    let task = read_product(tasks, context.fields);
    let operands = context.fields + comptime!(Product::LENGTH);
    let row_tiles = divide_ceil(task.row_count, height * SIDE);
    let column_tiles = divide_ceil(task.column_count, width * SIDE);
    let first_row = context.workgroup % row_tiles * height * SIDE;
    let first_column = context.workgroup / row_tiles % column_tiles * width * SIDE;
    let part = context.workgroup / (row_tiles * column_tiles);
    let batch_parts = divide_ceil(task.depth, task.part_depth);
    let (batch, begin) = (part / batch_parts, part % batch_parts * task.part_depth);
    let end = usize::min(begin + task.part_depth, task.depth);
    let left = create_loader(&read_operand(tasks, operands), batch, first_row, height);
    let right = read_operand(tasks, operands + comptime!(Operand::LENGTH));
    let right = create_loader(&right, batch, first_column, width);
    let reads_weights =
        comptime!(matches!(epilogue, Epilogue::ForwardParts | Epilogue::InputGradient));

    let (thread_row, thread_column) = (UNIT_POS as usize / SIDE, UNIT_POS as usize % SIDE);
    let mut left_tile = Shared::<[Vector<f32, M>]>::new_slice(SIDE * PITCH);
    let mut right_tile = Shared::<[Vector<f32, N>]>::new_slice(SIDE * PITCH);
    let mut sums = Array::<Vector<f32, N>>::new(height);
    #[unroll]
    for row in 0..height {
        sums[row] = Vector::<f32, N>::new(0.0_f32);
    }
    // Each iteration loads the next tile before it multiplies the one in shared memory.
    for tile_start in range_stepped(begin, end + SIDE, SIDE) {
        let next_left = load_elements::<M>(&left, &*work, tile_start, end);
        let next_right = if reads_weights {
            load_elements::<N>(&right, &*parameters, tile_start, end)
        } else {
            load_elements::<N>(&right, &*work, tile_start, end)
        };
        if tile_start > begin {
            #[unroll]
            for depth in 0..SIDE {
                let lefts = left_tile[depth * PITCH + thread_row];
                let rights = right_tile[depth * PITCH + thread_column];
                #[unroll]
                for row in 0..height {
                    sums[row] += Vector::<f32, N>::new(lefts.extract(row)) * rights;
                }
            }
        }
        sync_cube();
        left_tile[left.depth * PITCH + left.lane] = next_left;
        right_tile[right.depth * PITCH + right.lane] = next_right;
        sync_cube();
    }

    let column = first_column + thread_column;
    #[unroll]
    for offset in 0..height {
        let row = first_row + thread_row + offset * SIDE;
        let mut values = Array::<f32>::new(width);
        #[unroll]
        for element in 0..width {
            values[element] = sums[offset].extract(element);
        }
        if row < task.row_count {
            if comptime!(matches!(epilogue, Epilogue::Update { .. })) {
                let update = read_update(tasks, operands + comptime!(2 * Operand::LENGTH));
                let is_adam = comptime!(epilogue == Epilogue::Update { is_adam: true });
                update_parameters(
                    &update,
                    &*schedule,
                    context.step,
                    parameters,
                    means,
                    squares,
                    &values,
                    row,
                    column,
                    SIDE,
                    width,
                    is_adam,
                );
            } else {
                #[unroll]
                for element in 0..width {
                    let index =
                        (part * task.row_count + row) * task.column_count + column + element * SIDE;
                    if column + element * SIDE < task.column_count {
                        if comptime!(epilogue == Epilogue::InputGradient) {
                            apply_chain_rule(
                                work,
                                task.output,
                                index,
                                values[element],
                                task.is_pooled == 1,
                            );
                        } else {
                            work[task.output + index] = values[element];
                        }
                    }
                }
            }
        }
    }
}
