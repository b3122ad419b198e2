//! Machine learning on RNA: every stage of the `ribolearn` command, as a library.
//!
//! Each module sits behind the Cargo feature of its name, and all but `data` and `figures` are
//! crates of their own, `ribolearn-<module>`. The default features build the command and so enable
//! them all; turn them off to pick. `figures` comes with `eval` and `report`. `nn` and `pipeline`
//! also need a backend: `flex`, `ndarray` or `wgpu`.
//!
//! ```
//! # #[cfg(feature = "fold")] {
//! let structure = ribolearn::fold::Folder::default().fold(&"GGGGCGCAAGCCCC".parse()?)?;
//! assert_eq!(structure.dot_bracket(), "(((((....)))))");
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "data")]
pub mod data;
#[cfg(all(feature = "eval", feature = "report"))]
pub mod figures;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod terminal;

#[cfg(feature = "classic")]
pub use ribolearn_classic as classic;
pub use ribolearn_core as core;
#[cfg(feature = "eval")]
pub use ribolearn_eval as eval;
#[cfg(feature = "expr")]
pub use ribolearn_expr as expr;
#[cfg(feature = "fold")]
pub use ribolearn_fold as fold;
#[cfg(feature = "kmer")]
pub use ribolearn_kmer as kmer;
#[cfg(feature = "nn")]
pub use ribolearn_nn as nn;
#[cfg(feature = "pipeline")]
pub use ribolearn_pipeline as pipeline;
#[cfg(feature = "report")]
pub use ribolearn_report as report;
#[cfg(feature = "select")]
pub use ribolearn_select as select;
#[cfg(feature = "seq")]
pub use ribolearn_seq as seq;
#[cfg(feature = "structure")]
pub use ribolearn_structure as structure;
#[cfg(feature = "subgraph")]
pub use ribolearn_subgraph as subgraph;
