//! Training and inference on burn's `wgpu` device, with CubeCL kernels.
//!
//! An architecture is compiled to a [`program`]: a fixed list of launches over preallocated buffers.
//! The data set, the weights, the optimizer's state and the step counter stay on the device, so an
//! epoch is one upload of its batch order, a replay of the program for each step, and one download.
//! A launch runs a table of tasks whose shapes are data, so fits that run at the same time share
//! their launches as a [`group`], and a new shape compiles no new shader.

mod adapter;
mod dataset;
mod group;
mod inference;
mod kernels;
mod program;
mod schedule;
mod scheduler;
#[cfg(test)]
mod tests;
mod trainer;

use ribolearn_core::Storage;

pub(crate) use adapter::open_adapter;
pub(crate) use inference::run_inference;
use trainer::GpuTrainer;

use crate::architecture::{Branches, Extractor};
use crate::network::Network;
use crate::training::trainer::Problem;
use crate::{Device, Error};

/// [`Device::Auto`] keeps a fit with fewer multiplications in its forward passes on the CPU. This
/// many take 16 cores several seconds, which is more than an adapter's start-up.
const MIN_GPU_MULTIPLICATIONS: f64 = 4e11;

/// On the CPU, memory traffic makes a smaller batch cost about as much as one of this size.
const MIN_EFFECTIVE_BATCH_SIZE: usize = 64;

/// The weights of a larger LSTM do not fit a thread's registers, so [`Device::Auto`] uses the CPU.
const MAX_FAST_LSTM_UNITS: usize = 48;

/// A trainer on the GPU, or `None` if a fit of at least `epoch_count` epochs should use the CPU.
pub(crate) fn create_trainer<N: Network, S: Storage>(
    network: &N,
    problem: &Problem<S>,
    epoch_count: usize,
) -> Result<Option<GpuTrainer<N>>, Error> {
    match Device::current() {
        Device::Wgpu => GpuTrainer::new(network, problem).map(Some),
        Device::Auto => {
            let feature_count = problem.inputs.matrix.schema().len();
            let architecture = network.get_architecture();
            let lstm_units = match architecture.extractor {
                Extractor::Branches(Branches { lstm: Some((_, weight)), .. }) => weight.dims()[1],
                _ => 0,
            };
            let per_row = architecture.count_multiplications(feature_count);
            let batch_size = problem.batch_size.max(MIN_EFFECTIVE_BATCH_SIZE);
            let row_count = batch_size * problem.steps_per_epoch * epoch_count;
            let is_faster = per_row as f64 * row_count as f64 >= MIN_GPU_MULTIPLICATIONS
                && lstm_units <= MAX_FAST_LSTM_UNITS
                && open_adapter().is_ok_and(|adapter| adapter.is_discrete());
            match is_faster.then(|| GpuTrainer::new(network, problem)) {
                None | Some(Err(Error::Device(_))) => Ok(None),
                trainer => trainer.transpose(),
            }
        }
        _ => Ok(None),
    }
}
