//! Divisions of the rows into those that are fitted on and those that are scored.

use rand::seq::SliceRandom;

use crate::{Labels, Rng};

/// Two disjoint sets of rows, each in ascending order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Split {
    train: Vec<usize>,
    test: Vec<usize>,
}

impl Split {
    /// Splits `0..rows` by a predicate.
    pub fn new(rows: usize, is_test: impl Fn(usize) -> bool) -> Self {
        let (test, train) = (0..rows).partition(|&row| is_test(row));
        Self { train, test }
    }

    /// Holds out a random `fraction` of each class, rounded, but never a class's last row.
    pub fn stratified(labels: &Labels, fraction: f64, rng: &mut Rng) -> Self {
        let mut held_out = vec![false; labels.codes().len()];
        for mut rows in labels.rows_by_class() {
            rows.shuffle(rng);
            let wanted = (rows.len() as f64 * fraction).round() as usize;
            for &row in &rows[..wanted.min(rows.len().saturating_sub(1))] {
                held_out[row] = true;
            }
        }
        Self::new(held_out.len(), |row| held_out[row])
    }

    /// The rows to fit on.
    pub fn train(&self) -> &[usize] {
        &self.train
    }

    /// The rows to score.
    pub fn test(&self) -> &[usize] {
        &self.test
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rows, seeded};

    #[test]
    fn a_stratified_split_takes_its_share_of_each_class_but_never_the_last_row() {
        let labels = Labels::from_iter([vec!["a"; 20], vec!["b"; 10], vec!["c"]].concat());
        let split = Split::stratified(&labels, 0.6, &mut seeded(1));
        let sizes = |rows| Vec::from_iter(labels.select(rows).rows_by_class().iter().map(Vec::len));
        assert_eq!(sizes(split.test()), [12, 6, 0]);
        assert_eq!(sizes(split.train()), [8, 4, 1]);
    }
}
