//! Which rows each step sees.

use std::ops::RangeInclusive;

use rand::seq::SliceRandom;
use ribolearn_core::Rng;

/// Fewer steps an epoch would leave a small data set unlearnt.
const MIN_STEPS: usize = 32;

/// Batches of one size, cut from an endless series of shuffles of the rows.
pub(super) struct Batches {
    rows: Vec<usize>,
    used: usize,
    pub size: usize,
}

impl Batches {
    pub fn new(rows: &[usize], sizes: &RangeInclusive<usize>) -> Self {
        let size = (rows.len() / MIN_STEPS).clamp(*sizes.start(), *sizes.end()).min(rows.len());
        Self { rows: rows.to_vec(), used: rows.len(), size }
    }

    pub fn steps_per_epoch(&self) -> usize {
        (self.rows.len() / self.size).max(MIN_STEPS)
    }

    /// The rows of the next step. Those too few for a last batch go back into the next shuffle.
    pub fn draw(&mut self, rng: &mut Rng) -> &[usize] {
        if self.used + self.size > self.rows.len() {
            self.rows.shuffle(rng);
            self.used = 0;
        }
        self.used += self.size;
        &self.rows[self.used - self.size..self.used]
    }
}

#[cfg(test)]
mod tests {
    use ribolearn_core::seeded;

    use super::*;

    #[test]
    fn an_epoch_sees_each_row_once_in_a_new_order() {
        let (rows, mut rng) = (Vec::from_iter(100..500), seeded(1));
        let mut batches = Batches::new(&rows, &(8..=10));
        let steps = batches.steps_per_epoch();
        let mut epoch = || Vec::from_iter((0..steps).flat_map(|_| batches.draw(&mut rng).to_vec()));
        let (first, mut second) = (epoch(), epoch());
        assert_ne!(first, second);
        second.sort_unstable();
        assert_eq!(second, rows);
    }
}
