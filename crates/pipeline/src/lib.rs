//! Recipes that compose the stages of ribolearn, and the model file.
//!
//! A [`Recipe`] says how to get from sequences to classes. Training it on a [`Dataset`] gives a
//! [`Model`], which is stored as one file. Cross-validating it gives an [`Assessment`]. Recipes
//! for genes are in [`genes`]. Every evaluation is a [`Trial`], whose fits can be run one by one.
//! A [`Batch`] may bring its own structures or features, and a [`Featuriser`] gives out ours.
//!
//! ```
//! use ribolearn_core::Samples;
//! use ribolearn_pipeline::{Model, Rejection};
//!
//! let phe = "GCGGAUUUAGCUCAGUUGGGAGAGCGCCAGACUGAAGAUCUGGAGGUCCUGUGUUCGAUCCACAGAAUUCGCACCA";
//! let sequences = Samples::from_iter([("phe", phe.parse()?)]);
//! let calls = Model::builtin()?.classify(&sequences, Rejection::Allowed)?;
//! assert_eq!(calls[0].class.as_deref(), Some("tRNA"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assessment;
mod batch;
mod choice;
mod classifier;
mod committee;
mod concurrent;
mod cross_validation;
mod dataset;
mod entries;
mod error;
mod explanation;
mod featuriser;
mod fitted;
pub mod genes;
mod grouping;
mod held_out;
mod inherited;
mod model;
mod prepare;
mod recipe;
mod recipe_file;
mod relatives;
mod screen;
mod shard;
mod table;
mod trial;
mod variants;
mod verdict;

pub use assessment::{Assessment, Protocol};
pub use batch::Batch;
pub use classifier::{Classifier, FittedClassifier, Grid};
pub use committee::{Committee, Part};
pub use cross_validation::{CrossValidation, Folded, Folds};
pub use dataset::{Dataset, DatasetError, Labelled};
pub use entries::{Entries, Entry};
pub use error::Error;
pub use explanation::{Explanation, Subgraph};
pub use featuriser::Featuriser;
pub use grouping::Grouping;
pub use held_out::HeldOut;
pub use model::{FORMAT_VERSION, FileError, Model, NO_CLASS, Provenance};
pub use recipe::{Precision, Recipe};
pub use recipe_file::RecipeError;
pub use screen::{Screen, Status};
pub use shard::{Shard, ShardError};
pub use table::Table;
pub use trial::{Outcome, Trial};
pub use variants::Variants;
pub use verdict::{Call, Rejection};
