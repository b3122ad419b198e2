//! The loop itself.

use rand::RngExt;
use ribolearn_core::{Labels, Progress, Rng, Rows, Split, Storage};

use super::batches::Batches;
use super::cpu::CpuTrainer;
use super::plan::Plan;
use super::stopping::EarlyStopping;
use super::trainer::{EpochResult, Problem, Step, Trainer};
use crate::Error;
use crate::inputs::Inputs;
use crate::loss::compute_cross_entropy;
use crate::network::Network;

/// The loss of fewer rows is too noisy to stop on.
const MIN_VALIDATION_ROWS: usize = 50;

/// What a network learns to give for a row.
#[derive(Clone, Copy)]
pub(crate) enum Target<'a> {
    /// Its class, by cross-entropy.
    Classes(&'a Labels),
    /// The same, on these rows alone, which may repeat. No row is held out.
    Drawn(&'a Labels, &'a [usize]),
    /// The row itself, by mean squared error. No row is held out.
    Input,
}

impl Plan {
    /// Fits `network`, and returns it as it was after its best epoch.
    pub(crate) fn run<N: Network, S: Storage>(
        &self,
        network: N,
        inputs: &Inputs<S>,
        target: Target,
        rng: &mut Rng,
        progress: &dyn Progress,
    ) -> Result<N, Error> {
        let (labels, split) = match target {
            Target::Classes(labels) => (Some(labels), self.inner_split(labels, rng)),
            Target::Drawn(labels, _) => (Some(labels), Split::new(0, |_| false)),
            Target::Input => (None, Split::new(inputs.matrix.row_count(), |_| false)),
        };
        let trained = if let Target::Drawn(_, rows) = target { rows } else { split.train() };
        let batches = Batches::new(trained, &self.batch_sizes);
        let problem = &Problem {
            inputs,
            labels,
            label_smoothing: self.label_smoothing,
            rule: self.rule,
            batch_size: batches.size,
            steps_per_epoch: batches.steps_per_epoch(),
            validation_rows: split.test(),
        };
        #[cfg(feature = "wgpu")]
        {
            // Early stopping cannot end a fit sooner than this.
            let min_epoch_count =
                if split.test().is_empty() { usize::MAX } else { self.patience.saturating_add(1) };
            if let Some(trainer) =
                crate::gpu::create_trainer(&network, problem, self.epochs.min(min_epoch_count))?
            {
                // Fits on a GPU wait for each other, so they must not call rayon, which could start
                // one inside another.
                return self.run_epochs(Box::new(trainer), problem, batches, rng, progress);
            }
        }
        // Within the pool, a step shares its many small tasks without a wake-up.
        rayon::scope(|_| {
            let trainer = Box::new(CpuTrainer::new(network, problem));
            self.run_epochs(trainer, problem, batches, rng, progress)
        })
    }

    fn run_epochs<N, S: Storage>(
        &self,
        mut trainer: Box<dyn Trainer<N> + '_>,
        problem: &Problem<S>,
        mut batches: Batches,
        rng: &mut Rng,
        progress: &dyn Progress,
    ) -> Result<N, Error> {
        let (step_count, inputs) = (problem.steps_per_epoch, problem.inputs);
        let mut schedule = self.schedule;
        let mut stopping = EarlyStopping::new(self.patience);

        progress.start("training", self.epochs * step_count);
        for epoch in 1..=self.epochs {
            let check_finite =
                |loss: f32| loss.is_finite().then_some(loss).ok_or(Error::Diverged { epoch });
            let steps = ((epoch - 1) * step_count..epoch * step_count).map(|step| Step {
                samples: batches
                    .draw(rng)
                    .iter()
                    .map(|&row| inputs.draw_sample(row, rng))
                    .collect(),
                random_key: rng.random(),
                learning_rate: self.learning_rate * schedule.share(step, self.epochs * step_count),
            });
            let EpochResult { loss, validation_outputs } =
                trainer.run_epoch(&Vec::from_iter(steps), progress)?;

            let summary = format!("epoch {epoch}: loss {:.4}", check_finite(loss)?);
            let (Some(labels), rows @ [_, ..]) = (problem.labels, problem.validation_rows) else {
                progress.note(&summary);
                continue;
            };
            let (loss, accuracy) = self.score_outputs(validation_outputs, &labels.select(rows));
            progress.note(&format!("{summary}, validation loss {loss:.4}, accuracy {accuracy:.3}"));
            if stopping.record_loss(check_finite(loss)?) {
                trainer.save_checkpoint()?;
            }
            if stopping.should_stop() {
                break;
            }
            schedule.end_epoch(stopping.epochs_since_best);
        }
        trainer.into_network()
    }

    fn inner_split(&self, labels: &Labels, rng: &mut Rng) -> Split {
        let split = Split::stratified(labels, self.validation_fraction, rng);
        if split.test().len() >= MIN_VALIDATION_ROWS {
            split
        } else {
            Split::new(labels.row_count(), |_| false)
        }
    }

    /// The mean loss and the accuracy of `logits`, which has a row for each of `labels`.
    fn score_outputs(&self, mut logits: Vec<f32>, labels: &Labels) -> (f32, f32) {
        let (mut loss, mut correct_count) = (0.0, 0);
        for (row, &class) in logits.chunks_exact_mut(labels.classes().len()).zip(labels.codes()) {
            correct_count += usize::from(row.iter().all(|&other| other <= row[class]));
            loss += compute_cross_entropy(row, class, self.label_smoothing);
        }
        let row_count = labels.row_count() as f32;
        (loss / row_count, correct_count as f32 / row_count)
    }
}
