//! The two kinds of column in a gene's row: those of tables, then k-mers.

use std::{borrow::Cow, ops::Range};

use ribolearn_core::{Mismatch, Names, SparseMatrix};
use serde::{Deserialize, Serialize};

use super::GeneFiles;
use crate::Error;

/// Features, by the kind of file that they come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Features {
    /// Whatever is given.
    #[default]
    All,
    /// The columns of the tables.
    Tables,
    /// The k-mers of the transcripts.
    Transcripts,
}

impl Features {
    /// Whether the two can have a column in common.
    pub(super) fn overlap(self, other: Self) -> bool {
        self == other || self == Self::All || other == Self::All
    }

    pub(super) fn require(self, files: &GeneFiles) -> Result<(), Error> {
        match self {
            Self::Tables if files.tables.is_empty() => Err(Error::NoSource("tables")),
            Self::Transcripts if files.transcripts.is_empty() => {
                Err(Error::NoSource("transcripts"))
            }
            _ => Ok(()),
        }
    }

    /// These columns of `matrix`, which may be none.
    pub(super) fn of(self, matrix: &SparseMatrix) -> Result<Cow<'_, SparseMatrix>, Mismatch> {
        let (names, k) = (matrix.schema(), matrix.schema().trailing_kmers());
        let kmers = k.map(Names::kmers).unwrap_or_default();
        let tables = names.len() - kmers.len();
        let part = |schema, range: Range<usize>| {
            let values = matrix.values().to_csc().slice_outer(range).to_csr();
            SparseMatrix::new(matrix.ids().clone(), schema, values).map(Cow::Owned)
        };
        match self {
            Self::All => Ok(Cow::Borrowed(matrix)),
            Self::Tables => part(names.select(&Vec::from_iter(0..tables)), 0..tables),
            Self::Transcripts => part(kmers, tables..names.len()),
        }
    }

    /// `matrix` with `new` in the place of these columns.
    pub(super) fn replace(
        self,
        matrix: &SparseMatrix,
        new: SparseMatrix,
    ) -> Result<SparseMatrix, Mismatch> {
        match self {
            Self::All => Ok(new),
            Self::Tables => join(&[&new, &*Self::Transcripts.of(matrix)?]),
            Self::Transcripts => join(&[&*Self::Tables.of(matrix)?, &new]),
        }
    }
}

/// One or more `blocks` with the same rows, side by side.
pub(super) fn join(blocks: &[&SparseMatrix]) -> Result<SparseMatrix, Mismatch> {
    let schema = Names::concat(&Vec::from_iter(blocks.iter().map(|one| one.schema())));
    let values = sprs::hstack(&Vec::from_iter(blocks.iter().map(|one| one.values().view())));
    SparseMatrix::new(blocks[0].ids().clone(), schema, values.into_csr())
}
