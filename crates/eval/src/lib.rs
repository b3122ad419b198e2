//! Cross-validation and classification metrics.
//!
//! [`stratified_folds`] or [`grouped_folds`] divides the rows, and [`evaluate_splits`] fits and
//! scores any estimator on them. [`Predictions`] are counted in a [`Confusion`], from which all
//! [`Metrics`] follow.
//!
//! With two classes, [`RepeatedFolds`] gives ROC AUC, PR AUC and the other [`BinaryMetrics`] with
//! bootstrap intervals, and [`shuffles`] gives labels for a [`Control`]. The class that sorts last
//! is the positive one, as in scikit-learn.
//!
//! ```
//! use ribolearn_core::Labels;
//! use ribolearn_eval::{Confusion, stratified_folds};
//!
//! let labels = Labels::from_iter(["tRNA", "tRNA", "miRNA", "miRNA"]);
//! let folds = stratified_folds(&labels, 2, 0)?;
//! assert_eq!(folds[0].test().len(), 2);
//!
//! let confusion = Confusion::from_pairs(labels.names().zip(["tRNA", "tRNA", "miRNA", "none"]));
//! assert_eq!(confusion.metrics().accuracy, 0.75);
//! assert_eq!(confusion.per_class()[0].sensitivity, 0.5);
//! # Ok::<(), ribolearn_eval::Error>(())
//! ```

mod binary;
mod bootstrap;
mod confusion;
mod evaluate;
mod folds;
mod groups;
mod interval;
mod metrics;
mod permutation;
mod predictions;

pub use binary::{
    Areas, BinaryError, BinaryMetrics, Comparison, Curves, MeanRocAuc, OutOfFold, Ranking,
    RepeatedFolds,
};
pub use confusion::Confusion;
pub use evaluate::{Evaluation, evaluate_splits, fit_split};
pub use folds::{Error, stratified_folds};
pub use groups::{GroupError, grouped_folds};
pub use interval::wilson_interval;
pub use metrics::{ClassMetrics, Metrics};
pub use permutation::{Control, shuffles};
pub use predictions::Predictions;

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}
