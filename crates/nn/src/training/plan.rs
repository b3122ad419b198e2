//! What the loop is told, whichever settings it came from.

use std::ops::RangeInclusive;

use super::optimizer::Rule;
use super::schedule::Schedule;
use crate::Error;
use crate::error::{require, require_share};

/// The course of one fit. [`Training`](super::Training) documents the fields that it shares.
pub(crate) struct Plan {
    pub(super) epochs: usize,
    /// Batches shrink within this range for a small data set.
    pub(super) batch_sizes: RangeInclusive<usize>,
    pub(super) learning_rate: f64,
    pub(super) schedule: Schedule,
    pub(super) rule: Rule,
    pub(super) label_smoothing: f32,
    pub(super) validation_fraction: f64,
    pub(super) patience: usize,
}

impl Plan {
    pub(super) fn validate(&self) -> Result<(), Error> {
        require((1..=100_000).contains(&self.epochs), "epochs", "from 1 to 100000")?;
        require((1..=1024).contains(self.batch_sizes.end()), "batch_size", "from 1 to 1024")?;
        let rate = self.learning_rate;
        require(rate > 0.0 && rate <= 1.0, "learning_rate", "above 0 and at most 1")?;
        require((0.0..=1.0).contains(&self.rule.weight_decay), "weight_decay", "from 0 to 1")?;
        require_share(self.label_smoothing, "label_smoothing")?;
        let fraction = (0.0..=0.5).contains(&self.validation_fraction);
        require(fraction, "validation_fraction", "from 0 to 0.5")?;
        require(self.patience >= 1, "patience", "at least 1")
    }
}
