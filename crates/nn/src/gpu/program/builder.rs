//! Collecting the launches of one step, and allocating its work space.

use burn::module::Param;
use burn::tensor::Tensor;

use super::launch::{Launch, Task};
use super::products::{ProductPlan, plan_launch};
use super::workload::{Regions, TrainingConfig, Workload};
use crate::gpu::kernels::Kernel;
use crate::gpu::kernels::matmul::{Epilogue, Operand};
use crate::gpu::kernels::task::encode_float;
use crate::gpu::kernels::update::{REDUCED_COUNT, Reduction, Update};
use crate::ops::Dropout;

/// A layer's outputs for a batch, as offsets into the work space.
#[derive(Clone, Copy)]
pub(super) struct Activations {
    pub values: usize,
    /// The gradient of the layer's sums, which are twice as many if it `is_pooled`.
    pub gradient: usize,
    pub is_pooled: bool,
    /// The values in a row.
    pub width: usize,
}

/// Each layer adds its forward launches, and in training its backward ones and its gradients.
pub(super) struct Builder<'a> {
    pub workload: &'a Workload<'a>,
    /// `work` advances with each allocation.
    pub offsets: Regions,
    pub training: Option<TrainingConfig>,
    pub batch_size: usize,
    pub forward: Vec<Launch>,
    /// Launched in reverse order, and only in training.
    pub backward: Vec<Launch>,
    /// Gradients that are applied by the workgroup that computes them.
    direct_gradients: Vec<ProductPlan>,
    /// Gradients that are summed in parts, and the tasks that add the parts and apply them.
    split_gradients: Vec<ProductPlan>,
    reductions: Vec<Task>,
}

impl<'a> Builder<'a> {
    pub fn new(
        workload: &'a Workload,
        offsets: Regions,
        training: Option<TrainingConfig>,
        batch_size: usize,
    ) -> Self {
        let (forward, backward, direct_gradients, split_gradients, reductions) = Default::default();
        Self {
            workload,
            offsets,
            training,
            batch_size,
            forward,
            backward,
            direct_gradients,
            split_gradients,
            reductions,
        }
    }

    /// The offset of `length` new words of work space.
    pub fn allocate_words(&mut self, length: usize) -> usize {
        self.offsets.work += length;
        self.offsets.work - length
    }

    /// The same for `width` words a row that only the backward pass reads.
    pub fn allocate_tape(&mut self, width: usize) -> usize {
        self.allocate_words(self.training.map_or(0, |_| self.batch_size * width))
    }

    pub fn allocate_activations(&mut self, width: usize, is_pooled: bool) -> Activations {
        let values = self.allocate_words(self.batch_size * width);
        let gradient = self.allocate_tape(if is_pooled { 2 * width } else { width });
        Activations { values, gradient, is_pooled, width }
    }

    pub fn locate_parameter<const D: usize>(&self, parameter: &Param<Tensor<D>>) -> usize {
        self.offsets.parameters + self.workload.parameters.get_range(parameter.id).start
    }

    /// The threshold and the scale of dropout at `rate`, as fields.
    pub fn encode_dropout(&self, rate: f32) -> (usize, usize) {
        let dropout = self.training.map_or(Dropout::NONE, |_| Dropout::new(rate, 0));
        (dropout.threshold as usize, encode_float(dropout.scale))
    }

    /// In training, updates `weight` and `bias` by the product of `operands`, summed over `depth`
    /// in each of `batch_count` batches. At least one of the two parameters must be given.
    pub fn add_gradient<const D: usize>(
        &mut self,
        weight: Option<&Param<Tensor<D>>>,
        bias: Option<&Param<Tensor<1>>>,
        operands: [Operand; 2],
        [batch_count, depth]: [usize; 2],
    ) {
        let Some(TrainingConfig { rule, .. }) = self.training else { return };
        let shape = weight.map_or([0; D], |weight| weight.dims());
        let row_count = bias.map_or(shape[0], |bias| bias.dims()[0]);
        let weight_column_count = shape[1..].iter().product();
        let update = Update {
            row_count,
            column_count: weight_column_count + usize::from(bias.is_some()),
            weight: weight.map_or(0, |weight| self.locate_parameter(weight)),
            weight_column_count,
            bias: bias.map_or(0, |bias| self.locate_parameter(bias)),
            weight_rate: encode_float(rule.get_rate_divisor(&shape).recip() as f32),
            bias_rate: encode_float(rule.get_rate_divisor(&[row_count]).recip() as f32),
            weight_decay: encode_float(rule.get_weight_decay(&shape) as f32),
        };
        let mut plan = ProductPlan::new([row_count, update.column_count, depth], operands);
        // A dense layer's sum runs over the rows alone, which is short.
        if batch_count == 1 && depth <= self.batch_size {
            plan.epilogue_fields = update.encode();
            return self.direct_gradients.push(plan);
        }
        plan.split_depth(batch_count);
        let (size, part_count) = (row_count * update.column_count, plan.count_parts());
        plan.product.output = self.allocate_words(part_count * size);
        let reduction = Reduction { parts: plan.product.output, part_count };
        let fields = [reduction.encode(), update.encode()].concat();
        self.reductions.push(Task { workgroup_count: size.div_ceil(REDUCED_COUNT), fields });
        self.split_gradients.push(plan);
    }

    /// The launches, and the end of the work space. The weights are updated last, because the
    /// backward pass reads them.
    pub fn finish(mut self) -> (Vec<Launch>, usize) {
        let mut launches = self.forward;
        if let Some(TrainingConfig { rule, .. }) = self.training {
            let is_adam = rule.is_adam;
            launches.extend(self.backward.into_iter().rev());
            self.split_gradients.sort_by_key(ProductPlan::get_block);
            for plans in self.split_gradients.chunk_by(|a, b| a.get_block() == b.get_block()) {
                launches.push(plan_launch(plans, Epilogue::GradientParts));
            }
            launches.push(plan_launch(&self.direct_gradients, Epilogue::Update { is_adam }));
            if !self.reductions.is_empty() {
                launches.push(Launch {
                    kernel: Kernel::ReduceUpdate { is_adam },
                    tasks: self.reductions,
                });
            }
        }
        (launches, self.offsets.work)
    }
}
