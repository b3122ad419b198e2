//! Which records a model is fit to judge.

use std::fmt;

use ribolearn_core::{Rows, Sequence};
use serde::{Deserialize, Serialize};

use crate::Batch;

/// Limits on the records that are trained on and classified.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Screen {
    /// The fewest nucleotides.
    pub min_length: usize,
    /// The most nucleotides.
    pub max_length: usize,
    /// The largest share of ambiguity codes.
    pub max_ambiguous: f64,
}

impl Default for Screen {
    /// Wide enough for every sequence of Rfam's seed alignments.
    fn default() -> Self {
        Self { min_length: 15, max_length: 5_000, max_ambiguous: 0.5 }
    }
}

/// Whether a record passes a [`Screen`], or why not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It passes.
    Ok,
    /// It has too few nucleotides.
    TooShort,
    /// It has too many nucleotides.
    TooLong,
    /// Too many of its letters are ambiguity codes.
    Ambiguous,
}

impl Screen {
    /// Judges one sequence.
    pub fn status(&self, sequence: &Sequence) -> Status {
        let ambiguous = || sequence.bases().filter(Option::is_none).count();
        match sequence.len() {
            length if length < self.min_length => Status::TooShort,
            length if length > self.max_length => Status::TooLong,
            length if ambiguous() as f64 > self.max_ambiguous * length as f64 => Status::Ambiguous,
            _ => Status::Ok,
        }
    }

    /// Judges one record. Every row of features passes.
    pub(crate) fn status_in(&self, batch: &Batch, row: usize) -> Status {
        batch
            .features()
            .map_or_else(|| self.status(&batch.sequences().items()[row]), |_| Status::Ok)
    }

    /// The rows that pass, and those that do not.
    pub(crate) fn partition(&self, batch: &Batch) -> (Vec<usize>, Vec<usize>) {
        (0..batch.row_count()).partition(|&row| self.status_in(batch, row) == Status::Ok)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Ok => "ok",
            Self::TooShort => "too_short",
            Self::TooLong => "too_long",
            Self::Ambiguous => "ambiguous",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_are_inclusive() {
        let screen = Screen { min_length: 4, max_length: 6, max_ambiguous: 0.25 };
        let statuses = ["ACG", "ACGN", "ACRN", "ACGUAC", "ACGUACG"]
            .map(|letters| screen.status(&letters.parse().unwrap()).to_string());
        assert_eq!(statuses, ["too_short", "ok", "ambiguous", "ok", "too_long"]);
    }
}
