//! The gapped k-mers that a sequence holds.

use ribolearn_core::Sequence;

use crate::windows::column_count;

/// The positions of a window that count, for each kind of k-mer. The gaps let a k-mer survive
/// substitutions, and make the three kinds fail at different ones.
const SHAPES: [[usize; K]; 3] =
    [[0, 1, 2, 3, 4, 5, 6], [0, 1, 3, 4, 6, 8, 9], [0, 1, 2, 5, 8, 9, 11]];
const K: usize = 7;
/// Sets a bit above those of any k-mer.
const AMBIGUOUS: u32 = 1 << (2 * K);

/// The number of different [`gapped_kmers`].
pub const GAPPED_KMERS: usize = SHAPES.len() << (2 * K);

/// The code of each 7-mer of three shapes that `sequence` holds, once: `1111111`, `1101101011` and
/// `111001001101`, where a 0 is any letter.
///
/// ```
/// let codes = ribolearn_kmer::gapped_kmers(&"AAAAAAACNA".parse()?);
/// assert_eq!(codes, [0, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn gapped_kmers(sequence: &Sequence) -> Vec<u32> {
    let digits = Vec::from_iter(sequence.bases().map(|base| base.map_or(AMBIGUOUS, |b| b as u32)));
    let mut found = Vec::with_capacity(SHAPES.len() * digits.len());
    let mut seen = [0_u64; GAPPED_KMERS / 64];
    for (kind, shape) in SHAPES.iter().enumerate() {
        let mut codes = vec![0; digits.len().saturating_sub(shape[K - 1])];
        for &offset in shape {
            let digits = digits.get(offset..).unwrap_or_default();
            codes.iter_mut().zip(digits).for_each(|(code, digit)| *code = *code << 2 | digit);
        }
        for code in codes.into_iter().filter(|&code| code < AMBIGUOUS) {
            let code = kind * column_count(K) + code as usize;
            if seen[code / 64] >> (code % 64) & 1 == 0 {
                found.push(code as u32);
            }
            seen[code / 64] |= 1 << (code % 64);
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::RngExt;
    use ribolearn_core::seeded;

    use super::*;

    #[test]
    fn codes_are_those_of_reading_each_window() {
        let mut rng = seeded(1);
        for length in 0..300 {
            let letters =
                Vec::from_iter((0..length).map(|_| b"AAACCGGUUN"[rng.random_range(0..10)]));
            let mut expected = BTreeSet::new();
            for (kind, mask) in (0..).zip(["1111111", "1101101011", "111001001101"]) {
                expected.extend(letters.windows(mask.len()).filter_map(|window| {
                    let mut kept = window.iter().zip(mask.bytes()).filter(|(_, bit)| *bit == b'1');
                    kept.try_fold(kind, |code, (&letter, _)| {
                        Some(4 * code + "ACGU".find(char::from(letter))? as u32)
                    })
                }));
            }
            let mut found = gapped_kmers(&Sequence::new(&letters).unwrap());
            found.sort_unstable();
            assert_eq!(found, Vec::from_iter(expected));
        }
    }
}
