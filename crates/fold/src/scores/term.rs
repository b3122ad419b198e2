//! The terms that add up to a structure's score.

use super::face::{FACES, Face};
use crate::WINDOW;

/// The fewest unpaired nucleotides in a hairpin loop.
pub(crate) const MIN_HAIRPIN: usize = 3;
/// The most unpaired nucleotides in a bulge or interior loop.
pub(crate) const MAX_INTERIOR: usize = 30;

/// The part that a face plays in a loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Stack,
    Bulge5,
    Bulge3,
    Mismatch,
    /// Either end of any larger bulge or interior loop.
    Interior,
    MultiClosing,
    MultiBranch,
    Exterior,
    Hairpin3,
    Hairpin4,
    Hairpin5,
    Hairpin6,
    Hairpin7,
    HairpinLong,
}

/// The loops that their outer face describes in full, with the unpaired count on each strand.
pub(crate) const SMALL_LOOPS: [(Role, usize, usize); 3] =
    [(Role::Bulge5, 1, 0), (Role::Bulge3, 0, 1), (Role::Mismatch, 1, 1)];

impl Role {
    pub(crate) const ALL: [Self; Self::COUNT] = {
        use Role::*;
        [
            Stack,
            Bulge5,
            Bulge3,
            Mismatch,
            Interior,
            MultiClosing,
            MultiBranch,
            Exterior,
            Hairpin3,
            Hairpin4,
            Hairpin5,
            Hairpin6,
            Hairpin7,
            HairpinLong,
        ]
    };
    pub(crate) const COUNT: usize = Self::HairpinLong as usize + 1;

    pub(crate) fn hairpin(unpaired: usize) -> Self {
        match unpaired {
            ..=3 => Self::Hairpin3,
            4 => Self::Hairpin4,
            5 => Self::Hairpin5,
            6 => Self::Hairpin6,
            7 => Self::Hairpin7,
            _ => Self::HairpinLong,
        }
    }
}

/// One entry of the score table.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Term {
    Face(Face, Role),
    /// A hairpin loop, by its unpaired count.
    Hairpin(usize),
    /// A pair, by the distance between its bases.
    Span(usize),
    /// A bulge or interior loop that is not small, by the unpaired counts of its strands.
    Interior(usize, usize),
    /// An unpaired nucleotide in a multiloop.
    MultiUnpaired,
    /// A pair that stacks on no other.
    LonePair,
}

const HAIRPINS: usize = FACES * Role::COUNT;
const SPANS: usize = HAIRPINS + WINDOW;
const INTERIORS: usize = SPANS + WINDOW;
const SINGLES: usize = INTERIORS + (MAX_INTERIOR + 1) * (MAX_INTERIOR + 1);

impl Term {
    pub(crate) const COUNT: usize = SINGLES + 2;

    /// The place in the table. Model files store the table, so these places never change.
    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        match self {
            Self::Face(face, role) => face * Role::COUNT + role as usize,
            Self::Hairpin(unpaired) => HAIRPINS + unpaired,
            Self::Span(distance) => SPANS + distance,
            Self::Interior(one, other) => {
                INTERIORS + one.min(other) * (MAX_INTERIOR + 1) + one.max(other)
            }
            Self::MultiUnpaired => SINGLES,
            Self::LonePair => SINGLES + 1,
        }
    }
}

/// Whether a loop with these unpaired counts has a [`Term::Interior`].
pub(crate) fn is_large_loop(five_prime: usize, three_prime: usize) -> bool {
    five_prime.max(three_prime) > 1 && five_prime + three_prime <= MAX_INTERIOR
}
