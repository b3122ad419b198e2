//! A fitted logistic regression: applying it, storing it and loading it.

use std::ops::Range;

use ndarray::Array2;
use ribolearn_core::{FeatureMatrix, Names, Predict, Probabilities, Storage, Tensors};

use super::Logistic;
use crate::{Error, softmax::probabilities, stored, tensors::require_empty, values::Values};

const WEIGHTS: &str = "weights";
const INTERCEPTS: &str = "intercepts";

/// A fitted [`Logistic`].
///
/// # Stored form
///
/// Each tensor is a [list](crate#stored-numbers) of `f64`.
///
/// | Tensor | Holds |
/// |---|---|
/// | `weights` | The weight of each feature, margin after margin |
/// | `intercepts` | The intercept of each margin |
///
/// Two classes have one margin, the log odds of the second. More have one each.
#[derive(Clone, Debug, PartialEq)]
pub struct FittedLogistic {
    pub(super) schema: Names,
    pub(super) classes: Names,
    /// Margin after margin.
    pub(super) weights: Vec<f64>,
    pub(super) intercepts: Vec<f64>,
}

/// The classes that are fitted against the rest.
pub(super) fn classes_with_a_margin(classes: usize) -> Range<usize> {
    usize::from(classes == 2)..classes
}

impl FittedLogistic {
    /// What a unit of each feature adds to the log odds of the last class.
    pub fn weights(&self) -> &[f64] {
        &self.weights[self.weights.len() - self.schema.len()..]
    }

    /// The log odds of the last class when every feature is zero.
    pub fn intercept(&self) -> f64 {
        self.intercepts[self.intercepts.len() - 1]
    }

    /// The number of weights and intercepts, of all classes.
    pub fn parameter_count(&self) -> usize {
        self.weights.len() + self.intercepts.len()
    }

    /// A copy of every fitted number, in the [stored form](Self#stored-form).
    pub fn tensors(&self) -> Tensors {
        let mut tensors = Tensors::new();
        stored::put(&mut tensors, WEIGHTS, self.weights.iter().copied());
        stored::put(&mut tensors, INTERCEPTS, self.intercepts.iter().copied());
        tensors
    }

    /// Rebuilds a model from the settings it was fitted with and its [`tensors`](Self::tensors).
    pub fn from_tensors(
        settings: &Logistic,
        schema: Names,
        classes: Names,
        mut tensors: Tensors,
    ) -> Result<Self, Error> {
        settings.validate()?;
        if classes.len() < 2 {
            return Err(Error::TooFewClasses { found: classes.len() });
        }
        let margins = classes_with_a_margin(classes.len()).len();
        let mut take = |name, count| stored::take(&mut tensors, name, Some(count), f64::is_finite);
        let weights = take(WEIGHTS, margins * schema.len())?;
        let intercepts = take(INTERCEPTS, margins)?;
        require_empty(&tensors)?;
        Ok(Self { schema, classes, weights, intercepts })
    }
}

impl<S: Storage> Predict<FeatureMatrix<S>> for FittedLogistic {
    type Error = Error;

    fn predict(&self, input: &FeatureMatrix<S>) -> Result<Probabilities, Error> {
        let rows = Values::new(input, &self.schema)?;
        let mut margins = Array2::zeros((input.ids().len(), self.intercepts.len()));
        for ((features, values), margins) in rows.rows().zip(margins.rows_mut()) {
            for (index, margin) in margins.into_iter().enumerate() {
                let weights = &self.weights[index * self.schema.len()..];
                let terms = features.iter().zip(values);
                let terms = terms.map(|(&feature, &value)| weights[feature] * f64::from(value));
                *margin = self.intercepts[index] + terms.sum::<f64>();
            }
        }
        if self.classes.len() > 2 {
            // The logarithm of each class's probability against the rest.
            margins.mapv_inplace(|margin: f64| margin.min(0.0) - (-margin.abs()).exp().ln_1p());
        }
        probabilities(input.ids(), &self.classes, margins.view())
    }
}
