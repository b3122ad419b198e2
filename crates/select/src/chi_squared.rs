//! The χ² statistic of each feature against the classes.

use ribolearn_core::{Labels, Mismatch, Rows, SparseMatrix};

use crate::{Error, error::require_values};

/// How far each column's sum in each class is from that class's share of the whole sum.
///
/// This is scikit-learn's `chi2`, except that a column of zeros scores 0 and not NaN.
pub fn chi_squared(matrix: &SparseMatrix, labels: &Labels) -> Result<Vec<f64>, Error> {
    Mismatch::require_count("labels", matrix.row_count(), labels.row_count())?;
    require_values(matrix, |value| value.is_finite() && value >= 0.0, "finite and not negative")?;
    let share = |rows: usize| rows as f64 / labels.row_count() as f64;
    let shares = Vec::from_iter(labels.class_sizes().into_iter().map(share));

    let mut sums = vec![0.0; matrix.schema().len() * shares.len()];
    matrix.values().iter().for_each(|(&value, (row, column))| {
        sums[column * shares.len() + labels.codes()[row]] += f64::from(value);
    });
    let statistic = |observed: &[f64]| {
        let total: f64 = observed.iter().sum();
        let expected = shares.iter().map(|share| share * total);
        let cells = observed.iter().zip(expected).filter(|(_, expected)| *expected > 0.0);
        cells.fold(0.0, |sum, (observed, expected)| sum + (observed - expected).powi(2) / expected)
    };
    Ok(sums.chunks_exact(shares.len()).map(statistic).collect())
}
