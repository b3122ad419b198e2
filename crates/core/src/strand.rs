//! The two directions in which a record can be read.

use std::fmt;

/// Which of a record's two strands is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Strand {
    /// The record as written, shown as `+`.
    Plus,
    /// Its reverse complement, shown as `-`.
    Minus,
}

impl fmt::Display for Strand {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Plus => "+",
            Self::Minus => "-",
        })
    }
}
