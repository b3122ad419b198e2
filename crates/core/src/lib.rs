//! The types through which the stages of ribolearn meet.
//!
//! A [`FeatureMatrix`] knows which sample each row is and which feature each column is, so a model
//! applied to other features gives a [`Mismatch`] instead of a wrong answer. Stages implement
//! [`Fit`], [`Transform`] and [`Predict`]. The `text` feature adds what the stages that read files
//! share.
//!
//! ```
//! use ribolearn_core::{BitMatrix, Bits, Names, Rows};
//!
//! let mut bits = Bits::zeros(2, 3);
//! bits.set(1, 2);
//! let matrix = BitMatrix::new(Names::from_iter(["a", "b"]), Names::from_iter(["x", "y", "z"]), bits)?;
//!
//! let second = matrix.select(&[1]);
//! assert_eq!(second.ids()[0], "b");
//! assert!(second.values().get(0, 2));
//! assert!(second.require_schema(&Names::from_iter(["x", "z", "y"])).is_err());
//! # Ok::<(), ribolearn_core::Mismatch>(())
//! ```

mod augmented;
mod context;
mod labels;
mod matrix;
mod names;
#[cfg(feature = "simd")]
mod prefetch;
mod prefixes;
mod samples;
mod sequence;
mod split;
mod stage;
mod strand;
#[cfg(feature = "text")]
pub mod text;

pub use augmented::Augmented;
pub use context::{Context, Progress, Rng, Silent, seeded};
pub use labels::Labels;
pub use matrix::{BitMatrix, Bits, DenseMatrix, FeatureMatrix, SparseMatrix, Storage};
pub use names::{Mismatch, Names};
#[cfg(feature = "simd")]
pub use prefetch::prefetch;
pub use prefixes::{FitPrefixes, ScorePrefixes};
pub use samples::{Rows, Samples};
pub use sequence::{Base, InvalidLetter, Sequence};
pub use split::Split;
pub use stage::{Fit, Predict, Probabilities, Tensors, Transform};
pub use strand::Strand;
