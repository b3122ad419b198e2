//! What can be wrong with a file, or with the files together.

use std::{fmt, io};

use crate::wording::quoted;

/// Why genes cannot be read or lined up.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A fault in one file. It displays as `file: line N: cause`.
    #[error("{file}: {}{cause}", place.map(|place| format!("{place}: ")).unwrap_or_default())]
    File {
        /// The name of the input.
        file: String,
        /// Where, unless the fault is in the file as a whole.
        place: Option<Place>,
        /// The fault.
        cause: Cause,
    },
    /// There is neither a table nor a transcript.
    #[error("there is nothing to learn from: give a table or transcripts")]
    NoData,
    /// One class, or both, has no gene that every source covers.
    #[error("no {class} gene is left: {why}")]
    NoGenes {
        /// `positive`, `negative` or `labelled`.
        class: &'static str,
        /// Where they went, with an id from each side.
        why: String,
    },
}

/// A position in a file, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// A line of text.
    Line(usize),
    /// A row of a Parquet file.
    Row(usize),
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Line(line) => write!(formatter, "line {line}"),
            Self::Row(row) => write!(formatter, "row {row}"),
        }
    }
}

/// Why a file cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The bytes could not be read, decompressed or taken as text.
    #[error("{0}")]
    Io(io::Error),
    /// The file is of another kind. The text says which, and what to do.
    #[error("this is {0}")]
    OtherFormat(&'static str),
    /// The file breaks a rule, which the message states.
    #[error("{0}")]
    Malformed(String),
    /// A row is not as long as the others.
    #[error("expected {expected} cells, found {found}; {}", if found < expected {
        "is the file cut short? Write NA for a missing value"
    } else {
        "name every column, and quote the cells that hold the separator"
    })]
    Ragged {
        /// The number of columns.
        expected: usize,
        /// The number of cells in the row.
        found: usize,
    },
    /// A cell in a column of numbers holds none.
    #[error("{} in column {} {why}", quoted(cell), quoted(column))]
    Number {
        /// The cell.
        cell: Box<str>,
        /// The name of its column.
        column: Box<str>,
        /// What is wrong with it.
        why: &'static str,
    },
    /// The genes are the columns.
    #[error("the table is transposed: genes such as {} are its columns; put a gene on each row", quoted(.0))]
    Transposed(String),
    /// A gene has two rows that differ.
    #[error(
        "the gene {} is repeated, with other values than on {earlier}; keep one row",
        quoted(gene)
    )]
    Repeated {
        /// The gene.
        gene: String,
        /// Its first row.
        earlier: Place,
    },
    /// A gene is both positive and negative.
    #[error("{gene} has both labels: it is {label} here but not on line {earlier_line}")]
    BothLabels {
        /// The gene in backticks, and its other spelling if there is one.
        gene: String,
        /// Its second label.
        label: &'static str,
        /// The line of its first.
        earlier_line: usize,
    },
    /// A column gives the answer away.
    #[error("the column {} equals the labels, so it cannot be a feature; remove it, or the table", quoted(.0))]
    LabelsAsFeature(String),
}

/// A cause and its place, before the file is named.
#[derive(Debug)]
pub(crate) struct Fault {
    pub place: Option<Place>,
    pub cause: Cause,
}

impl Fault {
    pub(crate) fn in_file(self, file: &str) -> Error {
        Error::File { file: file.to_owned(), place: self.place, cause: self.cause }
    }
}

impl Cause {
    pub(crate) fn at(self, place: Place) -> Fault {
        Fault { place: Some(place), cause: self }
    }

    pub(crate) fn on_line(self, line: usize) -> Fault {
        self.at(Place::Line(line))
    }
}

impl From<Cause> for Fault {
    fn from(cause: Cause) -> Self {
        Self { place: None, cause }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Cause::Io(error).into()
    }
}

/// A fault in the file as a whole.
pub(crate) fn malformed(message: impl Into<String>) -> Fault {
    Cause::Malformed(message.into()).into()
}

pub(crate) fn no_rows() -> Fault {
    malformed("no row holds a gene")
}
