//! What users bring beside whole, trimmed records: fragments, flanks, and no ncRNA at all.

use rand::RngExt;
use ribolearn_core::{Rng, Sequence};

const SHORTEST_FRAGMENT: usize = 30;
/// Most flanks are short.
const LONGEST_FLANKS: [usize; 3] = [30, 30, 120];
const LONGEST_DECOY: usize = 3_000;

/// A fragment of at least 40% of `record`, or else all of it between flanks of its own letters.
pub fn altered(record: &Sequence, rng: &mut Rng) -> Sequence {
    let letters = record.as_str().as_bytes();
    let all = letters.len();
    if all == 0 || rng.random_bool(0.5) {
        let length = rng.random_range((all * 2 / 5).max(SHORTEST_FRAGMENT).min(all)..=all);
        let start = rng.random_range(0..=all - length);
        return record.slice(start..start + length);
    }
    let longest = LONGEST_FLANKS[rng.random_range(0..LONGEST_FLANKS.len())];
    let mut flank = || {
        let length = rng.random_range(0..=longest);
        Vec::from_iter((0..length).map(|_| letters[rng.random_range(0..all)]))
    };
    sequence(&[&flank(), letters, &flank()].concat())
}

/// A sequence of no class that is made from `record`. Most are its dinucleotide shuffles. Some are
/// several times as long, as transcripts are, some have any share of G and C, and a few repeat one
/// of its short words.
pub fn decoy(record: &Sequence, rng: &mut Rng) -> Sequence {
    let letters = record.as_str().as_bytes();
    let cycled =
        |unit: &[u8], length| sequence(&Vec::from_iter(unit.iter().copied().cycle().take(length)));
    match rng.random_range(0..20) {
        0 => {
            let width = rng.random_range(1..=6).min(letters.len());
            cycled(&letters[rng.random_range(0..=letters.len() - width)..][..width], letters.len())
        }
        1..=3 => {
            let length = letters.len() * rng.random_range(2..=12);
            cycled(letters, length.min(LONGEST_DECOY)).shuffled(rng)
        }
        4..=6 => {
            let (strong, length) =
                (rng.random_range(0.1..0.9), letters.len() * rng.random_range(1..=3));
            let letter =
                |_| [b"AU", b"GC"][usize::from(rng.random_bool(strong))][rng.random_range(0..2)];
            sequence(&Vec::from_iter((0..length.min(LONGEST_DECOY)).map(letter)))
        }
        _ => record.shuffled(rng),
    }
}

fn sequence(letters: &[u8]) -> Sequence {
    Sequence::new(letters).expect("the letters are those of a sequence")
}

#[cfg(test)]
mod tests {
    use ribolearn_core::seeded;

    use super::*;

    #[test]
    fn an_altered_copy_holds_its_record_or_lies_within_it() {
        let mut rng = seeded(1);
        for length in 0..200 {
            let record = sequence(&b"ACGGUAUC".repeat(25)[..length]).shuffled(&mut rng);
            let copy = altered(&record, &mut rng);
            let (record, copy) = (record.as_str(), copy.as_str());
            assert!(copy.contains(record) || record.contains(copy));
            assert!((length * 2 / 5..=length + 240).contains(&copy.len()));
        }
    }
}
