//! The place of each number among the distinct ones, without a branch to mispredict.

use fearless_simd::{prelude::*, u64x8};

/// A word of the bitmap tells apart numbers that differ in this many last bits.
const WORD_BITS: u32 = u64::BITS.ilog2();
/// The words that are summed at a time.
const LANES: usize = 16;
/// With more words than this for each number, a pass over the numbers costs less than the bitmap.
const MAX_WORDS: usize = 8;

/// Buffers that last from row to row, and are bounded by the size of the row.
#[derive(Default)]
pub struct Ranks {
    places: Vec<u32>,
    seen: Vec<u64>,
    seen_before: Vec<u32>,
}

impl Ranks {
    /// For each of `numbers`, which are below `limit`, how many distinct ones are less; and how many
    /// are distinct in all.
    ///
    /// Few numbers in a wide range are ranked by their leading bits first. That rank and the next
    /// bits are then a smaller number of the same order.
    #[inline(always)]
    pub fn of<S: Simd>(&mut self, simd: S, numbers: &[u32], limit: usize) -> (&[u32], usize) {
        let mut shift = 0;
        while limit >> shift >> WORD_BITS > MAX_WORDS * numbers.len() {
            shift += WORD_BITS;
        }
        self.places.clear();
        self.places.extend(numbers.iter().map(|number| number >> shift));
        let mut distinct = self.rank(simd, limit.div_ceil(1 << (shift + WORD_BITS)));
        while shift > 0 {
            shift -= WORD_BITS;
            for (place, number) in self.places.iter_mut().zip(numbers) {
                *place = (*place << WORD_BITS) | ((number >> shift) % u64::BITS);
            }
            distinct = self.rank(simd, distinct);
        }
        (&self.places, distinct)
    }

    /// A rank is the number of bits before its own, in a bitmap of the numbers that occur.
    #[inline(always)]
    fn rank<S: Simd>(&mut self, simd: S, words: usize) -> usize {
        let word_and_bit = |number: u32| ((number / u64::BITS) as usize, 1 << (number % u64::BITS));
        let words = words.next_multiple_of(LANES);
        self.seen.clear();
        self.seen.resize(words, 0);
        self.seen_before.resize(words.max(self.seen_before.len()), 0);
        let (seen, seen_before) = (&mut self.seen[..words], &mut self.seen_before[..words]);
        for &number in &self.places {
            let (word, bit) = word_and_bit(number);
            seen[word] |= bit;
        }
        let distinct = count_before(simd, seen, seen_before);
        for number in &mut self.places {
            let (word, bit) = word_and_bit(*number);
            *number = seen_before[word] + (seen[word] & (bit - 1)).count_ones();
        }
        distinct
    }
}

/// Writes the number of bits that are set before each word, and returns their total.
#[inline(always)]
fn count_before<S: Simd>(simd: S, words: &[u64], before: &mut [u32]) -> usize {
    let mut total = 0;
    for (words, before) in words.chunks_exact(LANES).zip(before.chunks_exact_mut(LANES)) {
        let (low, high) = words.split_at(LANES / 2);
        let own = (u64x8::from_slice(simd, low).count_ones())
            .narrow(u64x8::from_slice(simd, high).count_ones());
        let mut sums = own + own.shift_elements_right::<1>(0);
        sums += sums.shift_elements_right::<2>(0);
        sums += sums.shift_elements_right::<4>(0);
        sums += sums.shift_elements_right::<8>(0);
        (sums - own + total).store_slice(before);
        total += sums[LANES - 1];
    }
    total as usize
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use fearless_simd::{Level, dispatch};
    use rand::RngExt;
    use ribolearn_core::seeded;

    use super::*;

    #[test]
    fn ranks_are_those_of_a_sorted_set_however_sparse_or_crowded_the_numbers() {
        let (mut rng, mut ranks) = (seeded(1), Ranks::default());
        for level in [Level::new(), Level::baseline()] {
            for _ in 0..500 {
                let limit = 1_u32 << rng.random_range(0..=24);
                let lowest = limit - (limit >> rng.random_range(0..=limit.ilog2()));
                let count = rng.random_range(0..4_000) >> rng.random_range(0..12);
                let numbers = Vec::from_iter((0..count).map(|_| rng.random_range(lowest..limit)));
                let sorted = Vec::from_iter(BTreeSet::from_iter(&numbers));
                let place = |number| sorted.partition_point(|&other| other < number) as u32;
                let expected = Vec::from_iter(numbers.iter().map(place));
                let found = dispatch!(level, simd => ranks.of(simd, &numbers, limit as usize));
                assert_eq!(found, (&expected[..], sorted.len()), "{count} below {limit}");
            }
        }
    }
}
