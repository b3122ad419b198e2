//! Training steps on the CPU, through burn's automatic differentiation.

use burn::optim::{GradientsParams, ModuleOptimizer};
use ribolearn_core::{Progress, Storage};

use super::trainer::{EpochResult, Problem, Step, Trainer};
use crate::architecture::Extractor;
use crate::forward::run_forward;
use crate::inference::run_cpu_inference;
use crate::loss::{compute_cross_entropy, compute_squared_error};
use crate::network::Network;
use crate::ops::{Operations, add_noise, backpropagate, operations};
use crate::weights::has_finite_weights;
use crate::{Error, backend};

const HAS_NETWORK: &str = "each step returns the network";

pub(crate) struct CpuTrainer<'a, N, S: Storage> {
    problem: &'a Problem<'a, S>,
    /// `None` only during an update, which needs the sole reference to modify it in place.
    network: Option<N>,
    checkpoint: Option<N>,
    optimizer: ModuleOptimizer,
    pub ops: Box<dyn Operations>,
}

impl<'a, N: Network, S: Storage> CpuTrainer<'a, N, S> {
    pub fn new(network: N, problem: &'a Problem<'a, S>) -> Self {
        let (network, optimizer) = (Some(network.train()), ModuleOptimizer::from(problem.rule));
        Self { problem, network, checkpoint: None, optimizer, ops: operations() }
    }

    fn get_network(&self) -> &N {
        self.network.as_ref().expect(HAS_NETWORK)
    }

    /// Returns the batch's mean loss.
    fn run_step(&mut self, step: &Step) -> Result<f32, Error> {
        let Problem { inputs, labels, label_smoothing, batch_size, .. } = *self.problem;
        let architecture = self.get_network().get_architecture();
        let mut batch = inputs.gather_rows(&step.samples, batch_size)?;
        if let Extractor::Identity { noise } = architecture.extractor
            && noise > 0.0
        {
            add_noise(&mut batch, noise, step.random_key);
        }
        let batch = backend::tensor(batch, [batch_size, inputs.matrix.schema().len()]);
        let key = Some(step.random_key);
        let outputs = run_forward(&architecture, batch.clone().autodiff(), &*self.ops, key);

        let (batch, width) = (backend::primitive(batch), architecture.get_output_count());
        let (mut gradient, mut loss) = (backend::values(outputs.clone()), 0.0);
        for (index, row) in gradient.chunks_exact_mut(width).enumerate() {
            loss += match labels {
                Some(labels) => {
                    let class = labels.codes()[inputs.locate_sample(step.samples[index]).1];
                    compute_cross_entropy(row, class, label_smoothing)
                }
                None => compute_squared_error(row, &batch.storage()[index * width..][..width]),
            };
        }
        gradient.iter_mut().for_each(|value| *value *= 1.0 / batch_size as f32);

        let network = self.network.take().expect(HAS_NETWORK);
        let mut gradients = GradientsParams::from_grads(backpropagate(outputs, gradient), &network);
        let network = network.begin_step(step.learning_rate, &mut gradients, &*self.ops);
        self.network = Some(self.optimizer.step(step.learning_rate, network, gradients));
        Ok(loss / batch_size as f32)
    }
}

impl<N: Network, S: Storage> Trainer<N> for CpuTrainer<'_, N, S> {
    fn run_epoch(&mut self, steps: &[Step], progress: &dyn Progress) -> Result<EpochResult, Error> {
        let mut loss = 0.0;
        for step in steps {
            loss += self.run_step(step)? / steps.len() as f32;
            if !loss.is_finite() {
                break;
            }
            progress.advance(1);
        }
        let network = self.get_network().valid();
        // Pooling can hide a kernel of NaN from the loss.
        let loss = if has_finite_weights(&network) { loss } else { f32::NAN };
        let Problem { inputs, validation_rows, .. } = *self.problem;
        let outputs =
            run_cpu_inference(&network.get_architecture(), inputs, validation_rows, &*self.ops)?;
        Ok(EpochResult { loss, validation_outputs: outputs })
    }

    fn save_checkpoint(&mut self) -> Result<(), Error> {
        self.checkpoint = Some(self.get_network().valid());
        Ok(())
    }

    fn into_network(mut self: Box<Self>) -> Result<N, Error> {
        Ok(self.checkpoint.take().unwrap_or_else(|| self.get_network().valid()))
    }
}
