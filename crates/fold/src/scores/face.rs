//! What a loop sees of the pair that bounds it.

use ribolearn_core::Sequence;

/// The four bases, and one letter for an ambiguous base or the space beyond either end.
pub(crate) const LETTERS: usize = 5;
pub(crate) const UNKNOWN: u8 = 4;
/// AU, CG, GC, GU, UA, UG.
pub(crate) const PAIRS: usize = 6;
const NO_PAIR: u8 = PAIRS as u8;
/// How many letters a face shows on each strand.
const DEPTH: usize = 2;
const FLANKS: usize = LETTERS * LETTERS;

/// A pair and the two letters beside each of its bases, seen from one of the two loops it bounds.
///
/// Numbered as the digits `[pair, first on the 5′ strand, second, first on the 3′ strand, second]`.
pub(crate) type Face = usize;
pub(crate) const FACES: usize = PAIRS * FLANKS * FLANKS;

/// The digits of a face.
pub(crate) fn digits(face: Face) -> [usize; 5] {
    let letter = |place| face / LETTERS.pow(place) % LETTERS;
    [face / (FLANKS * FLANKS), letter(3), letter(2), letter(1), letter(0)]
}

/// The kind of pair, indexed by `8 * five_prime + three_prime`.
const PAIR_KIND: [u8; 64] = {
    let pairs = [(0, 3), (1, 2), (2, 1), (2, 3), (3, 0), (3, 2)];
    let mut kinds = [NO_PAIR; 64];
    let mut kind = 0;
    while kind < PAIRS {
        kinds[8 * pairs[kind].0 + pairs[kind].1] = kind as u8;
        kind += 1;
    }
    kinds
};

/// One position, with its neighbours already in the digits of a face.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    letter: u8,
    before: u8,
    after: u16,
}

impl Site {
    /// The sites of a sequence.
    pub(crate) fn all(sequence: &Sequence) -> Vec<Self> {
        let letters = sequence.bases().map(|base| base.map_or(UNKNOWN, |base| base as u8));
        Self::from_letters(letters)
    }

    pub(crate) fn from_letters(letters: impl Iterator<Item = u8>) -> Vec<Self> {
        let padded =
            Vec::from_iter([UNKNOWN; DEPTH].into_iter().chain(letters).chain([UNKNOWN; DEPTH]));
        let flank = |first: u8, second: u8| first * LETTERS as u8 + second;
        let site = |around: &[u8]| Self {
            letter: around[2],
            before: flank(around[1], around[0]),
            after: u16::from(flank(around[3], around[4])) * FLANKS as u16,
        };
        padded.windows(2 * DEPTH + 1).map(site).collect()
    }

    /// The same site, unable to pair.
    pub(crate) fn blocked(self) -> Self {
        Self { letter: UNKNOWN, ..self }
    }

    #[inline(always)]
    fn pair_kind(self, other: Self) -> u8 {
        PAIR_KIND[usize::from(8 * self.letter + other.letter) % PAIR_KIND.len()]
    }

    #[inline(always)]
    pub(crate) fn pairs_with(self, other: Self) -> bool {
        self.pair_kind(other) != NO_PAIR
    }

    /// The face that the loop after this site and before `partner` sees. For a pair `(i, j)`,
    /// `i.face(j)` looks inward and `j.face(i)` outward.
    #[inline(always)]
    pub(crate) fn face(self, partner: Self) -> Face {
        usize::from(self.pair_kind(partner)) * FLANKS * FLANKS
            + usize::from(self.after)
            + usize::from(partner.before)
    }
}
