//! Why a network cannot be built, fitted, loaded or applied.

use ribolearn_core::Mismatch;

use crate::DeviceError;

/// Why a network cannot be built, fitted, loaded or applied.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting is out of range.
    #[error("`{name}` must be {expected}")]
    Setting {
        /// The field.
        name: &'static str,
        /// What it may be.
        expected: &'static str,
    },
    /// The convolutions would leave nothing of a row.
    #[error("the network needs at least {needed} features, found {found}")]
    TooFewFeatures {
        /// The fewest that work.
        needed: usize,
        /// The number given.
        found: usize,
    },
    /// There is nothing to tell apart.
    #[error("the network needs at least 2 classes, found {0}")]
    TooFewClasses(usize),
    /// There is nothing to learn from.
    #[error("the network was given no rows")]
    NoRows,
    /// The network would take too much memory.
    #[error(
        "the network would have {found} {what}, and the limit is {limit}; \
         use fewer features or a smaller {remedy}"
    )]
    TooLarge {
        /// What was counted.
        what: &'static str,
        /// How many there would be.
        found: usize,
        /// The most allowed.
        limit: usize,
        /// The settings that lower the count.
        remedy: &'static str,
    },
    /// The loss or a weight stopped being a number.
    #[error("training diverged in epoch {epoch}; lower `learning_rate` or scale the features")]
    Diverged {
        /// The epoch, from 1.
        epoch: usize,
    },
    /// An input value is NaN or infinite.
    #[error("feature `{feature}` of `{id}` is not a finite number")]
    NonFiniteInput {
        /// The row.
        id: String,
        /// The column.
        feature: String,
    },
    /// A probability came out as NaN.
    #[error("the network overflowed on `{id}`; its features are too large or the model is damaged")]
    NonFiniteOutput {
        /// The row.
        id: String,
    },
    /// A stored tensor is absent.
    #[error("tensor `{0}` is missing")]
    MissingTensor(String),
    /// A stored tensor has no place in the network.
    #[error("tensor `{0}` is not part of this network")]
    UnknownTensor(String),
    /// A stored tensor does not fit the settings, features or classes.
    #[error("tensor `{name}` has shape {found:?}, expected {expected:?}")]
    TensorShape {
        /// The tensor.
        name: String,
        /// The shape needed.
        expected: Vec<usize>,
        /// The shape given.
        found: Vec<usize>,
    },
    /// A stored order repeats or skips a feature.
    #[error("tensor `{0}` does not list every feature once")]
    NotAPermutation(String),
    /// There is nowhere to run the network.
    #[error(transparent)]
    Device(#[from] DeviceError),
    /// The features or labels do not line up.
    #[error(transparent)]
    Mismatch(#[from] Mismatch),
}

/// Fails with [`Error::Setting`] unless `valid`.
pub(crate) fn require(
    valid: bool,
    name: &'static str,
    expected: &'static str,
) -> Result<(), Error> {
    if valid { Ok(()) } else { Err(Error::Setting { name, expected }) }
}

/// Fails unless `share` is at least 0 and below 1.
pub(crate) fn require_share(share: f32, name: &'static str) -> Result<(), Error> {
    require((0.0..1.0).contains(&share), name, "at least 0 and below 1")
}
