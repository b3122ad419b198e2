//! The genes that a cohort leaves out, and why.

use std::fmt;

/// A labelled gene that is not in the cohort.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Dropped {
    /// Its Ensembl id without version, or else its name in the sources.
    pub gene: String,
    /// Its symbol, if a source states one.
    pub symbol: Option<String>,
    /// Its label.
    pub positive: bool,
    /// The first obstacle.
    pub reason: Reason,
}

/// Why a gene is left out. It displays as the end of "3 positives left out: …".
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Reason {
    /// The named table has no row for it.
    NotInTable(String),
    /// Its row in the named table has a gap.
    MissingValue(String),
    /// The named table has rows for it that differ.
    SeveralRows(String),
    /// The named file has no sequence for it.
    NoTranscript(String),
    /// Its label, row or sequence goes by a symbol that other genes have too.
    AmbiguousSymbol,
    /// Its label goes by the id of one gene and the symbol of another.
    ContradictoryNames,
    /// Its label goes by a date such as `1-Mar`.
    Date,
    /// It is among the negatives and among the positives, where it stays.
    AlsoPositive,
    /// It would be assumed negative, but a positive that was not identified could be this gene.
    PerhapsPositive,
    /// No table or transcript is of it.
    Unknown,
    /// Its rows are empty, or contradict each other.
    NoValue,
    /// Some file lacks it, and the recipe cannot do without.
    Incomplete,
    /// It is a positive of a kind that gives no assumed negatives, so its kind would tell its label.
    OutsideBackground,
}

impl Reason {
    /// The source that lacks the gene.
    pub(super) fn file(&self) -> Option<&str> {
        match self {
            Self::NotInTable(file)
            | Self::MissingValue(file)
            | Self::SeveralRows(file)
            | Self::NoTranscript(file) => Some(file),
            _ => None,
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let words = match self {
            Self::NotInTable(_) => "not in ",
            Self::MissingValue(_) => "a missing value in ",
            Self::SeveralRows(_) => "the name is repeated, and so ambiguous, in ",
            Self::NoTranscript(_) => "no transcript in ",
            Self::AmbiguousSymbol => "the symbol names several genes",
            Self::ContradictoryNames => "the id and the symbol name different genes",
            Self::Date => "a spreadsheet turned the symbol into a date",
            Self::AlsoPositive => "also listed as positive",
            Self::PerhapsPositive => "could be a positive that was not identified",
            Self::Unknown => "in no table and no transcript",
            Self::NoValue => "no usable value in any table",
            Self::Incomplete => "some file lacks it, and the recipe fills no gaps",
            Self::OutsideBackground => {
                "not of the assumed negatives' kind, so ranked but neither trained on nor assessed"
            }
        };
        write!(formatter, "{words}{}", self.file().unwrap_or_default())
    }
}
