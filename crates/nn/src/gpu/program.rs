//! Compiling an architecture to the launches of one step.

mod builder;
mod dense;
mod extractor;
mod launch;
mod products;
mod workload;

pub(super) use launch::Launch;
pub(super) use workload::{ParameterTable, Regions, TrainingConfig, Workload};

use super::schedule::get_sequence_length;
use builder::Builder;

/// Inference takes batches as large as fit in this many words, up to this many rows.
const INFERENCE_WORDS: usize = 1 << 26;
const MAX_INFERENCE_BATCH_SIZE: usize = 4096;

/// The launches of one kind of step.
#[derive(Default)]
pub(super) struct Phase {
    pub launches: Vec<Launch>,
    /// The offset of its steps in the schedule.
    pub sequence: usize,
    pub step_count: usize,
    pub batch_size: usize,
}

/// A workload's phases: training and then inference. Either may have no launches.
pub(super) struct Program {
    pub phases: [Phase; 2],
    /// The part of each buffer that the launches address.
    pub start: Regions,
    pub end: Regions,
}

impl Program {
    /// Allocates each buffer from its offset in `start`.
    pub fn new(workload: &Workload, start: Regions) -> Self {
        let mut end = start;
        end.parameters += workload.parameters.length;
        end.data += workload.dataset.get_offsets()[2];
        let mut build_phase = |training: Option<TrainingConfig>, step_count, batch_size| {
            // The phases never overlap, so they share their work space.
            let offsets = Regions { schedule: end.schedule, results: end.results, ..start };
            let builder = Builder::new(workload, offsets, training, batch_size);
            let (launches, work_end) = compile_step(builder);
            let output_count = step_count * workload.architecture.get_output_count();
            end.work = end.work.max(work_end);
            end.schedule += get_sequence_length(step_count, batch_size);
            end.results += batch_size * if training.is_some() { 1 } else { output_count };
            Phase { launches, sequence: offsets.schedule, step_count, batch_size }
        };
        let mut phases = <[Phase; 2]>::default();
        if let Some(config) = workload.training {
            phases[0] = build_phase(Some(config), config.step_count, config.batch_size);
        }
        if workload.inference_count > 0 {
            let (_, row_words) = compile_step(Builder::new(workload, Regions::default(), None, 1));
            let limit = INFERENCE_WORDS.min(workload.capacity) / row_words;
            let step_count =
                workload.inference_count.div_ceil(limit.clamp(1, MAX_INFERENCE_BATCH_SIZE));
            phases[1] =
                build_phase(None, step_count, workload.inference_count.div_ceil(step_count));
        }
        if workload.training.is_some_and(|config| config.has_classes) {
            end.data += workload.dataset.sample_count;
        }
        Self { phases, start, end }
    }

    /// Whether both programs launch the same kernels, so that they can share their launches.
    pub fn has_same_kernels(&self, other: &Self) -> bool {
        self.phases.iter().zip(&other.phases).all(|(first, second)| {
            first
                .launches
                .iter()
                .map(Launch::get_signature)
                .eq(second.launches.iter().map(Launch::get_signature))
        })
    }
}

/// The launches of a step, and the end of its work space.
fn compile_step(mut builder: Builder) -> (Vec<Launch>, usize) {
    let batch = extractor::add_gather(&mut builder);
    let layers = extractor::add_extractor(&mut builder, batch);
    dense::add_layers(&mut builder, batch, layers);
    builder.finish()
}
