//! The references end to end, a byte a base and again two bits a base.

use std::ops::Range;

use ribolearn_core::Sequence;

use super::words::pack;
use crate::{Error, Index};

/// A, G, C and U are 0 to 3, so the high bit tells purines from pyrimidines.
pub type Code = i8;

/// Any other letter. It is negative so that it spoils a seed, and its low three bits are 4.
pub const UNKNOWN: Code = -4;

/// Unknown bases at each end, so that the surroundings of any seed can be read.
pub const MARGIN: usize = 32;

/// The positions that share an entry of [`Text::owners`].
const BLOCK: usize = 64;

const CODES: [Code; 256] = {
    let mut codes = [UNKNOWN; 256];
    codes[b'A' as usize] = 0;
    codes[b'G' as usize] = 1;
    codes[b'C' as usize] = 2;
    codes[b'U' as usize] = 3;
    codes
};

pub fn encode(sequence: &Sequence) -> impl Iterator<Item = Code> {
    sequence.as_str().bytes().map(|letter| CODES[usize::from(letter)])
}

/// Every reference, followed by one unknown base.
#[derive(Clone)]
pub struct Text {
    codes: Vec<Code>,
    packed: Vec<u8>,
    /// Where each reference starts, and where one more would.
    starts: Vec<u32>,
    /// The first reference that ends in or after each block.
    owners: Vec<u32>,
}

impl Text {
    pub fn new<'a>(references: impl Iterator<Item = &'a Sequence> + Clone) -> Result<Self, Error> {
        let (starts, size) = Self::layout(references.clone().map(Sequence::len))?;
        let mut codes = vec![UNKNOWN; size];
        for (reference, &start) in references.zip(&starts) {
            codes[start as usize..].iter_mut().zip(encode(reference)).for_each(|(at, c)| *at = c);
        }
        Ok(Self::from_codes(starts, codes))
    }

    /// The starts of references of these lengths, and the size of their text.
    pub fn layout(
        lengths: impl Iterator<Item = usize> + Clone,
    ) -> Result<(Vec<u32>, usize), Error> {
        let size = lengths.clone().fold(0usize, |sum, n| sum.saturating_add(n).saturating_add(1));
        if size > Index::MAX_SIZE {
            return Err(Error::Size(size));
        }
        let mut starts = vec![MARGIN as u32];
        starts.extend(lengths.scan(MARGIN as u32, |start, length| {
            *start += length as u32 + 1;
            Some(*start)
        }));
        Ok((starts, (size + 2 * MARGIN).next_multiple_of(4)))
    }

    pub fn from_codes(starts: Vec<u32>, codes: Vec<Code>) -> Self {
        let mut owners = Vec::with_capacity(codes.len() / BLOCK);
        for (reference, &end) in (0..).zip(&starts[1..]) {
            owners.resize((end as usize).div_ceil(BLOCK), reference);
        }
        Self { packed: pack(&codes), codes, starts, owners }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn codes(&self) -> &[Code] {
        &self.codes
    }

    pub fn packed(&self) -> &[u8] {
        &self.packed
    }

    pub fn span(&self, reference: usize) -> Range<usize> {
        self.starts[reference] as usize..self.starts[reference + 1] as usize - 1
    }

    /// The reference that holds `position`.
    #[inline(always)]
    pub fn owner(&self, position: u32) -> usize {
        let mut reference = self.owners[position as usize / BLOCK] as usize;
        reference += usize::from(self.starts[reference + 1] <= position);
        while self.starts[reference + 1] <= position {
            reference += 1;
        }
        reference
    }
}
