//! A sequence with its base pairs.

use ribolearn_core::Sequence;

use crate::dot_bracket::{self, NotationError};

const UNPAIRED: u32 = u32::MAX;

/// A sequence and its base pairs. Each position has at most one partner; pairs may cross.
///
/// Structures are equal if their sequences and pairs are, whichever brackets they are written with.
#[derive(Clone, Debug, Eq)]
pub struct Structure {
    sequence: Sequence,
    partners: Vec<u32>,
    notation: String,
}

impl PartialEq for Structure {
    fn eq(&self, other: &Self) -> bool {
        self.sequence == other.sequence && self.partners == other.partners
    }
}

/// Why pairs do not make a [`Structure`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidPair {
    /// A position, from 0, lies outside the sequence.
    #[error("position {} is past the end of the sequence", .0 + 1)]
    OutOfRange(usize),
    /// A position, from 0, is in two pairs, or paired with itself.
    #[error("position {} is paired twice", .0 + 1)]
    PairedTwice(usize),
    /// The pairs need more kinds of bracket than dot-bracket notation has.
    #[error("the pairs cross on more than 30 levels")]
    TooKnotted,
}

impl Structure {
    /// A structure without pairs.
    pub fn unpaired(sequence: Sequence) -> Self {
        Self {
            partners: vec![UNPAIRED; sequence.len()],
            notation: ".".repeat(sequence.len()),
            sequence,
        }
    }

    /// A structure from pairs of positions, counted from 0. From the 5′ end, each pair takes the
    /// first kind of bracket in which it crosses nothing, and the commonest kind becomes `()`.
    pub fn from_pairs(
        sequence: Sequence,
        pairs: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, InvalidPair> {
        let mut structure = Self::unpaired(sequence);
        for (position, partner) in pairs.into_iter().flat_map(|(i, j)| [(i, j), (j, i)]) {
            match structure.partners.get_mut(position) {
                None => return Err(InvalidPair::OutOfRange(position)),
                Some(slot @ &mut UNPAIRED) => *slot = partner as u32,
                Some(_) => return Err(InvalidPair::PairedTwice(position)),
            }
        }
        let levels = dot_bracket::levels(structure.pairs()).ok_or(InvalidPair::TooKnotted)?;
        structure.notation = dot_bracket::write(&levels, structure.len());
        Ok(structure)
    }

    /// A structure from dot-bracket notation: `()[]{}<>`, then `Aa` to `Zz`, each matching by
    /// itself; `.`, or one of `,:_-~`, for an unpaired position.
    pub fn from_dot_bracket(sequence: Sequence, notation: &str) -> Result<Self, NotationError> {
        let mut structure = Self::unpaired(sequence);
        for (i, j) in dot_bracket::parse(notation, structure.len())? {
            (structure.partners[i], structure.partners[j]) = (j as u32, i as u32);
        }
        let shown = |(i, symbol)| if structure.partner(i).is_some() { symbol } else { '.' };
        structure.notation = notation.chars().enumerate().map(shown).collect();
        Ok(structure)
    }

    /// The structure in dot-bracket notation, with the brackets that it was made with.
    pub fn dot_bracket(&self) -> &str {
        &self.notation
    }

    /// The sequence.
    pub fn sequence(&self) -> &Sequence {
        &self.sequence
    }

    /// The number of nucleotides.
    pub fn len(&self) -> usize {
        self.partners.len()
    }

    /// Whether there is no nucleotide.
    pub fn is_empty(&self) -> bool {
        self.partners.is_empty()
    }

    /// The position that `position` pairs with.
    #[inline]
    pub fn partner(&self, position: usize) -> Option<usize> {
        Some(self.partners[position]).filter(|&partner| partner != UNPAIRED).map(|p| p as usize)
    }

    /// The pairs `(i, j)` with `i < j`, by ascending `i`.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        (0..self.len()).filter_map(|i| self.partner(i).filter(|&j| i < j).map(|j| (i, j)))
    }

    /// The F1 score of the two sets of pairs; 1 when both are empty.
    pub fn f1(&self, other: &Self) -> f64 {
        let shared = self.pairs().filter(|&(i, j)| other.partners.get(i) == Some(&(j as u32)));
        match self.pairs().count() + other.pairs().count() {
            0 => 1.0,
            total => 2.0 * shared.count() as f64 / total as f64,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn poly_a(length: usize) -> Sequence {
        "A".repeat(length).parse().unwrap()
    }

    #[test]
    fn a_position_has_one_partner_inside_the_sequence() {
        let error = |pairs: &[_]| Structure::from_pairs(poly_a(6), pairs.to_vec()).unwrap_err();
        assert_eq!(error(&[(0, 6)]), InvalidPair::OutOfRange(6));
        assert_eq!(error(&[(0, 5), (1, 5)]), InvalidPair::PairedTwice(5));
        assert_eq!(error(&[(2, 2)]), InvalidPair::PairedTwice(2));
    }

    #[test]
    fn pairs_that_no_notation_can_write_are_refused() {
        let all_crossing = |n| Structure::from_pairs(poly_a(2 * n), (0..n).map(|i| (i, n + i)));
        assert!(all_crossing(30).is_ok());
        assert_eq!(all_crossing(31), Err(InvalidPair::TooKnotted));
    }

    #[test]
    fn f1_counts_exact_pairs() {
        let parse = |notation| Structure::from_dot_bracket(poly_a(9), notation).unwrap();
        assert_eq!(parse("(((...)))").f1(&parse("(.(....))")), 0.4);
        assert_eq!(parse(".........").f1(&parse(".........")), 1.0);
    }
}
