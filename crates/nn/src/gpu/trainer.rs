//! Training steps on the GPU.

use ribolearn_core::{Progress, Rows, Storage};

use super::adapter::open_adapter;
use super::dataset::pack_dataset;
use super::program::{ParameterTable, TrainingConfig, Workload};
use super::schedule::{encode_inference, encode_training};
use super::scheduler::Membership;
use crate::network::Network;
use crate::training::trainer::{EpochResult, Problem, Step, Trainer};
use crate::weights::are_finite;
use crate::{Error, GpuCounters};

pub(crate) struct GpuTrainer<N> {
    membership: Membership,
    /// The network as it started, whose parameters the trained ones replace.
    network: N,
    parameters: ParameterTable,
    batch_size: usize,
    /// The inference steps that follow each epoch, and the outputs that they give.
    validation_schedule: Vec<u32>,
    validation_length: usize,
    completed_steps: usize,
    completed_epochs: usize,
    has_checkpoint: bool,
}

impl<N: Network> GpuTrainer<N> {
    /// Uploads the data set and the weights.
    pub fn new<S: Storage>(network: &N, problem: &Problem<S>) -> Result<Self, Error> {
        let Problem { inputs, labels, label_smoothing, rule, batch_size, validation_rows, .. } =
            *problem;
        let (adapter, architecture) = (open_adapter()?, &network.get_architecture());
        let samples = 0..inputs.matrix.row_count() * (inputs.variants.len() + 1);
        let (dataset, data) = pack_dataset(inputs, samples, labels, adapter.capacity)?;
        let (has_classes, step_count) = (labels.is_some(), problem.steps_per_epoch);
        let workload = Workload {
            architecture,
            parameters: ParameterTable::new(architecture),
            dataset,
            training: Some(TrainingConfig {
                rule,
                has_classes,
                label_smoothing,
                batch_size,
                step_count,
            }),
            inference_count: validation_rows.len(),
            capacity: adapter.capacity,
        };
        let membership = Membership::join(adapter, &workload, data)?;
        GpuCounters::update(|counters| counters.fits += 1);
        let validation_schedule = match validation_rows {
            [] => Vec::new(),
            rows => encode_inference(rows, membership.inference_batch_size),
        };
        Ok(Self {
            membership,
            network: network.clone(),
            parameters: workload.parameters,
            batch_size,
            validation_schedule,
            validation_length: validation_rows.len() * architecture.get_output_count(),
            completed_steps: 0,
            completed_epochs: 0,
            has_checkpoint: false,
        })
    }
}

impl<N: Network> Trainer<N> for GpuTrainer<N> {
    fn run_epoch(&mut self, steps: &[Step], progress: &dyn Progress) -> Result<EpochResult, Error> {
        let mut schedule = encode_training(steps, self.completed_steps);
        schedule.extend(&self.validation_schedule);
        let results = self.membership.run_schedule(schedule)?;
        self.completed_steps += steps.len();
        self.completed_epochs += 1;
        progress.advance(steps.len());
        let (losses, outputs) = results.split_at(self.batch_size);
        let loss = losses.iter().sum::<f32>() / (losses.len() * steps.len()) as f32;
        Ok(EpochResult { loss, validation_outputs: outputs[..self.validation_length].to_vec() })
    }

    fn save_checkpoint(&mut self) -> Result<(), Error> {
        self.has_checkpoint = true;
        Ok(self.membership.save_checkpoint()?)
    }

    fn into_network(self: Box<Self>) -> Result<N, Error> {
        let values = self.membership.read_weights(self.has_checkpoint)?;
        drop(self.membership);
        // The loss of a step precedes its update, and pooling can hide NaN from it.
        if !are_finite(&values) {
            return Err(Error::Diverged { epoch: self.completed_epochs });
        }
        Ok(self.parameters.load_values(self.network, &values))
    }
}
