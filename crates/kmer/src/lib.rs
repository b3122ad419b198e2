//! Sparse k-mer matrices of sequences and genes, and a k-mer-seeded similarity search.
//!
//! [`Kmers`] slides a window of k bases along each sequence and gives a CSR matrix whose columns
//! are all 4<sup>k</sup> k-mers in ACGU order. A window with an ambiguous base is skipped, and a
//! sequence shorter than k is an empty row.
//!
//! Time and memory follow the number of windows and not 4<sup>k</sup>: a row of n windows takes
//! O(n log n) time at worst and 12 bytes a distinct k-mer. Rows are counted in parallel, and the
//! result does not depend on the number of threads.
//!
//! An [`Index`] finds a query's best local alignments among stored sequences. [`clusters`] and
//! [`representatives`] use it to group and to thin near copies.
//!
//! ```
//! use ribolearn_core::{Samples, Sequence, Transform};
//! use ribolearn_kmer::Kmers;
//!
//! let sequences = Samples::from_iter([("one", "ACACNGT".parse::<Sequence>()?)]);
//! let matrix = Kmers { k: 2, ..Kmers::default() }.transform(&sequences)?;
//!
//! assert_eq!(matrix.schema().len(), 16);
//! assert_eq!(*matrix.schema().select(matrix.values().indices()), ["AC", "CA", "GU"]);
//! assert_eq!(matrix.values().data(), [0.5, 0.25, 0.25]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod gapped;
mod kmers;
mod pages;
mod ranks;
mod rows;
mod search;
mod tally;
mod windows;

pub use error::Error;
pub use gapped::{GAPPED_KMERS, gapped_kmers};
pub use kmers::{Kmers, Transcripts, Values};
pub use search::{Hit, Index, clusters, representatives};
