//! What can be wrong with a file, and where.

use std::io;

use ribolearn_core::{InvalidLetter, text::Fault};

/// A fault and its place. It displays as `file: line N: cause`, and has no source.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct Error {
    /// The name of the input.
    pub file: String,
    /// The line, from 1, unless the fault is in the file as a whole.
    pub line: Option<usize>,
    /// The fault.
    pub cause: Cause,
}

/// Why a file cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The system could not deliver the bytes.
    #[error("{0}")]
    Io(io::Error),
    /// The file is truncated. The text says inside what.
    #[error("the file ends early, inside {0}")]
    EndsEarly(&'static str),
    /// The decompressor refused the bytes.
    #[error("the compressed data is damaged ({0})")]
    Damaged(io::Error),
    /// A NUL byte, which no text holds.
    #[error("this is binary data, not text")]
    Binary,
    /// The file is in none of the three formats. The text says what it is.
    #[error("this is not a sequence file in FASTA, FASTQ or Stockholm format: {0}")]
    NotSequences(&'static str),
    /// A letter that is no nucleotide code.
    #[error("this is not nucleotide sequence: `{0}` is not a nucleotide code (is it protein?)")]
    Protein(char),
    /// Another character that has no place in a sequence.
    #[error("this is not nucleotide sequence: `{}` is not a nucleotide code", .0.escape_debug())]
    Character(char),
    /// A structure among the sequences.
    #[error("this is a dot-bracket structure; give a file of sequences alone")]
    DotBracket,
    /// The text breaks a rule of its format, which the message states.
    #[error("{0}")]
    Malformed(String),
    /// A table can be read in more than one way. The text says why.
    #[error("the columns are ambiguous: {0}")]
    AmbiguousColumns(&'static str),
    /// A table gives one id two classes.
    #[error("`{id}` has class `{class}` here but `{earlier_class}` on line {earlier_line}")]
    ConflictingClasses {
        /// The id.
        id: Box<str>,
        /// Its second class.
        class: Box<str>,
        /// Its first class.
        earlier_class: Box<str>,
        /// The line of the first.
        earlier_line: usize,
    },
}

impl Cause {
    pub(crate) fn at(self, file: &str, line: Option<usize>) -> Error {
        Error { file: file.to_owned(), line, cause: self }
    }
}

/// Carries a cause through `Read`. The kind is never `UnexpectedEof`, which some parsers take for a
/// clean end of the file.
impl From<Cause> for io::Error {
    fn from(cause: Cause) -> Self {
        match cause {
            Cause::Io(error) => error,
            cause => Self::new(io::ErrorKind::InvalidData, cause),
        }
    }
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        match error.downcast() {
            Ok(Fault::EndsEarly(inside)) => Self::EndsEarly(inside),
            Ok(Fault::Damaged(error)) => Self::Damaged(error),
            Ok(Fault::Binary) => Self::Binary,
            Err(error) => error.downcast().unwrap_or_else(Self::Io),
        }
    }
}

impl From<InvalidLetter> for Cause {
    fn from(error: InvalidLetter) -> Self {
        Self::Character(error.letter.into())
    }
}
