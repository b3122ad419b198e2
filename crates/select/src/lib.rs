//! Feature scaling and selection.
//!
//! [`RowScaling`] changes each row on its own. A [`Scaling`] is fitted to the columns of the
//! training rows. A [`Sweep`] ranks columns by [`chi_squared`] and keeps as many as any scorer
//! likes best: the selection of DeepASDPred (Fan et al. 2023, BMC Bioinformatics 24:261). All but
//! the scorer take time in proportion to the values that are not zero, plus the columns.
//!
//! [`BestFirst`] and [`Genetic`] search among arbitrary subsets for the one that a scorer likes
//! best, and [`Columns::highest`] keeps columns by any ranking. [`Haar`] turns rows into wavelets.
//!
//! [`normal_scores`], [`principal_components`] and [`Imputer`] work on dense values with gaps, and
//! never see a label.
//!
//! ```
//! use ribolearn_core::{Context, Fit, Labels, Names, ScorePrefixes, SparseMatrix, Storage, Transform};
//! use ribolearn_select::{Error, Scaling, Sweep};
//!
//! struct Fewest;
//!
//! impl ScorePrefixes for Fewest {
//!     type Error = Error;
//!
//!     fn score_prefixes(&self, _: &SparseMatrix, _: &Labels, widths: &[usize], _: Context) -> Result<Vec<f64>, Error> {
//!         Ok(widths.iter().map(|&width| -(width as f64)).collect())
//!     }
//! }
//!
//! let values = ndarray::array![[5.0, 0.0], [6.0, 0.0], [5.0, 0.1], [6.0, 0.1]].to_sparse().into_owned();
//! let matrix = SparseMatrix::new(Names::from_iter(["a", "b", "c", "d"]), Names::from_iter(["noise", "signal"]), values)?;
//! let (labels, context) = (Labels::from_iter(["no", "no", "yes", "yes"]), Context::silent(1));
//!
//! let scaled = Scaling::MinMax.fit(&matrix, &labels, context)?.transform(&matrix)?;
//! let selection = Sweep { step: 0.5, max: 1.0, scorer: Fewest }.fit(&scaled, &labels, context)?;
//! assert_eq!(selection.transform(&scaled)?.schema()[..], ["signal"]);
//! # Ok::<(), Error>(())
//! ```

mod best_first;
mod chi_squared;
mod columns;
mod components;
mod error;
mod genetic;
mod haar;
mod imputer;
mod normal_scores;
mod row_scaling;
mod scaling;
mod scored;
mod sweep;

pub use best_first::BestFirst;
pub use chi_squared::chi_squared;
pub use columns::Columns;
pub use components::principal_components;
pub use error::Error;
pub use genetic::Genetic;
pub use haar::Haar;
pub use imputer::Imputer;
pub use normal_scores::normal_scores;
pub use row_scaling::RowScaling;
pub use scaling::{Scaler, Scaling};
pub use sweep::{Selection, Subset, Sweep};
