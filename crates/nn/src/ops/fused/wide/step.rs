//! The backward pass and Adam's step, in one pass over the dense weights.

use burn::optim::GradientsParams;
use fearless_simd::Level;
use rayon::prelude::*;

use super::maps::Maps;
use crate::backend;
use crate::ops::fused::Ops;
use crate::ops::fused::adam::Adam;
use crate::ops::fused::graph::{dims, primitive};
use crate::ops::fused::matrix::Matrix;
use crate::ops::fused::vectors::Aligned;
use crate::ops::padded;
use crate::storage::CpuTensor;
use crate::weights::{Layer, Wide};

/// The positions in one round of products and Adam.
const BLOCK: usize = 32;

/// What the dense weights' training carries from step to step.
#[derive(Default)]
pub(in crate::ops::fused) struct Descent {
    /// What the last backward pass left: its maps, and the gradient of the output.
    pub(super) pending: Option<(Maps, CpuTensor)>,
    time: usize,
    /// For each block of weights, Adam's mean gradients and then its mean squares.
    moments: Option<Aligned>,
    /// The weights of the last snapshot, whose memory is reused once a better one replaces it.
    snapshot: Option<CpuTensor>,
}

/// Moves the dense weights, and adds the convolution's gradients to `gradients`.
pub(in crate::ops::fused) fn descend(
    ops: &Ops,
    rate: f64,
    Wide { convolution, dense }: Wide,
    gradients: &mut GradientsParams,
) -> Wide {
    let descent = &mut *ops.descent();
    let (maps, gradient) = descent.pending.take().expect("a backward pass comes before a step");
    descent.time += 1;
    let step = Step::new(ops.level, Adam::new(rate, descent.time).flushing(), maps, &gradient);
    let dense = dense.map(|weights| {
        let mut tensor = descent.unshared(primitive(weights));
        let weights = tensor.storage_mut();
        let moments = descent.moments.get_or_insert_with(|| Aligned::zeros(2 * weights.len()));
        let size = step.maps.positions * step.outputs;
        let kernels =
            weights.par_chunks_mut(size).zip(moments.par_chunks_mut(2 * size)).enumerate();
        let sums = kernels.map(|(kernel, (weights, moments))| step.take(kernel, weights, moments));
        register(&convolution, sums.collect(), gradients);
        tensor.into_tensor().autodiff().require_grad()
    });
    Wide { convolution, dense }
}

impl Descent {
    /// `weights`, or a copy if a snapshot shares them. A fresh copy would fault in every page.
    fn unshared(&mut self, weights: CpuTensor) -> CpuTensor {
        if weights.is_unique() {
            return weights;
        }
        let Some(mut spare) = self.snapshot.replace(weights.clone()) else { return weights };
        spare.storage_mut().copy_from_slice(weights.storage());
        spare
    }
}

/// Each of `sums` has the gradient of a kernel's weights and then of its bias.
fn register(layer: &Layer<3>, mut sums: Vec<Vec<f32>>, gradients: &mut GradientsParams) {
    let of_bias = sums.iter_mut().filter_map(Vec::pop).collect();
    gradients.register(layer.bias.id, backend::tensor(of_bias, layer.bias.dims()));
    gradients.register(layer.weight.id, backend::tensor(sums.concat(), layer.weight.dims()));
}

/// What every kernel's task reads.
struct Step {
    level: Level,
    adam: Adam,
    maps: Maps,
    outputs: usize,
    /// The output's gradient as `[rows, padded outputs]`, and as `[outputs, rows]`.
    by_row: Aligned,
    by_output: Aligned,
}

impl Step {
    fn new(level: Level, adam: Adam, maps: Maps, gradient: &CpuTensor) -> Self {
        let ([height, outputs], values) = (dims(gradient), gradient.storage());
        let at = |row, output| {
            if row < height && output < outputs { values[row * outputs + output] } else { 0.0 }
        };
        let by_row = Aligned::from_fn([maps.rows, padded(outputs)], at);
        let by_output = Aligned::from_fn([outputs, maps.rows], |output, row| at(row, output));
        Self { level, adam, maps, outputs, by_row, by_output }
    }

    /// Moves the weights that read one kernel's map, and returns that kernel's own gradient.
    fn take(&self, kernel: usize, mut weights: &mut [f32], mut moments: &mut [f32]) -> Vec<f32> {
        let Self { level, ref maps, outputs, .. } = *self;
        let (rows, stride) = (maps.rows, padded(outputs));
        let [mut block, mut of_block, mut of_weights] =
            [rows, rows, stride].map(|columns| Aligned::zeros(BLOCK * columns));
        let mut sums = vec![0.0; maps.width + 1];
        for position in (0..maps.positions).step_by(BLOCK) {
            let count = BLOCK.min(maps.positions - position);
            let (block, of_block) = (&mut block[..count * rows], &mut of_block[..count * rows]);
            let size = count * outputs;
            let (own_weights, own_moments);
            (own_weights, weights) = weights.split_at_mut(size);
            (own_moments, moments) = moments.split_at_mut(2 * size);
            let next = size.min(weights.len());

            maps.write(kernel, position, block);
            let left = Matrix::new(own_weights, outputs).fetching(&moments[..2 * next]);
            left.times(level, &self.by_output, of_block);
            maps.carry_back(position, block, of_block, &mut sums);

            let left = Matrix::new(block, rows).fetching(&weights[..next]);
            left.times(level, &self.by_row, &mut of_weights);
            if stride != outputs {
                for row in 1..count {
                    of_weights.copy_within(row * stride..row * stride + outputs, row * outputs);
                }
            }
            let (mean, square) = own_moments.split_at_mut(size);
            self.adam.apply(own_weights, mean, square, &of_weights);
        }
        sums
    }
}
