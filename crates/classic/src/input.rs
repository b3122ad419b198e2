//! The checks that every classifier makes of its input.

use std::borrow::Cow;

use ribolearn_core::{FeatureMatrix, Labels, Mismatch, SparseMatrix, Storage};
use sprs::CsMat;

use crate::{Error, columns::Columns};

/// The values by row, once they are known to be finite.
pub(crate) fn finite<S: Storage>(matrix: &FeatureMatrix<S>) -> Result<Cow<'_, CsMat<f32>>, Error> {
    let values = matrix.values().to_sparse();
    if all(values.data(), f32::is_finite) {
        return Ok(values);
    }
    for (id, row) in matrix.ids().iter().zip(values.outer_iterator()) {
        if let Some((column, _)) = row.iter().find(|(_, value)| !value.is_finite()) {
            return Err(Error::NotFinite {
                sample: id.clone(),
                feature: matrix.schema().name(column).into(),
            });
        }
    }
    Ok(values)
}

#[inline(always)]
pub(crate) fn all(values: &[f32], holds: impl Fn(f32) -> bool) -> bool {
    // Unlike a search, a fold is vectorised.
    values.iter().fold(true, |all, &value| all & holds(value))
}

/// Whether `value` is 0 or 1, with no branch.
#[inline(always)]
pub(crate) fn is_flag(value: f32) -> bool {
    (value == 0.0) | (value == 1.0)
}

/// The values by column, once they and their labels are known to be fit for training.
pub(crate) fn training<S: Storage>(
    matrix: &FeatureMatrix<S>,
    labels: &Labels,
) -> Result<Columns, Error> {
    require_labels(matrix, labels)?;
    Ok(Columns::new(&*finite(matrix)?))
}

/// Fails unless there is a label a row, and at least two classes have one.
pub(crate) fn require_labels<S: Storage>(
    matrix: &FeatureMatrix<S>,
    labels: &Labels,
) -> Result<(), Error> {
    Mismatch::require_count("labels", matrix.ids().len(), labels.codes().len())?;
    let found = labels.class_sizes().into_iter().filter(|&rows| rows > 0).count();
    if found < 2 { Err(Error::TooFewClasses { found }) } else { Ok(()) }
}

/// Fails unless each of `widths` is a prefix of `matrix` and holds the one before it.
pub(crate) fn require_prefixes(matrix: &SparseMatrix, widths: &[usize]) -> Result<(), Error> {
    let columns = matrix.schema().len();
    let valid = widths.iter().chain([&columns]).is_sorted();
    if valid { Ok(()) } else { Err(Error::Widths { columns }) }
}
