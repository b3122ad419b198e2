//! The settings of a search for frequent patterns.

use ribolearn_core::{Context, Fit, Labels, Samples};
use ribolearn_structure::Structure;
use serde::{Deserialize, Serialize};

use crate::{Error, MAX_PATTERNS, MAX_SIZE, Matcher, Pattern, supports::Supports};

/// Which patterns to report. The default is nRC's: closed, 4 to 6 vertices, in 10% of structures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Miner {
    /// The fewest vertices, at least 1.
    pub min_size: usize,
    /// The most vertices, at most [`MAX_SIZE`].
    pub max_size: usize,
    /// The least fraction of the structures that must hold a pattern, above 0 and at most 1.
    pub support: f64,
    /// Whether to leave out a pattern that lies in a larger one, of at most `max_size` vertices,
    /// with the same support.
    pub closed: bool,
}

/// A pattern that mining found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frequent {
    /// The pattern.
    pub pattern: Pattern,
    /// The number of structures that hold it at least once.
    pub support: usize,
}

impl Default for Miner {
    fn default() -> Self {
        Self { min_size: 4, max_size: 6, support: 0.1, closed: true }
    }
}

impl Miner {
    /// Fails if a setting is out of range.
    pub fn validate(&self) -> Result<(), Error> {
        let (min, max) = (self.min_size, self.max_size);
        if !(1 <= min && min <= max && max <= MAX_SIZE) {
            return Err(Error::Sizes { min, max });
        }
        if !(0.0 < self.support && self.support <= 1.0) {
            return Err(Error::Support(self.support));
        }
        Ok(())
    }

    /// The frequent patterns, each once, in the order of [`Pattern`].
    ///
    /// Fails if a setting is out of range or there are more than [`MAX_PATTERNS`].
    pub fn mine(&self, structures: &[Structure]) -> Result<Vec<Frequent>, Error> {
        self.validate()?;
        let threshold = self.threshold(structures.len());
        let mut supports = Supports::count(structures, self.min_size..=self.max_size);
        if self.closed {
            supports.keep_closed(threshold);
        }
        let found = Vec::from_iter(supports.frequent(threshold).take(MAX_PATTERNS + 1));
        if found.len() > MAX_PATTERNS { Err(Error::TooManyPatterns) } else { Ok(found) }
    }

    /// ⌈support × total⌉. It divides, since 7 / 100 rounds to 0.07 but 0.07 × 100 exceeds 7.
    fn threshold(&self, total: usize) -> usize {
        1 + (1..total).take_while(|&count| (count as f64 / total as f64) < self.support).count()
    }
}

/// Makes a column of each frequent pattern, and fails if there is none. Labels play no part.
impl Fit<Samples<Structure>> for Miner {
    type Fitted = Matcher;
    type Error = Error;

    fn fit(&self, input: &Samples<Structure>, _: &Labels, _: Context) -> Result<Matcher, Error> {
        let found = self.mine(input.items())?;
        if found.is_empty() {
            return Err(Error::NoPatterns);
        }
        Matcher::from_schema(&found.iter().map(|frequent| frequent.pattern.to_string()).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_threshold_is_the_exact_ceiling() {
        for thousandths in 1..=1000_usize {
            let miner = Miner { support: thousandths as f64 / 1000.0, ..Miner::default() };
            for total in [1, 7, 100, 381, 389, 1000, 6320] {
                assert_eq!(miner.threshold(total), (thousandths * total).div_ceil(1000));
            }
        }
    }

    #[test]
    fn settings_out_of_range_are_refused() {
        for (min, max) in [(0, 4), (5, 4), (4, MAX_SIZE + 1)] {
            let miner = Miner { min_size: min, max_size: max, ..Miner::default() };
            assert_eq!(miner.mine(&[]), Err(Error::Sizes { min, max }));
        }
        for support in [0.0, -0.1, 1.01, f64::NAN] {
            let result = Miner { support, ..Miner::default() }.mine(&[]);
            assert!(matches!(result, Err(Error::Support(_))), "{support}");
        }
    }

    #[test]
    fn no_structures_have_no_patterns_and_cannot_be_fitted() {
        assert_eq!(Miner::default().mine(&[]), Ok(Vec::new()));
        let empty = Samples::from_iter([("a", Structure::unpaired(Default::default()))]);
        let fitted = Miner::default().fit(&empty, &Labels::from_iter(["x"]), Context::silent(0));
        assert_eq!(fitted.err(), Some(Error::NoPatterns));
    }
}
