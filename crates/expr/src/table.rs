//! Numbers by gene, from any of the formats.

mod archive;
mod bare;
mod blocks;
mod brainspan;
mod canonical;
mod delimited;
mod draft;
mod notation;
mod numbers;
mod parquet;
mod parser;
pub(crate) mod samples;
mod unwind;

use std::{fmt, path::Path};

use ribolearn_core::{Names, text};

use self::numbers::Stored;
use crate::{Error, GeneName, Place, error::Fault, input::Content};

/// Genes × columns of numbers, such as expression by sample.
///
/// The format is told from the content: BrainSpan's download, as a zip or a folder; text separated
/// by tabs, semicolons, commas or spaces; GCT; or Parquet. Any of them may be compressed. Columns
/// of ids and of text are not among the [`columns`](Self::columns), and
/// [`Cohort::assemble`](crate::Cohort::assemble) reports what was left out.
///
/// The work runs on the caller's rayon pool and on no other thread.
///
/// ```
/// use ribolearn_expr::GeneTable;
///
/// let file = tempfile::NamedTempFile::new()?;
/// std::fs::write(&file, "RPKM\n\nsymbol,entrez,cortex,liver\nCHD8,57680,9.5,NA\nALB,213,0,800\n")?;
/// let table = GeneTable::open(file.path())?;
/// assert_eq!(table.row_count(), 2);
/// assert_eq!(table.columns()[..], ["cortex", "liver"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct GeneTable {
    name: String,
    columns: Names,
    pub(crate) rows: Vec<GeneRow>,
    pub(crate) warnings: Vec<String>,
}

#[derive(Clone)]
pub(crate) struct GeneRow {
    pub name: GeneName,
    pub place: Place,
    /// Finite, or NaN where missing.
    pub values: Vec<f32>,
}

impl GeneRow {
    pub(crate) fn has_values_of(&self, other: &Self) -> bool {
        self.values.iter().zip(&other.values).all(|(a, b)| a == b || a.is_nan() && b.is_nan())
    }
}

impl GeneTable {
    /// Reads a file or BrainSpan's folder, or standard input if `path` is `-`.
    pub fn open(path: &Path) -> Result<Self, Error> {
        Self::open_as(path, Stored::Values)
    }

    /// Like [`open`](Self::open), but each number becomes its rank in its column, as judged in double
    /// precision. That keeps the order of scores, such as p-values, which single precision would
    /// merge. BrainSpan's download keeps its values.
    pub fn open_ranks(path: &Path) -> Result<Self, Error> {
        Self::open_as(path, Stored::Ranks)
    }

    fn open_as(path: &Path, stored: Stored) -> Result<Self, Error> {
        if let Some(table) = brainspan::open(path) {
            return table;
        }
        let (name, bytes) = text::open(path);
        let draft = match bytes.map_err(Fault::from).and_then(Content::of) {
            Ok(Content::Zip(archive)) => return archive::read(&name, archive),
            Ok(Content::Parquet(bytes)) => parquet::read(&bytes, stored),
            Ok(Content::Text(bytes)) => delimited::read(text::decode(bytes), stored),
            Err(fault) => Err(fault),
        };
        draft.and_then(|draft| draft.finish(&name)).map_err(|fault| fault.in_file(&name))
    }

    /// The path as it was given, or `stdin`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of rows that name a gene.
    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// The names of the columns of numbers.
    pub fn columns(&self) -> &Names {
        &self.columns
    }

    pub(crate) fn genes(&self) -> Vec<&GeneName> {
        self.rows.iter().map(|row| &row.name).collect()
    }
}

impl fmt::Debug for GeneTable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "GeneTable({}: {} × {})", self.name, self.rows.len(), self.columns.len())
    }
}
