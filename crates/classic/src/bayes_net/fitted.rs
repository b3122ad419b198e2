//! A fitted Bayes network: applying it, storing it and loading it.

use ribolearn_core::{FeatureMatrix, Names, Predict, Probabilities, Storage, Tensors};

use super::discretise::{Cuts, MAX_BINS};
use crate::{
    BayesNet, Error,
    posterior::{log_priors, posterior},
    stored::{put, require, take, take_class_sizes, total},
    tensors::require_empty,
    values::Values,
};

/// A feature that was kept.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Variable {
    pub feature: usize,
    pub cuts: Cuts,
    /// The variable that it depends on.
    pub parent: Option<usize>,
    /// The training rows by the parent's bin, then by class, and then by bin.
    pub counts: Vec<u32>,
}

impl Variable {
    /// The log likelihood for each of `counts`.
    fn logs(&self, alpha: f64) -> Vec<f64> {
        let logs = self.counts.chunks(self.cuts.bins()).flat_map(|counts| {
            let whole = total(counts) as f64 + alpha * counts.len() as f64;
            counts.iter().map(move |&count| ((f64::from(count) + alpha) / whole).ln())
        });
        logs.collect()
    }
}

/// A fitted [`BayesNet`].
///
/// # Stored form
///
/// Each tensor is a [list of numbers](crate#stored-numbers). The last two are listed feature after
/// feature.
///
/// | Tensor | Type | Holds |
/// |---|---|---|
/// | `classes.rows` | `u32` | Each class's number of training rows |
/// | `features.column` | `u32` | The columns that were kept |
/// | `features.parent` | `u32` | The place in that list of each one's parent, or its own if it has none |
/// | `features.cuts` | `u32` | Each one's number of cuts, from 1 to 63 |
/// | `cuts` | `f32` | The largest value of each bin but the last, ascending |
/// | `counts` | `u32` | The training rows by the parent's bin if any, then by class, then by bin; without `alpha` |
#[derive(Clone, Debug, PartialEq)]
pub struct FittedBayesNet {
    pub(super) schema: Names,
    pub(super) classes: Names,
    pub(super) alpha: f64,
    pub(super) sizes: Vec<u32>,
    pub(super) variables: Vec<Variable>,
}

impl FittedBayesNet {
    /// A copy of every fitted number, in the [stored form](Self#stored-form).
    pub fn tensors(&self) -> Tensors {
        let (mut tensors, all) = (Tensors::new(), || self.variables.iter());
        let parents = all().enumerate().map(|(place, one)| one.parent.unwrap_or(place) as u32);
        put(&mut tensors, "classes.rows", self.sizes.clone());
        put(&mut tensors, "features.column", all().map(|one| one.feature as u32));
        put(&mut tensors, "features.parent", parents);
        put(&mut tensors, "features.cuts", all().map(|one| one.cuts.0.len() as u32));
        put(&mut tensors, "cuts", all().flat_map(|one| one.cuts.0.clone()));
        put(&mut tensors, "counts", all().flat_map(|one| one.counts.clone()));
        tensors
    }

    /// Rebuilds a network from the settings it was fitted with and its [`tensors`](Self::tensors).
    pub fn from_tensors(
        settings: &BayesNet,
        schema: Names,
        classes: Names,
        mut tensors: Tensors,
    ) -> Result<Self, Error> {
        settings.validate()?;
        let sizes = take_class_sizes(&mut tensors, &classes)?;
        let mut list = |name, count, range: std::ops::Range<usize>| {
            take(&mut tensors, name, count, |value: u32| range.contains(&(value as usize)))
        };
        let features = list("features.column", None, 0..schema.len())?;
        let parents = list("features.parent", Some(features.len()), 0..features.len())?;
        let lengths = list("features.cuts", Some(features.len()), 1..MAX_BINS)?;
        let parent = |place: usize| Some(parents[place] as usize).filter(|&parent| parent != place);
        let bins = |place: usize| lengths[place] as usize + 1;
        let cells = |place| parent(place).map_or(1, bins) * classes.len() * bins(place);
        let count = (0..features.len()).map(cells).fold(0, usize::saturating_add);
        let mut counts = take(&mut tensors, "counts", Some(count), |_: u32| true)?.into_iter();
        let mut cuts =
            take(&mut tensors, "cuts", Some(total(&lengths)), f32::is_finite)?.into_iter();
        let variables = Vec::from_iter((0..features.len()).map(|place| Variable {
            feature: features[place] as usize,
            cuts: Cuts(cuts.by_ref().take(bins(place) - 1).collect()),
            parent: parent(place),
            counts: counts.by_ref().take(cells(place)).collect(),
        }));
        require(variables.iter().all(|variable| variable.cuts.0.is_sorted()), "cuts")?;
        require_empty(&tensors)?;
        Ok(Self { schema, classes, alpha: settings.alpha, sizes, variables })
    }
}

impl<S: Storage> Predict<FeatureMatrix<S>> for FittedBayesNet {
    type Error = Error;

    fn predict(&self, input: &FeatureMatrix<S>) -> Result<Probabilities, Error> {
        let rows = Values::new(input, &self.schema)?;
        let tables = Vec::from_iter(self.variables.iter().map(|one| one.logs(self.alpha)));
        let logs = rows.map_rows(&log_priors(&self.sizes), |_, row, logs| {
            let bin = |variable: &Variable| variable.cuts.bin(row[variable.feature]);
            for (variable, table) in self.variables.iter().zip(&tables) {
                let above = variable.parent.map_or(0, |parent| bin(&self.variables[parent]));
                let bins = variable.cuts.bins();
                let cells = table[above * logs.len() * bins + bin(variable)..].iter().step_by(bins);
                logs.iter_mut().zip(cells).for_each(|(log, cell)| *log += cell);
            }
        });
        posterior(input.ids(), &self.classes, logs)
    }
}
