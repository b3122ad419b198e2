//! Numbers by record: users' own features in, and ours out.

mod columns;
mod libsvm;
mod npy;
mod npz;
mod parquet;
mod text;
mod unnamed;

use std::{
    collections::HashSet,
    io::{self, Write},
};

use ribolearn_core::{
    Mismatch, Names, Rows, SparseMatrix,
    text::{Stream, decode},
};
use sprs::CsMat;

use crate::{
    Error,
    error::{Fault, malformed},
    input::Content,
    wording::quoted,
};

/// The newest version of the three kinds of file that [`SampleTable::write`] makes.
const VERSION: u32 = 1;

/// Records × features, with the class of each record that has one.
///
/// It is read from text with a header, from Parquet, from libsvm, and from the files that it writes.
/// The format is told from the content.
///
/// ```
/// use ribolearn_expr::{SampleFormat, SampleTable};
///
/// let table = SampleTable::read("my.csv", Box::new(&b"id;gc;class\n007;0,5;tRNA\n"[..]))?;
/// assert_eq!((&table.matrix().ids()[0][..], table.class(0)), ("007", Some("tRNA")));
///
/// let mut libsvm = Vec::new();
/// table.write(SampleFormat::Libsvm, &mut libsvm)?;
/// assert!(libsvm.ends_with(b"\n0 1:0.5 # 007\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SampleTable {
    matrix: SparseMatrix,
    /// Empty for a record without one.
    classes: Vec<String>,
    lines: Vec<usize>,
    warnings: Vec<String>,
}

/// A kind of file for other programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SampleFormat {
    /// The columns `id`, `class` if any record has one, and the features.
    Parquet,
    /// A SciPy CSR matrix, with the arrays `ids`, `features` and `classes`.
    Npz,
    /// Sparse text, with the names in comments.
    Libsvm,
}

impl SampleFormat {
    /// The most features that are written: every 8-mer in Parquet, and every 10-mer otherwise.
    fn max_features(self) -> usize {
        if self == Self::Parquet { 100_000 } else { 2_000_000 }
    }
}

impl SampleTable {
    /// Joins `matrix` with the class of each row, which is empty if there is none.
    pub fn new(matrix: SparseMatrix, classes: Vec<String>) -> Result<Self, Mismatch> {
        Mismatch::require_count("classes", matrix.row_count(), classes.len())?;
        Ok(Self { lines: (1..=classes.len()).collect(), matrix, classes, warnings: Vec::new() })
    }

    /// Whether a file whose decompressed bytes start with `head` looks like such a table.
    pub fn recognises(head: &[u8]) -> bool {
        let text = || io::read_to_string(decode(head)).unwrap_or_default();
        head.starts_with(b"PAR1\x15") || is_zipped_table(head) || text::recognises(&text())
    }

    /// Reads `bytes`, which messages call `name`. They may be compressed.
    pub fn read(name: &str, bytes: Stream) -> Result<Self, Error> {
        let read = || match Content::of(bytes)? {
            Content::Parquet(bytes) => parquet::read(name, &bytes),
            Content::Zip(archive) => npz::read(archive),
            Content::Text(bytes) => match io::read_to_string(decode(bytes))? {
                text if libsvm::recognises(&text) => libsvm::read(&text),
                text if unnamed::recognises(&text) => unnamed::read(&text),
                text => text::read(name, &text),
            },
        };
        read().map_err(|fault| fault.in_file(name))
    }

    /// Whether `feature` is a column of another program's libsvm. Such a file has only the columns
    /// that its rows mention, and any other is 0.
    pub fn is_unnamed(feature: &str) -> bool {
        feature.starts_with(unnamed::PREFIX)
    }

    /// Writes a file. The same table always gives the same bytes.
    pub fn write(&self, format: SampleFormat, out: impl Write) -> io::Result<()> {
        let (found, limit) = (self.matrix.schema().len(), format.max_features());
        if found > limit {
            let problem = format!("this kind of file holds at most {limit} features, not {found}");
            return Err(io::Error::other(problem));
        }
        match format {
            SampleFormat::Parquet => parquet::write(self, out),
            SampleFormat::Npz => npz::write(self, out),
            SampleFormat::Libsvm => libsvm::write(self, out),
        }
    }

    /// The values, which are finite, or NaN where missing.
    pub fn matrix(&self) -> &SparseMatrix {
        &self.matrix
    }

    /// The class of a row, if it has one.
    pub fn class(&self, row: usize) -> Option<&str> {
        self.classes.get(row).map(String::as_str).filter(|class| !class.is_empty())
    }

    /// The line of each row in a text file, or else its number, from 1.
    pub fn lines(&self) -> &[usize] {
        &self.lines
    }

    /// What reading left out or assumed. Each names the file.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn has_classes(&self) -> bool {
        self.classes.iter().any(|class| !class.is_empty())
    }

    /// The checks that every format shares.
    fn checked(
        [ids, features, classes]: [Vec<String>; 3],
        values: CsMat<f32>,
    ) -> Result<Self, Fault> {
        let mut seen = HashSet::new();
        if let Some(name) = features.iter().find(|&name| !seen.insert(name)) {
            return Err(malformed(format!("two columns are named {}", quoted(name))));
        }
        if values.data().iter().any(|value| value.is_infinite()) {
            return Err(malformed("a value is infinite"));
        }
        SparseMatrix::new(Names::from(ids), features.into(), values)
            .and_then(|matrix| Self::new(matrix, classes))
            .map_err(|mismatch| malformed(mismatch.to_string()))
    }
}

/// Whether `head` starts a zip whose first member is named as an array or a table is.
fn is_zipped_table(head: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&head[..head.len().min(300)]).to_lowercase();
    let endings = [".npy", ".csv", ".tsv", ".parquet", ".svm"];
    head.starts_with(b"PK\x03\x04") && endings.iter().any(|ending| start.contains(ending))
}

/// Ids for rows that have none. Bare numbers would match a label table that counts from 0, or that
/// is of another file, and give rows the wrong classes.
fn numbered(rows: usize) -> Vec<String> {
    (1..=rows).map(|row| format!("row_{row}")).collect()
}

fn require_version(version: &str) -> Result<(), Fault> {
    match version.parse::<u32>() {
        Ok(1..=VERSION) => Ok(()),
        _ => Err(malformed(format!(
            "the feature file has version {}, and this ribolearn reads up to {VERSION}; upgrade ribolearn",
            quoted(version)
        ))),
    }
}
