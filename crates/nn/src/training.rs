//! The one training loop, and its settings.

mod batches;
pub(crate) mod cpu;
pub(crate) mod optimizer;
mod plan;
mod plateau;
mod run;
mod schedule;
mod stopping;
pub(crate) mod trainer;

use serde::{Deserialize, Serialize};

use optimizer::Rule;
use plan::Plan;
pub use plateau::PlateauTraining;
pub(crate) use run::Target;
use schedule::Schedule;

use crate::Error;

/// Batches shrink for small data sets, but not below this.
const MIN_ROWS: usize = 8;

/// The update rule of a [`Training`], with its learning-rate schedule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Optimizer {
    /// AdamW. Its rate for a layer whose units have `n` inputs is the learning rate over `√n`, so
    /// one value suits networks of any size. The rate rises for the first tenth of the planned
    /// steps and then falls linearly to zero.
    #[default]
    Adamw,
    /// Stochastic gradient descent without momentum, at a constant rate for every layer.
    Sgd,
}

/// How a [`Cnn`](crate::Cnn) is fitted: on the cross-entropy of mini-batches, with early stopping.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Training {
    /// The update rule.
    pub optimizer: Optimizer,
    /// The most passes over the rows. An epoch has at least 32 steps, so it passes over a small
    /// data set more than once.
    pub epochs: usize,
    /// The most rows in a step. A small data set gets smaller batches, down to 8 rows.
    pub batch_size: usize,
    /// The peak learning rate, which the [`Optimizer`] may scale.
    pub learning_rate: f64,
    /// Each step multiplies the weights of dense layers by 1 − this × the current `learning_rate`.
    pub weight_decay: f64,
    /// The share of each target that is spread evenly over all classes.
    pub label_smoothing: f32,
    /// The share of each class that is held out to choose the epoch. If that gives fewer than 50
    /// rows, every row is trained on and the last epoch is kept.
    pub validation_fraction: f64,
    /// Training stops after this many epochs without a new lowest validation loss.
    pub patience: usize,
}

impl Default for Training {
    fn default() -> Self {
        Self {
            optimizer: Optimizer::Adamw,
            epochs: 8,
            batch_size: 128,
            learning_rate: 0.04,
            weight_decay: 0.1,
            label_smoothing: 0.05,
            validation_fraction: 0.05,
            patience: 4,
        }
    }
}

impl Training {
    /// Fails if a setting is out of range.
    pub fn validate(&self) -> Result<(), Error> {
        self.plan().validate()
    }

    pub(crate) fn plan(&self) -> Plan {
        let is_adam = self.optimizer == Optimizer::Adamw;
        Plan {
            epochs: self.epochs,
            batch_sizes: MIN_ROWS.min(self.batch_size)..=self.batch_size,
            learning_rate: self.learning_rate,
            schedule: if is_adam { Schedule::Triangle } else { Schedule::Constant },
            rule: Rule { is_adam, is_scaled: is_adam, weight_decay: self.weight_decay },
            label_smoothing: self.label_smoothing,
            validation_fraction: self.validation_fraction,
            patience: self.patience,
        }
    }
}
