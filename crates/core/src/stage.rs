//! The verbs that every stage shares.

use std::collections::BTreeMap;

use ndarray::ArrayD;

use crate::{Context, DenseMatrix, Labels};

/// Settings that become a fitted stage. A fit is handed the training rows and nothing else.
pub trait Fit<Input> {
    /// What fitting makes.
    type Fitted;
    /// Why fitting can fail.
    type Error;

    /// Learns from `input`, whose rows have the classes in `labels`.
    fn fit(
        &self,
        input: &Input,
        labels: &Labels,
        context: Context,
    ) -> Result<Self::Fitted, Self::Error>;
}

/// A stage that turns each row into another form, independently of the other rows.
pub trait Transform<Input> {
    /// The new form, with the same rows in the same order.
    type Output;
    /// Why it can fail.
    type Error;

    /// Transforms every row.
    fn transform(&self, input: &Input) -> Result<Self::Output, Self::Error>;
}

/// A fitted classifier.
pub trait Predict<Input> {
    /// Why it can fail.
    type Error;

    /// The probability of each class for each row.
    fn predict(&self, input: &Input) -> Result<Probabilities, Self::Error>;
}

/// A matrix whose schema is the class names and whose rows sum to 1.
pub type Probabilities = DenseMatrix;

/// A fitted stage's numbers by name, as a model file stores them.
pub type Tensors = BTreeMap<String, ArrayD<f32>>;
