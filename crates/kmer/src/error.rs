//! Why k-mers cannot be counted or sequences searched.

use ribolearn_core::Mismatch;

use crate::{Index, Kmers};

/// Why k-mers cannot be counted or sequences searched.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The length of the k-mers is out of range.
    #[error("k must be from 1 to {max}, not {0}", max = Kmers::MAX_K)]
    Length(usize),
    /// There is too much to index.
    #[error("a search takes at most {max} nucleotides and records together, not {0}", max = Index::MAX_SIZE)]
    Size(usize),
    /// The bytes of an index are not as they were written.
    #[error("the stored sequences are damaged")]
    Damaged,
    /// The identity of near copies is out of range.
    #[error("identity must be from 0.7 to 1")]
    Identity,
    /// Sequences and their groups do not line up.
    #[error("{sequences} sequences have {groups} group codes")]
    Groups {
        /// The number of sequences.
        sequences: usize,
        /// The number of group codes.
        groups: usize,
    },
    /// Names and values do not line up.
    #[error(transparent)]
    Mismatch(#[from] Mismatch),
}
