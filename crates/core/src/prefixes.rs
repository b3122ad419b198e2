//! Judging ever longer runs of a matrix's leading columns, as a sweep over ranked features does.
//!
//! The runs are nested, so one call gets them all and can share work between them.

use crate::{Context, Labels, Probabilities, SparseMatrix};

/// A classifier that is fitted once for each number of leading columns.
pub trait FitPrefixes: Sync {
    /// Why fitting can fail.
    type Error;

    /// For each of the ascending `widths`, the predictions for `test` of a fit on that many leading
    /// columns of `train`.
    fn predict_prefixes(
        &self,
        train: &SparseMatrix,
        labels: &Labels,
        test: &SparseMatrix,
        widths: &[usize],
        context: Context,
    ) -> Result<Vec<Probabilities>, Self::Error>;
}

/// A measure of how well leading columns tell the classes apart.
pub trait ScorePrefixes {
    /// Why scoring can fail.
    type Error;

    /// For each of the ascending `widths`, the score of that many leading columns. Higher is better.
    fn score_prefixes(
        &self,
        matrix: &SparseMatrix,
        labels: &Labels,
        widths: &[usize],
        context: Context,
    ) -> Result<Vec<f64>, Self::Error>;
}
