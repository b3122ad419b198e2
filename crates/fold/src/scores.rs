//! The nearest-neighbour model: a structure's weight is `exp` of the sum of its loops' scores.

pub(crate) mod face;
pub(crate) mod loops;
mod term;

pub(crate) use face::{Face, Site};
pub(crate) use term::{MAX_INTERIOR, MIN_HAIRPIN, Role, SMALL_LOOPS, Term, is_large_loop};

use crate::Error;

/// The score of every term of the folding model.
#[derive(Clone, Debug, PartialEq)]
pub struct Scores(Vec<f32>);

impl Scores {
    /// Scores from the numbers of [`Self::values`].
    pub fn new(values: Vec<f32>) -> Result<Self, Error> {
        let valid = values.len() == Term::COUNT && values.iter().all(|value| value.is_finite());
        if valid { Ok(Self(values)) } else { Err(Error::Scores) }
    }

    /// The table as plain numbers, for storing.
    pub fn values(&self) -> &[f32] {
        &self.0
    }

    /// The table as little-endian `f32`, the form in which the crate holds its own scores.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|value| value.to_le_bytes()).collect()
    }

    pub(crate) fn get(&self, term: Term) -> f32 {
        self.0[term.index()]
    }
}

impl Default for Scores {
    /// The scores fitted on bpRNA's training split.
    fn default() -> Self {
        let (values, _) = include_bytes!("../assets/scores.f32").as_chunks();
        Self(values.iter().copied().map(f32::from_le_bytes).collect())
    }
}
