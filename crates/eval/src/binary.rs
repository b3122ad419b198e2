//! Evaluation with two classes, of which the later in sorted order is the positive one.

mod bootstrap;
mod comparison;
mod curves;
mod metrics;
mod out_of_fold;
mod prefixes;
mod ranking;

use ribolearn_core::Mismatch;

pub use comparison::{Areas, Comparison};
pub use curves::Curves;
pub use metrics::BinaryMetrics;
pub use out_of_fold::{OutOfFold, RepeatedFolds};
pub use prefixes::MeanRocAuc;
pub use ranking::Ranking;

/// Why two classes cannot be evaluated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BinaryError {
    /// A fold would lack a class, and so have no ROC curve.
    #[error("{folds} folds need at least {folds} samples of each class, but `{class}` has {rows}")]
    SmallClass {
        /// The number of folds asked for.
        folds: usize,
        /// The class.
        class: String,
        /// Its rows.
        rows: usize,
    },
    /// There is nothing to run.
    #[error("cross-validation needs at least 1 repeat")]
    NoRepeats,
    /// There is nothing to rank above or below.
    #[error("a ranking needs both positive and negative samples")]
    OneClass,
    /// A score has no place in an order.
    #[error("the score of sample {} is not a number", .0 + 1)]
    NotANumber(usize),
    /// The rows cannot be divided.
    #[error(transparent)]
    Folds(#[from] crate::Error),
    /// Rows or classes do not line up.
    #[error(transparent)]
    Mismatch(#[from] Mismatch),
}
