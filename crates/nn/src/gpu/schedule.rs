//! The layout of the schedule buffer, which holds everything that differs between steps.
//!
//! The buffer starts with a step counter for each launch. Each fit then has a sequence of steps for
//! training and one for inference: the step count, the words in a step, and the steps. A step is
//! the fields below, followed by its samples.

use crate::ops::correct_adam_bias;
use crate::training::trainer::Step;

/// More than any network's launches in training and inference together.
pub(super) const COUNTER_COUNT: usize = 64;
pub(super) const HEADER_LENGTH: usize = 2;

pub(super) const RANDOM_KEY: usize = 0;
/// The learning rate, as the bits of an `f32`, like the next two.
pub(super) const LEARNING_RATE: usize = 1;
pub(super) const ADAM_RATE: usize = 2;
pub(super) const ADAM_EPSILON: usize = 3;
pub(super) const SAMPLES: usize = 4;

/// The words in a sequence of `step_count` steps.
pub(super) fn get_sequence_length(step_count: usize, batch_size: usize) -> usize {
    HEADER_LENGTH + step_count * (SAMPLES + batch_size)
}

/// The sequence of `steps`, which follow `completed_count` earlier ones.
pub(super) fn encode_training(steps: &[Step], completed_count: usize) -> Vec<u32> {
    let batch_size = steps.first().map_or(0, |step| step.samples.len());
    let mut words = vec![steps.len() as u32, (SAMPLES + batch_size) as u32];
    for (time, step) in (completed_count + 1..).zip(steps) {
        let (adam_rate, epsilon) = correct_adam_bias(step.learning_rate, time);
        words.push(step.random_key);
        words.extend([step.learning_rate as f32, adam_rate, epsilon].map(f32::to_bits));
        words.extend(step.samples.iter().map(|&sample| sample as u32));
    }
    words
}

/// The sequence that applies a network to `samples`. Sample 0 pads the last batch.
pub(super) fn encode_inference(samples: &[usize], batch_size: usize) -> Vec<u32> {
    let step_count = samples.len().div_ceil(batch_size);
    let mut words = vec![step_count as u32, (SAMPLES + batch_size) as u32];
    for batch in samples.chunks(batch_size) {
        words.extend([0; SAMPLES]);
        words.extend(batch.iter().map(|&sample| sample as u32));
    }
    words.resize(get_sequence_length(step_count, batch_size), 0);
    words
}
