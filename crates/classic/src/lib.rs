//! Logistic regression, SVM, nearest neighbours, naive Bayes, a Bayes network, random forests and
//! boosted trees, on dense, sparse or bit matrices.
//!
//! Each classifier is a struct of settings that [fits](ribolearn_core::Fit) a model. [`Logistic`]
//! and [`Boosting`] can also be fitted on many nested prefixes of a ranked matrix through
//! [`FitPrefixes`](ribolearn_core::FitPrefixes), which shares work between the fits. Results depend
//! neither on the storage nor on the number of threads.
//!
//! ```
//! use ndarray::array;
//! use ribolearn_classic::Logistic;
//! use ribolearn_core::{Context, DenseMatrix, Fit, Labels, Names, Predict};
//!
//! let ids = Names::from_iter(["a", "b", "c", "d"]);
//! let genes = DenseMatrix::new(ids, Names::from_iter(["level"]), array![[0.], [1.], [4.], [5.]])?;
//! let labels = Labels::from_iter(["other", "other", "risk", "risk"]);
//!
//! let model = Logistic::default().fit(&genes, &labels, Context::silent(0))?;
//! let probabilities = model.predict(&genes)?;
//! assert_eq!(probabilities.schema()[1], "risk");
//! assert!(probabilities.values()[[3, 1]] > 0.9);
//! # Ok::<(), ribolearn_classic::Error>(())
//! ```
//!
//! # Long odds
//!
//! [`NaiveBayes`] and [`BayesNet`] often give odds too long for `f32`, and rows whose probabilities
//! round to zero cannot be ranked. So log odds `d` above 30 against a class, next to the likeliest
//! one, become `30 + ln(1 + d - 30)`. That keeps their order, and changes only probabilities under
//! 1e-13.
//!
//! # Stored numbers
//!
//! Logistic regression, the trees and the Bayes models store a list of `count` numbers as a tensor
//! `[count, bytes]` of their little-endian bytes: four for a `u32` or an `f32`, and eight for an
//! `f64`. It holds them exactly, even when it is rounded to half precision.

mod bag;
mod bayes_net;
mod block;
mod boosting;
mod choice;
mod columns;
mod error;
mod forest;
mod gaussian;
mod input;
mod logistic;
mod naive_bayes;
mod neighbours;
mod points;
mod posterior;
mod softmax;
mod stored;
mod svm;
mod tensors;
mod tree;
mod values;

pub use bag::TokenBag;
pub use bayes_net::{BayesNet, FittedBayesNet};
pub use boosting::{Boosting, FittedBoosting};
pub use choice::Choice;
pub use error::Error;
pub use forest::{FittedForest, Forest};
pub use gaussian::gaussian;
pub use logistic::{FittedLogistic, Logistic};
pub use naive_bayes::{Distribution, FittedNaiveBayes, NaiveBayes};
pub use neighbours::{FittedNeighbours, Neighbours, Weights};
pub use svm::{FittedSvm, Kernel, Svm};
