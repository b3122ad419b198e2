//! Dot-bracket notation.

use std::cmp::Reverse;

pub(crate) const OPENING: &[u8] = b"([{<ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const CLOSING: &[u8] = b")]}>abcdefghijklmnopqrstuvwxyz";
/// The dot, and the marks that Rfam's WUSS notation uses for the kinds of loop.
const UNPAIRED: &[u8] = b".,:_-~";

/// Why text is not the dot-bracket notation of a sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotationError {
    /// The lengths differ.
    #[error("the structure has {structure} positions but the sequence has {sequence}")]
    Length {
        /// The length of the notation.
        structure: usize,
        /// The length of the sequence.
        sequence: usize,
    },
    /// A character, at a position from 0, has no meaning.
    #[error("`{}` at position {} is not a dot or a bracket", .0.escape_debug(), .1 + 1)]
    Symbol(char, usize),
    /// A bracket, at a position from 0, has no mate.
    #[error("`{}` at position {} has no matching bracket", .0, .1 + 1)]
    Unmatched(char, usize),
}

pub(crate) fn parse(notation: &str, length: usize) -> Result<Vec<(usize, usize)>, NotationError> {
    let structure = notation.chars().count();
    if structure != length {
        return Err(NotationError::Length { structure, sequence: length });
    }
    let mut open: [Vec<usize>; OPENING.len()] = Default::default();
    let mut pairs = Vec::new();
    for (position, symbol) in notation.chars().enumerate() {
        let find = |marks: &[u8]| marks.iter().position(|&mark| char::from(mark) == symbol);
        if find(UNPAIRED).is_some() {
            continue;
        }
        match find(OPENING) {
            Some(kind) => open[kind].push(position),
            None => {
                let kind = find(CLOSING).ok_or(NotationError::Symbol(symbol, position))?;
                let mate = open[kind].pop().ok_or(NotationError::Unmatched(symbol, position))?;
                pairs.push((mate, position));
            }
        }
    }
    match open.iter().zip(OPENING).find_map(|(open, &mark)| Some((mark, *open.last()?))) {
        Some((mark, position)) => Err(NotationError::Unmatched(mark.into(), position)),
        None => Ok(pairs),
    }
}

/// Sorts pairs, given by ascending 5′ position, into sets without crossings, largest first.
/// `None` if there are more sets than kinds of bracket.
pub(crate) fn levels(
    pairs: impl Iterator<Item = (usize, usize)>,
) -> Option<Vec<Vec<(usize, usize)>>> {
    let mut open_ends: [Vec<usize>; OPENING.len()] = Default::default();
    let mut levels = Vec::new();
    for (i, j) in pairs {
        let level = open_ends.iter_mut().position(|ends| {
            while ends.pop_if(|end| *end < i).is_some() {}
            ends.last().is_none_or(|&end| j < end)
        })?;
        open_ends[level].push(j);
        if level == levels.len() {
            levels.push(Vec::new());
        }
        levels[level].push((i, j));
    }
    levels.sort_by_key(|level| Reverse(level.len()));
    Some(levels)
}

pub(crate) fn write(levels: &[Vec<(usize, usize)>], length: usize) -> String {
    let mut notation = vec![b'.'; length];
    for (kind, pairs) in levels.iter().enumerate() {
        for &(i, j) in pairs {
            (notation[i], notation[j]) = (OPENING[kind], CLOSING[kind]);
        }
    }
    notation.into_iter().map(char::from).collect()
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, seq::SliceRandom};
    use ribolearn_core::{Sequence, seeded};

    use super::*;
    use crate::Structure;

    #[test]
    fn random_pairings_survive_writing_and_reading() {
        let mut rng = seeded(1);
        for _ in 0..300 {
            let length = rng.random_range(0..50);
            let mut positions = Vec::from_iter(0..length);
            positions.shuffle(&mut rng);
            let pairs =
                positions.chunks_exact(2).take(rng.random_range(0..25)).map(|p| (p[0], p[1]));
            let sequence: Sequence = "N".repeat(length).parse().unwrap();
            let structure = Structure::from_pairs(sequence.clone(), pairs).unwrap();
            assert_eq!(
                Structure::from_dot_bracket(sequence, structure.dot_bracket()),
                Ok(structure)
            );
        }
    }

    #[test]
    fn the_main_helices_are_written_with_round_brackets() {
        let pairs = [(0, 6), (2, 11), (3, 10), (4, 9)];
        let structure = Structure::from_pairs("N".repeat(12).parse().unwrap(), pairs);
        assert_eq!(structure.unwrap().dot_bracket(), "[.(((.]..)))");
    }

    #[test]
    fn faults_name_their_position() {
        assert_eq!(parse("(.))", 4), Err(NotationError::Unmatched(')', 3)));
        assert_eq!(parse("([.)", 4), Err(NotationError::Unmatched('[', 1)));
        assert_eq!(parse("(é.)", 4), Err(NotationError::Symbol('é', 1)));
        assert_eq!(parse("(.)", 4), Err(NotationError::Length { structure: 3, sequence: 4 }));
    }
}
