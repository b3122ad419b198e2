//! Nucleotide sequences in one normal form.

mod shuffle;

use std::{fmt, ops::RangeBounds, str::FromStr};

/// An unambiguous nucleotide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Base {
    /// Adenine.
    A,
    /// Cytosine.
    C,
    /// Guanine.
    G,
    /// Uracil, or thymine in DNA.
    U,
}

impl Base {
    /// All four, indexed by `base as usize`.
    pub const ALL: [Self; 4] = [Self::A, Self::C, Self::G, Self::U];

    /// The base that an upper-case RNA letter names; `None` for any other byte.
    #[inline]
    pub fn from_letter(letter: u8) -> Option<Self> {
        match letter {
            b'A' => Some(Self::A),
            b'C' => Some(Self::C),
            b'G' => Some(Self::G),
            b'U' => Some(Self::U),
            _ => None,
        }
    }

    /// The upper-case RNA letter.
    pub fn letter(self) -> char {
        ['A', 'C', 'G', 'U'][self as usize]
    }
}

/// A byte that is not a nucleotide code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{}` at position {} is not a nucleotide code", letter.escape_ascii(), index + 1)]
pub struct InvalidLetter {
    /// The byte.
    pub letter: u8,
    /// Its position, from 0.
    pub index: usize,
}

/// Upper-case RNA letters and IUPAC ambiguity codes.
///
/// ```
/// use ribolearn_core::Sequence;
///
/// let sequence: Sequence = "acgtNr".parse()?;
/// assert_eq!(sequence.as_str(), "ACGUNR");
/// assert!("MEELL".parse::<Sequence>().is_err());
/// # Ok::<(), ribolearn_core::InvalidLetter>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sequence(String);

impl Sequence {
    /// Reads DNA or RNA letters in either case. `X`, which maskers write, becomes `N`.
    pub fn new(letters: &[u8]) -> Result<Self, InvalidLetter> {
        let mut normal = String::with_capacity(letters.len());
        for (index, &letter) in letters.iter().enumerate() {
            match NORMAL_FORM[usize::from(letter)] {
                0 => return Err(InvalidLetter { letter, index }),
                code => normal.push(char::from(code)),
            }
        }
        Ok(Self(normal))
    }

    /// The letters.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The number of nucleotides.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there is no nucleotide.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each position's base, or `None` where it is ambiguous.
    pub fn bases(&self) -> impl ExactSizeIterator<Item = Option<Base>> + '_ {
        self.0.bytes().map(Base::from_letter)
    }

    /// The other strand, read from its own 5′ end.
    ///
    /// ```
    /// let sequence: ribolearn_core::Sequence = "AACGURYSWKMBDHVN".parse()?;
    /// assert_eq!(sequence.reverse_complement().as_str(), "NBDHVKMWSRYACGUU");
    /// # Ok::<(), ribolearn_core::InvalidLetter>(())
    /// ```
    pub fn reverse_complement(&self) -> Self {
        let complement = |letter| char::from(COMPLEMENT[usize::from(letter)]);
        Self(self.0.bytes().rev().map(complement).collect())
    }

    /// The nucleotides in `range`, counted from 0. It panics past the end, as slicing does.
    ///
    /// ```
    /// let sequence: ribolearn_core::Sequence = "ACGUN".parse()?;
    /// assert_eq!(sequence.slice(1..3).as_str(), "CG");
    /// assert_eq!(sequence.slice(3..).as_str(), "UN");
    /// # Ok::<(), ribolearn_core::InvalidLetter>(())
    /// ```
    pub fn slice(&self, range: impl RangeBounds<usize>) -> Self {
        Self(self.0[(range.start_bound().cloned(), range.end_bound().cloned())].to_owned())
    }
}

/// Each byte's letter in a [`Sequence`], or 0 if it has none.
const NORMAL_FORM: [u8; 256] = translation(b"ACGURYSWKMBDHVNTX", b"ACGURYSWKMBDHVNUN");

const COMPLEMENT: [u8; 256] = translation(b"ACGURYSWKMBDHVN", b"UGCAYRSWMKVHDBN");

/// A table from letters in either case to their counterparts, and from other bytes to 0.
const fn translation<const N: usize>(from: &[u8; N], to: &[u8; N]) -> [u8; 256] {
    let mut table = [0; 256];
    let mut index = 0;
    while index < N {
        table[from[index] as usize] = to[index];
        table[from[index].to_ascii_lowercase() as usize] = to[index];
        index += 1;
    }
    table
}

impl FromStr for Sequence {
    type Err = InvalidLetter;

    fn from_str(letters: &str) -> Result<Self, InvalidLetter> {
        Self::new(letters.as_bytes())
    }
}

impl FromIterator<Base> for Sequence {
    fn from_iter<I: IntoIterator<Item = Base>>(bases: I) -> Self {
        Self(bases.into_iter().map(Base::letter).collect())
    }
}

impl fmt::Display for Sequence {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
