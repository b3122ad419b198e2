//! Spaced seeds that tolerate transitions.

use super::text::Code;

/// How many bits of each base count: 2 for the base, 1 for purine or pyrimidine, 0 for none.
const PATTERN: &[u8] = &[2, 2, 1, 2, 0, 2, 1, 0, 0, 2, 2, 0, 1, 2, 2, 0, 2, 1, 2];

/// A position of a query has up to 2 to this power chance matches.
const CROWDING: u32 = 6;

/// As much of [`PATTERN`] as a text needs.
#[derive(Clone, Copy)]
pub struct Seed {
    bits: u32,
}

impl Seed {
    pub fn for_size(size: usize) -> Self {
        Self { bits: size.next_power_of_two().ilog2().saturating_sub(CROWDING).max(8) }
    }

    /// The number of keys.
    pub fn key_count(self) -> usize {
        1 << self.bits
    }

    /// The key at each of the first positions of `codes`, which must go on for a pattern more.
    /// Where an unknown base counts, it is [`Self::key_count`].
    #[inline(always)]
    pub fn keys(self, codes: &[Code], keys: &mut [u32]) {
        keys.fill(0);
        let mut left = self.bits;
        for (offset, &width) in PATTERN.iter().enumerate() {
            let width = left.min(width.into());
            left -= width;
            if width > 0 {
                for (key, &code) in keys.iter_mut().zip(&codes[offset..]) {
                    *key |= (i32::from(code) >> (2 - width) << left).cast_unsigned();
                }
            }
        }
        keys.iter_mut().for_each(|key| *key = (*key).min(1 << self.bits));
    }
}
