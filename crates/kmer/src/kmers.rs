//! The stage and its settings.

use std::{cmp::Reverse, slice};

use ribolearn_core::{Names, Samples, Sequence, SparseMatrix, Transform};
use serde::{Deserialize, Serialize};

use crate::{Error, rows};

/// Turns sequences, or genes with several transcripts, into a matrix with a column a k-mer.
///
/// ```
/// use ribolearn_core::{Samples, Sequence, Transform};
/// use ribolearn_kmer::{Kmers, Transcripts, Values};
///
/// let transcripts: Vec<Sequence> = vec!["AAC".parse()?, "CU".parse()?];
/// let genes = Samples::from_iter([("gene", transcripts)]);
/// let kmers = Kmers { k: 1, values: Values::Counts, transcripts: Transcripts::All };
/// assert_eq!(kmers.transform(&genes)?.values().data(), [2.0, 2.0, 1.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Kmers {
    /// The length of a k-mer, from 1 to [`MAX_K`](Self::MAX_K); 8 by default.
    pub k: usize,
    /// What a cell holds.
    pub values: Values,
    /// Which transcripts stand for a gene.
    pub transcripts: Transcripts,
}

/// What a cell of the matrix holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Values {
    /// The number of windows that spell the k-mer.
    Counts,
    /// That number divided by the row's total.
    #[default]
    Frequencies,
}

/// Which transcripts stand for a gene.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Transcripts {
    /// The longest; of equally long ones, the first in alphabetical order.
    #[default]
    Longest,
    /// The first one given.
    First,
    /// The windows of all, pooled. No window spans two transcripts.
    All,
}

impl Default for Kmers {
    fn default() -> Self {
        Self { k: 8, values: Values::default(), transcripts: Transcripts::default() }
    }
}

impl Kmers {
    /// The largest `k`.
    pub const MAX_K: usize = 12;

    /// Fails if a setting is out of range.
    pub fn validate(&self) -> Result<(), Error> {
        if (1..=Self::MAX_K).contains(&self.k) { Ok(()) } else { Err(Error::Length(self.k)) }
    }

    fn matrix(&self, ids: &Names, rows: &[&[Sequence]]) -> Result<SparseMatrix, Error> {
        self.validate()?;
        Ok(SparseMatrix::new(ids.clone(), Names::kmers(self.k), rows::count(self, rows))?)
    }
}

impl Transcripts {
    fn of(self, gene: &[Sequence]) -> &[Sequence] {
        let chosen = match self {
            Self::Longest => gene.iter().min_by_key(|one| (Reverse(one.len()), one.as_str())),
            Self::First => gene.first(),
            Self::All => return gene,
        };
        chosen.map_or(&[], slice::from_ref)
    }
}

/// A row a sequence.
impl Transform<Samples<Sequence>> for Kmers {
    type Output = SparseMatrix;
    type Error = Error;

    fn transform(&self, sequences: &Samples<Sequence>) -> Result<SparseMatrix, Error> {
        let rows = Vec::from_iter(sequences.items().iter().map(slice::from_ref));
        self.matrix(sequences.ids(), &rows)
    }
}

/// A row a gene.
impl Transform<Samples<Vec<Sequence>>> for Kmers {
    type Output = SparseMatrix;
    type Error = Error;

    fn transform(&self, genes: &Samples<Vec<Sequence>>) -> Result<SparseMatrix, Error> {
        let rows = Vec::from_iter(genes.items().iter().map(|gene| self.transcripts.of(gene)));
        self.matrix(genes.ids(), &rows)
    }
}
