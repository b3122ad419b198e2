//! Fitted naive Bayes: applying it, storing it and loading it.

use ribolearn_core::{FeatureMatrix, Names, Predict, Probabilities, Storage, Tensors};

use super::{bernoulli::Bernoulli, gaussian::Gaussian};
use crate::{
    Error, NaiveBayes,
    posterior::posterior,
    stored::{put, require, take, take_class_sizes},
    tensors::require_empty,
    values::Values,
};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Likelihood {
    Bernoulli(Bernoulli),
    Gaussian(Gaussian),
}

/// A fitted [`NaiveBayes`].
///
/// # Stored form
///
/// Each tensor is a [list of numbers](crate#stored-numbers). The last two rows are by listed
/// feature and then by class, and a model has one of them.
///
/// | Tensor | Type | Holds |
/// |---|---|---|
/// | `classes.rows` | `u32` | Each class's number of training rows |
/// | `features.column` | `u32` | The columns that were not all zero, or for Bernoulli ever above it, ascending |
/// | `bernoulli.counts` | `u32` | The training rows with a value above zero, without `alpha` |
/// | `gaussian.means`, `gaussian.variances` | `f64` | The means, and the variances with their smoothing |
#[derive(Clone, Debug, PartialEq)]
pub struct FittedNaiveBayes {
    pub(super) schema: Names,
    pub(super) classes: Names,
    pub(super) sizes: Vec<u32>,
    pub(super) features: Vec<usize>,
    pub(super) likelihood: Likelihood,
}

impl FittedNaiveBayes {
    /// A copy of every fitted number, in the [stored form](Self#stored-form).
    pub fn tensors(&self) -> Tensors {
        let mut tensors = Tensors::new();
        put(&mut tensors, "classes.rows", self.sizes.clone());
        put(&mut tensors, "features.column", self.features.iter().map(|&column| column as u32));
        match self.likelihood.clone() {
            Likelihood::Bernoulli(model) => put(&mut tensors, "bernoulli.counts", model.counts),
            Likelihood::Gaussian(model) => {
                put(&mut tensors, "gaussian.means", model.means);
                put(&mut tensors, "gaussian.variances", model.variances);
            }
        }
        tensors
    }

    /// Rebuilds a model from the settings it was fitted with and its [`tensors`](Self::tensors).
    pub fn from_tensors(
        settings: &NaiveBayes,
        schema: Names,
        classes: Names,
        mut tensors: Tensors,
    ) -> Result<Self, Error> {
        settings.validate()?;
        let sizes = take_class_sizes(&mut tensors, &classes)?;
        let features = take(&mut tensors, "features.column", None, |_: u32| true)?;
        let features = Vec::from_iter(features.into_iter().map(|column| column as usize));
        let ascend = features.iter().chain([&schema.len()]).is_sorted_by(|one, next| one < next);
        require(ascend, "features.column")?;
        let count = Some(features.len().saturating_mul(classes.len()));
        let likelihood = if tensors.contains_key("bernoulli.counts") {
            let counts = take(&mut tensors, "bernoulli.counts", count, |_: u32| true)?;
            let fit = counts.iter().zip(sizes.iter().cycle()).all(|(count, size)| count <= size);
            require(fit, "bernoulli.counts")?;
            Likelihood::Bernoulli(Bernoulli { alpha: settings.alpha, counts })
        } else {
            // These bounds hold for any training values, and keep every sum finite.
            let means = take(&mut tensors, "gaussian.means", count, |mean: f64| mean.abs() < 1e39)?;
            let valid = |variance| (1e-200..1e200).contains(&variance);
            let variances = take(&mut tensors, "gaussian.variances", count, valid)?;
            Likelihood::Gaussian(Gaussian { means, variances })
        };
        require_empty(&tensors)?;
        Ok(Self { schema, classes, sizes, features, likelihood })
    }
}

impl<S: Storage> Predict<FeatureMatrix<S>> for FittedNaiveBayes {
    type Error = Error;

    fn predict(&self, input: &FeatureMatrix<S>) -> Result<Probabilities, Error> {
        let rows = Values::new(input, &self.schema)?;
        let mut places = vec![self.features.len(); self.schema.len()];
        self.features.iter().enumerate().for_each(|(place, &column)| places[column] = place);
        let logs = match &self.likelihood {
            Likelihood::Bernoulli(model) => model.logs(&rows, &places, &self.sizes),
            Likelihood::Gaussian(model) => model.logs(&rows, &self.features, &places, &self.sizes),
        };
        posterior(input.ids(), &self.classes, logs)
    }
}
