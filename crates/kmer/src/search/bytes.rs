//! An index as bytes.
//!
//! They are the number of references, their lengths, the number of unknown bases and their
//! positions, the text at two bits a base, and a CRC-32 of all that. Numbers are little-endian and
//! 32 bits wide. Seeds are not stored, so they can change without changing the format.

use super::{
    Index,
    text::{Text, UNKNOWN},
    words::unpack,
};
use crate::Error;

impl Index {
    /// The references in about 2 bits a nucleotide, for [`Self::from_bytes`].
    pub fn to_bytes(&self) -> Vec<u8> {
        let spans = (0..self.len()).map(|reference| self.text.span(reference));
        let lengths = spans.clone().map(|span| span.len()).collect();
        let unknown = spans.flatten().filter(|&at| self.text.codes()[at] < 0).collect();
        let mut bytes = Vec::new();
        for list in [lengths, unknown] as [Vec<usize>; 2] {
            let numbers = std::iter::once(list.len()).chain(list);
            bytes.extend(numbers.flat_map(|number| (number as u32).to_le_bytes()));
        }
        bytes.extend(self.text.packed());
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The index that wrote `bytes`. Its seeds are listed anew, in parallel.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        read(bytes).map(Self::of).ok_or(Error::Damaged)
    }
}

fn read(bytes: &[u8]) -> Option<Text> {
    let (bytes, &checksum) = bytes.split_last_chunk()?;
    if crc32fast::hash(bytes) != u32::from_le_bytes(checksum) {
        return None;
    }
    let (lengths, bytes) = list(bytes)?;
    let (unknown, packed) = list(bytes)?;
    let (starts, size) = Text::layout(lengths).ok()?;
    if packed.len() != size / 4 {
        return None;
    }
    let mut codes = unpack(packed);
    codes[..*starts.first()? as usize].fill(UNKNOWN);
    codes[*starts.last()? as usize..].fill(UNKNOWN);
    for position in unknown.chain(starts.iter().map(|&start| start as usize - 1)) {
        *codes.get_mut(position)? = UNKNOWN;
    }
    Some(Text::from_codes(starts, codes))
}

/// A counted list of numbers, and the bytes after it.
fn list(bytes: &[u8]) -> Option<(impl Iterator<Item = usize> + Clone, &[u8])> {
    let number = |bytes: &[u8; 4]| u32::from_le_bytes(*bytes) as usize;
    let (count, bytes) = bytes.split_first_chunk()?;
    let (numbers, rest) = bytes.split_at_checked(number(count).checked_mul(4)?)?;
    Some((numbers.as_chunks().0.iter().map(number), rest))
}
