//! Stratified k-fold splits.

use rand::seq::SliceRandom;
use ribolearn_core::{Labels, Rows, Split, seeded};

/// Why rows cannot be divided into folds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// One fold would leave nothing to fit on.
    #[error("cross-validation needs at least 2 folds, not {0}")]
    TooFewFolds(usize),
    /// A fold would have nothing to score.
    #[error("{folds} folds need at least {folds} samples, not {rows}")]
    TooManyFolds {
        /// The number of folds asked for.
        folds: usize,
        /// The number of rows.
        rows: usize,
    },
}

/// Random splits whose test sets hold every row once.
///
/// The test sets differ in size by at most 1, both in total and for each class.
pub fn stratified_folds(labels: &Labels, folds: usize, seed: u64) -> Result<Vec<Split>, Error> {
    let rows = labels.row_count();
    if folds < 2 {
        return Err(Error::TooFewFolds(folds));
    }
    if folds > rows {
        return Err(Error::TooManyFolds { folds, rows });
    }

    let mut rng = seeded(seed);
    let mut classes = labels.rows_by_class();
    classes.iter_mut().for_each(|class| class.shuffle(&mut rng));
    // Each class is dealt on from where the last one stopped, which keeps the totals level.
    let mut fold_of = vec![0; rows];
    for (dealt, &row) in classes.iter().flatten().enumerate() {
        fold_of[row] = dealt % folds;
    }
    Ok((0..folds).map(|fold| Split::new(rows, |row| fold_of[row] == fold)).collect())
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn folds_hold_every_row_once_and_differ_in_size_by_at_most_one() {
        let mut rng = seeded(1);
        for seed in 0..200 {
            let rows = rng.random_range(2..60);
            let labels: Labels = (0..rows).map(|_| rng.random_range(0..5).to_string()).collect();
            let folds = rng.random_range(2..=rows.min(12));
            let splits = stratified_folds(&labels, folds, seed).unwrap();
            assert_eq!(splits.len(), folds);

            let mut tested = Vec::from_iter(splits.iter().flat_map(Split::test).copied());
            tested.sort_unstable();
            assert_eq!(tested, Vec::from_iter(0..rows));

            for group in labels.rows_by_class().iter().chain([&tested]) {
                let size =
                    |split: &Split| split.test().iter().filter(|r| group.contains(r)).count();
                let sizes = || splits.iter().map(size);
                assert!(sizes().max().unwrap() - sizes().min().unwrap() <= 1);
            }
        }
    }

    #[test]
    fn the_seed_alone_decides_the_folds() {
        let labels = Labels::from_iter(["a", "b"].repeat(20));
        assert_eq!(stratified_folds(&labels, 4, 1), stratified_folds(&labels, 4, 1));
        assert_ne!(stratified_folds(&labels, 4, 1), stratified_folds(&labels, 4, 2));
    }

    #[test]
    fn an_impossible_number_of_folds_is_refused() {
        let labels = Labels::from_iter(["a", "b", "a"]);
        let message = |folds| stratified_folds(&labels, folds, 0).unwrap_err().to_string();
        assert_eq!(message(1), "cross-validation needs at least 2 folds, not 1");
        assert_eq!(message(4), "4 folds need at least 4 samples, not 3");
    }
}
