//! Choosing the tiles and the parts of matrix products.

use super::launch::{Launch, Task};
use crate::gpu::kernels::Kernel;
use crate::gpu::kernels::matmul::{Epilogue, Operand, Product, SIDE};

/// The most elements that a thread computes along a side of a tile.
const MAX_BLOCK: usize = 4;
/// A sum is split until there are this many workgroups, or its parts would be shorter than this.
const TARGET_WORKGROUP_COUNT: usize = 512;
const MIN_PART_DEPTH: usize = 128;
/// Smaller products get smaller tiles, which keep more of the device busy.
const MIN_LARGE_SIZE: usize = 1 << 18;

pub(super) struct ProductPlan {
    pub product: Product,
    operands: [Operand; 2],
    batch_count: usize,
    pub epilogue_fields: Vec<u32>,
}

/// A row-major matrix of `row_count × depth`.
pub(super) fn view_rows(offset: usize, row_count: usize, depth: usize) -> Operand {
    let (stride, stored_count) = (depth, row_count);
    Operand { offset, stride, run_length: 1, depth_stride: 1, batch_stride: 0, stored_count }
}

/// A row-major matrix of `depth × column_count`.
pub(super) fn view_columns(offset: usize, column_count: usize) -> Operand {
    Operand { depth_stride: column_count, ..view_rows(offset, column_count, 1) }
}

impl ProductPlan {
    /// One batch, summed in one part.
    pub fn new([row_count, column_count, depth]: [usize; 3], operands: [Operand; 2]) -> Self {
        let product =
            Product { row_count, column_count, depth, part_depth: depth, ..Product::default() };
        Self { product, operands, batch_count: 1, epilogue_fields: Vec::new() }
    }

    /// The parts do not depend on `row_count`, so an output does not depend on the batch size.
    pub fn split_depth(&mut self, batch_count: usize) {
        let tile_count = batch_count * self.product.column_count.div_ceil(MAX_BLOCK * SIDE);
        let part_depth = self.product.depth.div_ceil(TARGET_WORKGROUP_COUNT.div_ceil(tile_count));
        self.product.part_depth = part_depth.max(MIN_PART_DEPTH).next_multiple_of(SIDE);
        self.batch_count = batch_count;
    }

    pub fn count_parts(&self) -> usize {
        self.batch_count * self.product.depth.div_ceil(self.product.part_depth)
    }

    /// The smallest block whose tile covers the product, or else the largest.
    pub fn get_block(&self) -> [usize; 2] {
        let sides = [self.product.row_count, self.product.column_count];
        sides.map(|side| side.div_ceil(SIDE).next_power_of_two().min(MAX_BLOCK))
    }
}

/// One launch for all of `plans`.
pub(super) fn plan_launch(plans: &[ProductPlan], epilogue: Epilogue) -> Launch {
    let get_size = |plan: &ProductPlan| plan.product.row_count * plan.product.column_count;
    let largest = plans.iter().max_by_key(|plan| get_size(plan)).expect("there is a product");
    let is_small =
        matches!(epilogue, Epilogue::Update { .. }) && get_size(largest) < MIN_LARGE_SIZE;
    let block = largest.get_block().map(|side| if is_small { side.min(2) } else { side });
    let tasks = plans.iter().map(|plan| {
        let (product, [left, right]) = (plan.product, plan.operands);
        let tile_count = product.row_count.div_ceil(block[0] * SIDE)
            * product.column_count.div_ceil(block[1] * SIDE);
        let fields =
            [product.encode(), left.encode(), right.encode(), plan.epilogue_fields.clone()];
        Task { workgroup_count: tile_count * plan.count_parts(), fields: fields.concat() }
    });
    Launch { kernel: Kernel::Matmul { block, epilogue }, tasks: tasks.collect() }
}
