//! Scoring a sequence without some of its positions.

use ribolearn_core::{Samples, Sequence};

use crate::{Error, Model};

pub struct KnockOut<'a> {
    model: &'a Model,
    sequence: &'a Sequence,
    class: usize,
    /// The log-odds of the class with nothing knocked out.
    intact: f64,
}

impl<'a> KnockOut<'a> {
    pub fn new(model: &'a Model, sequence: &'a Sequence, class: usize) -> Result<Self, Error> {
        let unscored = Self { model, sequence, class, intact: 0.0 };
        Ok(Self { intact: unscored.scores(&[Vec::new()])?[0], ..unscored })
    }

    /// The fall in the log-odds for each set of positions.
    pub fn effects(&self, sets: &[Vec<usize>]) -> Result<Vec<f64>, Error> {
        Ok(self.scores(sets)?.iter().map(|score| self.intact - score).collect())
    }

    fn scores(&self, sets: &[Vec<usize>]) -> Result<Vec<f64>, Error> {
        let without = |positions: &Vec<usize>| {
            let mut letters = self.sequence.as_str().as_bytes().to_vec();
            positions.iter().for_each(|&position| letters[position] = b'N');
            ("", Sequence::new(&letters).expect("N is a nucleotide code"))
        };
        let scored =
            self.model.smooth_probabilities(&Samples::from_iter(sets.iter().map(without)))?;
        Ok(scored.iter().map(|row| log_odds(row, self.class)).collect())
    }
}

/// Sums the other classes, since `1 - p` rounds to 0 for a confident call. The floor keeps it
/// finite for classifiers that give exact zeros.
fn log_odds(probabilities: &[f32], class: usize) -> f64 {
    let others = probabilities[..class].iter().chain(&probabilities[class + 1..]).sum();
    let ln = |probability: f32| f64::from(probability.max(f32::MIN_POSITIVE)).ln();
    ln(probabilities[class]) - ln(others)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn log_odds_neither_saturate_nor_become_infinite() {
        assert!((log_odds(&[0.125, 0.75, 0.125], 1) - 3f64.ln()).abs() < 1e-6);
        assert!((log_odds(&[1.0, 1e-20], 0) - 1e20f64.ln()).abs() < 1e-6);
        assert!([0, 1].iter().all(|&class| log_odds(&[1.0, 0.0], class).is_finite()));
    }
}
