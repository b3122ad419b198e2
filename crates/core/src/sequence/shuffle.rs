//! Shuffles that keep the count of every pair of neighbours.
//!
//! The letters are the vertices of a graph and the neighbouring pairs its edges, so a shuffle is an
//! Eulerian path (Altschul and Erickson). The edges by which such a path last leaves each letter
//! form a tree that points to the final letter. A uniform tree, drawn by loop-erased random walks,
//! and a uniform order of the other edges give a uniform path.

use rand::{RngExt, seq::SliceRandom};

use super::Sequence;
use crate::Rng;

const LETTERS: usize = 26;

impl Sequence {
    /// A uniform draw from the sequences with the same first letter and the same dinucleotides.
    ///
    /// ```
    /// use ribolearn_core::{Sequence, seeded};
    ///
    /// let shuffled = "ACAGA".parse::<Sequence>()?.shuffled(&mut seeded(1));
    /// assert!(["ACAGA", "AGACA"].contains(&shuffled.as_str()));
    /// # Ok::<(), ribolearn_core::InvalidLetter>(())
    /// ```
    pub fn shuffled(&self, rng: &mut Rng) -> Self {
        let letters = self.0.as_bytes();
        let (Some(&first), Some(&last)) = (letters.first(), letters.last()) else {
            return Self::default();
        };
        let mut successors: [Vec<u8>; LETTERS] = Default::default();
        for pair in letters.windows(2) {
            successors[vertex(pair[0])].push(pair[1]);
        }
        let exits = last_exits(&successors, vertex(last), rng);
        for (successors, exit) in successors.iter_mut().zip(exits) {
            // The walk pops from the back, so the last exit goes to the front.
            if let Some(exit) = exit {
                successors.swap(0, exit);
            }
            successors[usize::from(exit.is_some())..].shuffle(rng);
        }
        let walk = std::iter::successors(Some(first), |&letter| successors[vertex(letter)].pop());
        Self(walk.map(char::from).collect())
    }
}

fn vertex(letter: u8) -> usize {
    usize::from(letter - b'A')
}

/// Each vertex's edge in a uniform tree that points to `root`.
fn last_exits(
    successors: &[Vec<u8>; LETTERS],
    root: usize,
    rng: &mut Rng,
) -> [Option<usize>; LETTERS] {
    let mut exits = [None; LETTERS];
    let mut in_tree: [bool; LETTERS] =
        std::array::from_fn(|at| at == root || successors[at].is_empty());
    for start in 0..LETTERS {
        let mut at = start;
        while !in_tree[at] {
            let exit = rng.random_range(0..successors[at].len());
            exits[at] = Some(exit);
            at = vertex(successors[at][exit]);
        }
        at = start;
        while let (false, Some(exit)) = (in_tree[at], exits[at]) {
            in_tree[at] = true;
            at = vertex(successors[at][exit]);
        }
    }
    exits
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use rand::seq::IndexedRandom;

    use super::*;
    use crate::{Base, seeded};

    fn dinucleotides(sequence: &Sequence) -> (Option<char>, Vec<&[u8]>) {
        let mut pairs: Vec<_> = sequence.0.as_bytes().windows(2).collect();
        pairs.sort_unstable();
        (sequence.0.chars().next(), pairs)
    }

    #[test]
    fn a_shuffle_keeps_the_dinucleotides_of_any_letters_and_length() {
        let mut rng = seeded(1);
        for length in 0..200 {
            let letters = (0..length).filter_map(|_| b"AAACCGGUUUNRY".choose(&mut rng).copied());
            let sequence = Sequence::new(&letters.collect::<Vec<_>>()).expect("nucleotides");
            let shuffled = sequence.shuffled(&mut rng);
            assert_eq!(dinucleotides(&shuffled), dinucleotides(&sequence));
            assert!(length < 40 || shuffled != sequence);
        }
    }

    #[test]
    fn every_possible_shuffle_is_equally_likely() {
        let sequence: Sequence = "AACGACAGCU".parse().expect("nucleotides");
        let spelled = |number: usize| (0..10).map(|at| Base::ALL[number >> (2 * at) & 3]).collect();
        let wanted = dinucleotides(&sequence);
        let possible = (0..1 << 20).map(spelled).filter(|one| dinucleotides(one) == wanted).count();

        let (mut rng, mut counts) = (seeded(2), BTreeMap::<String, usize>::new());
        for _ in 0..1_000 * possible {
            *counts.entry(sequence.shuffled(&mut rng).0).or_default() += 1;
        }
        assert!(possible > 10 && counts.len() == possible);
        assert!(counts.values().all(|count| count.abs_diff(1_000) < 130), "{counts:?}");
    }
}
