//! An evaluation as independent fits, which a caller may reorder, store and resume.

use std::sync::OnceLock;

use ndarray::Array2;
use ribolearn_core::{Labels, Mismatch, Names, Probabilities, Progress, Rows};
use ribolearn_eval::shuffles;
use ribolearn_nn::GpuCounters;
use serde::{Deserialize, Serialize};

use crate::{Error, concurrent::run_concurrently};

/// An evaluation whose fits do not depend on each other, or on the order in which they run.
///
/// What they share, such as folding, is done by the first fit that needs it.
pub trait Trial: Sync {
    /// The number of fits.
    fn fit_count(&self) -> usize;

    /// Does the work that all fits share, if it is not done yet. Call it before running fits
    /// concurrently, or each of them may repeat that work.
    fn prepare(&self, _progress: &dyn Progress) -> Result<(), Error> {
        Ok(())
    }

    /// Makes one fit and scores the rows that it holds out.
    ///
    /// # Panics
    ///
    /// If there is no such fit.
    fn fit(&self, index: usize, progress: &dyn Progress) -> Result<Outcome, Error>;

    /// Makes every fit in turn. If the first one trained a network on a GPU, the others run concurrently, so that
    /// their networks share its launches.
    fn run(&self, progress: &dyn Progress) -> Result<Vec<Outcome>, Error> {
        let (gpu_fit_count, mut outcomes) = (GpuCounters::read().fits, Vec::new());
        for index in 0..self.fit_count() {
            if index > 0 && GpuCounters::read().fits > gpu_fit_count {
                let fit = |index, progress: &dyn Progress| self.fit(index, progress);
                outcomes.extend(run_concurrently(index..self.fit_count(), progress, fit)?);
                break;
            }
            outcomes.push(self.fit(index, progress)?);
        }
        Ok(outcomes)
    }
}

/// What one fit of a [`Trial`] found. Serialising it loses nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// The number of features that were mined or selected, if any were.
    pub features: Option<usize>,
    /// The size and ROC AUC of each subset, if the trial is of a sweep.
    pub curve: Vec<(usize, f64)>,
    classes: Names,
    rows: usize,
    probabilities: Vec<f32>,
}

impl Outcome {
    pub(crate) fn new(predicted: &Probabilities, features: Option<usize>) -> Self {
        Self {
            features,
            curve: Vec::new(),
            classes: predicted.schema().clone(),
            rows: predicted.row_count(),
            probabilities: predicted.values().iter().copied().collect(),
        }
    }

    /// Whether both have the same shape and feature counts, and every probability and ROC AUC
    /// differs by at most `tolerance`.
    pub fn is_close_to(&self, other: &Self, tolerance: f64) -> bool {
        let get_shape = |outcome: &Self| {
            let widths = Vec::from_iter(outcome.curve.iter().map(|subset| subset.0));
            (outcome.features, outcome.rows, outcome.probabilities.len(), widths)
        };
        let get_values = |outcome: &Self| {
            let probabilities = outcome.probabilities.iter().map(|&value| f64::from(value));
            Vec::from_iter(probabilities.chain(outcome.curve.iter().map(|subset| subset.1)))
        };
        let mut pairs = get_values(self).into_iter().zip(get_values(other));
        (get_shape(self), &self.classes) == (get_shape(other), &other.classes)
            && pairs.all(|(value, other)| (value - other).abs() <= tolerance)
    }

    pub(crate) fn of_curve(curve: Vec<(usize, f64)>) -> Self {
        Self { curve, ..Self::default() }
    }

    /// Rows are named by their place among those held out.
    pub(crate) fn probabilities(&self) -> Result<Probabilities, Mismatch> {
        let (rows, classes) = (self.rows, self.classes.len());
        let found = self.probabilities.len();
        Mismatch::require_count("probabilities", rows.saturating_mul(classes), found)?;
        let values = Array2::from_shape_fn((rows, classes), |(row, class)| {
            self.probabilities[row * classes + class]
        });
        let ids = (0..rows).map(|row| row.to_string()).collect();
        Probabilities::new(ids, self.classes.clone(), values)
    }

    /// Those of each of `outcomes`, of which there must be one for each fit of `trial`.
    pub(crate) fn all_probabilities(
        outcomes: &[Self],
        trial: &impl Trial,
    ) -> Result<Vec<Probabilities>, Mismatch> {
        Mismatch::require_count("fits", trial.fit_count(), outcomes.len())?;
        outcomes.iter().map(Self::probabilities).collect()
    }
}

/// The shuffle of `labels` that has this number, or else the labels themselves.
pub(crate) fn shuffle(labels: &Labels, number: Option<usize>, seed: u64) -> Labels {
    let shuffled = number.and_then(|number| shuffles(labels, seed).nth(number));
    shuffled.unwrap_or_else(|| labels.clone())
}

/// The value in `cell`, which `make` supplies the first time.
pub(crate) fn once<T>(
    cell: &OnceLock<T>,
    make: impl FnOnce() -> Result<T, Error>,
) -> Result<&T, Error> {
    match cell.get() {
        Some(value) => Ok(value),
        None => make().map(|value| cell.get_or_init(|| value)),
    }
}
