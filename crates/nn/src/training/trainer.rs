//! The interface between the training loop and the device that executes its steps.

use ribolearn_core::{Labels, Progress, Storage};

use super::optimizer::Rule;
use crate::Error;
use crate::inputs::Inputs;

/// What stays the same throughout a fit.
pub(crate) struct Problem<'a, S: Storage> {
    pub inputs: &'a Inputs<'a, S>,
    /// With labels the loss is cross-entropy. Without, it is the mean squared error of the outputs
    /// against the prepared row.
    pub labels: Option<&'a Labels>,
    pub label_smoothing: f32,
    pub rule: Rule,
    pub batch_size: usize,
    pub steps_per_epoch: usize,
    pub validation_rows: &'a [usize],
}

/// Everything that differs between two steps.
pub(crate) struct Step {
    /// The batch, numbered as in [`Inputs::locate_sample`].
    pub samples: Vec<usize>,
    /// Seeds the dropout mask and the input noise.
    pub random_key: u32,
    pub learning_rate: f64,
}

pub(crate) struct EpochResult {
    /// The mean over the steps. It is not finite if training diverged.
    pub loss: f32,
    /// The outputs for the validation rows after the last step, in row-major order.
    pub validation_outputs: Vec<f32>,
}

/// Holds a network of type `N` and its optimizer's state on one device.
pub(crate) trait Trainer<N> {
    fn run_epoch(&mut self, steps: &[Step], progress: &dyn Progress) -> Result<EpochResult, Error>;

    /// Marks the current weights as those to return.
    fn save_checkpoint(&mut self) -> Result<(), Error>;

    /// The last checkpoint, or the current weights if there is none.
    fn into_network(self: Box<Self>) -> Result<N, Error>;
}
