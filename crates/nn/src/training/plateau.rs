//! Settings for plain Adam at a rate that is cut on a plateau.

use serde::{Deserialize, Serialize};

use super::Plan;
use super::optimizer::Rule;
use super::schedule::Schedule;
use crate::Error;
use crate::error::require;

/// How a [`CnnLstm`](crate::CnnLstm) is fitted: Adam on the cross-entropy of mini-batches, at a
/// rate that is cut when the validation loss stops falling, with early stopping.
///
/// ```
/// use ribolearn_nn::PlateauTraining;
///
/// // Cut the rate after two epochs without progress, and stop after five.
/// let training = PlateauTraining { patience: 5, ..PlateauTraining::default() };
/// assert!(training.validate().is_ok());
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PlateauTraining {
    /// The most passes over the rows. An epoch has at least 32 steps, so it passes over a small
    /// data set more than once.
    pub epochs: usize,
    /// The rows in a step, or all of them if there are fewer.
    pub batch_size: usize,
    /// Adam's rate until the first cut, the same for every layer.
    pub learning_rate: f64,
    /// The rate is cut after this many epochs without a new lowest validation loss. By default
    /// training stops at that point too, so a cut acts only if this is below `patience`.
    pub plateau_patience: usize,
    /// What a cut multiplies the rate by.
    pub plateau_factor: f64,
    /// The share of each class that is held out to choose the epoch. If that gives fewer than 50
    /// rows, every row is trained on and the last epoch is kept.
    pub validation_fraction: f64,
    /// Training stops after this many epochs without a new lowest validation loss.
    pub patience: usize,
}

impl Default for PlateauTraining {
    fn default() -> Self {
        Self {
            epochs: 30,
            batch_size: 32,
            learning_rate: 1e-4,
            plateau_patience: 2,
            plateau_factor: 0.1,
            validation_fraction: 0.1,
            patience: 2,
        }
    }
}

impl PlateauTraining {
    /// Fails if a setting is out of range.
    pub fn validate(&self) -> Result<(), Error> {
        require(self.plateau_patience >= 1, "plateau_patience", "at least 1")?;
        let factor = self.plateau_factor;
        require(factor > 0.0 && factor <= 1.0, "plateau_factor", "above 0 and at most 1")?;
        self.plan().validate()
    }

    pub(crate) fn plan(&self) -> Plan {
        let (factor, patience) = (self.plateau_factor, self.plateau_patience);
        Plan {
            epochs: self.epochs,
            batch_sizes: self.batch_size..=self.batch_size,
            learning_rate: self.learning_rate,
            schedule: Schedule::Plateau { share: 1.0, factor, patience },
            rule: Rule { is_adam: true, is_scaled: false, weight_decay: 0.0 },
            label_smoothing: 0.0,
            validation_fraction: self.validation_fraction,
            patience: self.patience,
        }
    }
}
