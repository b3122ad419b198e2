//! BPSEQ: a row for each nucleotide, with its position, its letter and its partner's position.

use std::io::BufRead;

use ribolearn_core::{InvalidLetter, Sequence};

use super::{ReadError, lines::Lines};
use crate::Structure;

/// Why rows are not a BPSEQ record. Positions count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BpseqError {
    /// A row has other cells.
    #[error("expected a position, a nucleotide, and its partner's position or 0")]
    Row,
    /// A row is missing, or out of order.
    #[error("expected position {0}, found {1}")]
    Position(usize, usize),
    /// A partner lies past the last position.
    #[error("the partner {0} is past the last position, {1}; is the file cut short?")]
    OutOfRange(usize, usize),
    /// A position is its own partner.
    #[error("position {0} is paired with itself")]
    PairedWithItself(usize),
    /// A position's partner has another partner.
    #[error("position {0} has the partner {1}, but {1} has {2}")]
    Asymmetric(usize, usize, usize),
    /// The pairs make no structure.
    #[error(transparent)]
    Pairs(#[from] crate::InvalidPair),
}

/// The position, letter and partner of a row.
pub(super) fn row(line: &str) -> Option<(usize, u8, usize)> {
    let mut words = line.split_whitespace();
    let [position, letter, partner] = [words.next()?, words.next()?, words.next()?];
    match letter.as_bytes() {
        &[letter] if words.next().is_none() && !letter.is_ascii_digit() => {
            Some((position.parse().ok()?, letter, partner.parse().ok()?))
        }
        _ => None,
    }
}

pub(super) fn is_first_row(line: &str) -> bool {
    matches!(row(line), Some((1, ..)))
}

fn is_numbered(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(|word| word.parse::<usize>().is_ok())
}

/// Reads rows, up to the next whose position is 1.
pub(super) fn read(lines: &mut Lines<impl BufRead>) -> Result<Structure, ReadError> {
    let (mut letters, mut rows) = (Vec::new(), Vec::new());
    while let Some((number, line)) =
        lines.next_if(|line| is_numbered(line) && (rows.is_empty() || !is_first_row(line)))?
    {
        let (position, letter, partner) =
            row(&line).ok_or(ReadError::Bpseq(number, BpseqError::Row))?;
        if position != rows.len() + 1 {
            return Err(ReadError::Bpseq(number, BpseqError::Position(rows.len() + 1, position)));
        }
        letters.push(letter);
        rows.push((number, partner));
    }
    let sequence = Sequence::new(&letters)
        .map_err(|error: InvalidLetter| ReadError::Sequence(rows[error.index].0, error))?;

    let mut pairs = Vec::new();
    for (position, &(number, partner)) in (1..).zip(&rows).filter(|(_, row)| row.1 > 0) {
        let fault = match rows.get(partner - 1) {
            None => BpseqError::OutOfRange(partner, rows.len()),
            Some(_) if partner == position => BpseqError::PairedWithItself(position),
            Some(&(_, back)) if back != position => BpseqError::Asymmetric(position, partner, back),
            Some(_) => {
                pairs.extend((position < partner).then_some((position - 1, partner - 1)));
                continue;
            }
        };
        return Err(ReadError::Bpseq(number, fault));
    }
    Structure::from_pairs(sequence, pairs)
        .map_err(|error| ReadError::Bpseq(rows[0].0, error.into()))
}
