//! Mutated copies of training records.
//!
//! One substitution can refold a molecule and change many of its subgraphs. Training on such
//! relatives teaches the network which subgraphs to rely on.

use rand::RngExt;
use ribolearn_core::{Base, Rng, Sequence};
use serde::{Deserialize, Serialize};

/// How many mutated copies of each training record are made, and how they differ from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Variants {
    /// The number of copies of each record.
    pub count: usize,
    /// The chance that a position of a copy has another base.
    pub substitutions: f64,
}

impl Default for Variants {
    fn default() -> Self {
        Self { count: 0, substitutions: 0.05 }
    }
}

impl Variants {
    /// The most copies of each record.
    pub const MAX_COUNT: usize = 100;

    pub(crate) fn mutate(&self, sequence: &Sequence, rng: &mut Rng) -> Sequence {
        let mutated = |(letter, base): (u8, Option<Base>)| match base {
            Some(base) if rng.random_bool(self.substitutions) => {
                Base::ALL[(base as usize + rng.random_range(1..4)) % 4].letter() as u8
            }
            _ => letter,
        };
        let letters = Vec::from_iter(sequence.as_str().bytes().zip(sequence.bases()).map(mutated));
        Sequence::new(&letters).expect("every letter is a nucleotide code")
    }
}

#[cfg(test)]
mod tests {
    use ribolearn_core::seeded;

    use super::*;

    #[test]
    fn the_stated_share_of_bases_changes_and_ambiguity_codes_stay() {
        let sequence: Sequence = "ACGUN".repeat(2_000).parse().unwrap();
        let mutated = Variants { count: 1, substitutions: 0.1 }.mutate(&sequence, &mut seeded(1));
        let changed =
            Vec::from_iter(sequence.bases().zip(mutated.bases()).filter(|(old, new)| old != new));
        assert!((720..880).contains(&changed.len()), "{}", changed.len());
        assert!(changed.iter().all(|(old, new)| old.is_some() && new.is_some()));
    }
}
