//! A fitted classifier of any kind: applying it, storing it and loading it.

use half::f16;
use ribolearn_core::{Augmented, FeatureMatrix, Names, Predict, Probabilities, Storage, Tensors};

use super::{Classifier, Fitted};
use crate::Error;

/// Any fitted [`Classifier`].
pub struct FittedClassifier {
    settings: Classifier,
    classes: Names,
    fitted: Fitted,
}

impl FittedClassifier {
    pub(super) fn new(settings: &Classifier, classes: &Names, fitted: Fitted) -> Self {
        Self { settings: settings.clone(), classes: classes.clone(), fitted }
    }

    /// What was fitted. After a grid search, that is the winner.
    pub fn settings(&self) -> &Classifier {
        &self.settings
    }

    pub(crate) fn classes(&self) -> &Names {
        &self.classes
    }

    pub(crate) fn tensors(&self) -> Tensors {
        self.fitted.tensors()
    }

    pub(crate) fn from_tensors(
        settings: &Classifier,
        schema: &Names,
        classes: &Names,
        tensors: Tensors,
    ) -> Result<Self, Error> {
        let fitted = Fitted::load(settings, schema.clone(), classes.clone(), tensors)?;
        Ok(Self::new(settings, classes, fitted))
    }

    pub(crate) fn parameter_count(&self) -> usize {
        match &self.fitted {
            Fitted::Cnn(network) => network.parameter_count(),
            Fitted::CnnLstm(network) => network.parameter_count(),
            Fitted::Logistic(model) => model.parameter_count(),
            Fitted::Svm(_) | Fitted::Neighbours(_) => {
                self.tensors().values().map(|tensor| tensor.len()).sum()
            }
            // These store each number as a row of bytes.
            Fitted::Boosting(_)
            | Fitted::Forest(_)
            | Fitted::NaiveBayes(_)
            | Fitted::BayesNet(_) => self.tensors().values().map(|tensor| tensor.shape()[0]).sum(),
        }
    }

    /// Rounds a network's weights. The others hold indices and thresholds, and stay as they are.
    pub(crate) fn in_half_precision(self, schema: &Names) -> Result<Self, Error> {
        if !matches!(self.fitted, Fitted::Cnn(_) | Fitted::CnnLstm(_)) {
            return Ok(self);
        }
        Self::from_tensors(&self.settings, schema, &self.classes, rounded_to_half(self.tensors()))
    }
}

/// `tensors` with values that a model file can store in half precision.
pub(crate) fn rounded_to_half(mut tensors: Tensors) -> Tensors {
    for tensor in tensors.values_mut() {
        tensor.mapv_inplace(|value| f16::from_f32(value).to_f32());
    }
    tensors
}

impl<S: Storage> Predict<FeatureMatrix<S>> for FittedClassifier {
    type Error = Error;

    fn predict(&self, features: &FeatureMatrix<S>) -> Result<Probabilities, Error> {
        self.fitted.predict(features)
    }
}

impl<S: Storage> Predict<Augmented<FeatureMatrix<S>>> for FittedClassifier {
    type Error = Error;

    fn predict(&self, features: &Augmented<FeatureMatrix<S>>) -> Result<Probabilities, Error> {
        self.fitted.predict(&features.original)
    }
}
