//! Samples × features, with the names of both.

mod bits;
mod storage;

use ndarray::Array2;
use sprs::CsMat;

pub use bits::Bits;
pub use storage::Storage;

use crate::{Mismatch, Names, Rows};

/// Real values.
pub type DenseMatrix = FeatureMatrix<Array2<f32>>;
/// Real values, mostly zero.
pub type SparseMatrix = FeatureMatrix<CsMat<f32>>;
/// Presence or absence.
pub type BitMatrix = FeatureMatrix<Bits>;

/// Values with an id for each row and a feature name for each column.
#[derive(Clone, Debug, PartialEq)]
pub struct FeatureMatrix<S> {
    ids: Names,
    schema: Names,
    values: S,
}

impl<S: Storage> FeatureMatrix<S> {
    /// Names the rows and columns of `values`.
    pub fn new(ids: Names, schema: Names, values: S) -> Result<Self, Mismatch> {
        Mismatch::require_count("rows", ids.len(), values.row_count())?;
        Mismatch::require_count("columns", schema.len(), values.column_count())?;
        Ok(Self { ids, schema, values })
    }

    /// The id of each row.
    pub fn ids(&self) -> &Names {
        &self.ids
    }

    /// The name of each column.
    pub fn schema(&self) -> &Names {
        &self.schema
    }

    /// The values.
    pub fn values(&self) -> &S {
        &self.values
    }

    /// Fails unless the columns are `expected`, in that order.
    pub fn require_schema(&self, expected: &Names) -> Result<(), Mismatch> {
        self.schema.require(expected, "features")
    }
}

impl DenseMatrix {
    /// Each row's largest value and its column, the first one on a tie.
    pub fn row_maxima(&self) -> impl Iterator<Item = (usize, f32)> + '_ {
        self.values.rows().into_iter().map(|row| {
            let larger =
                |best: (usize, f32), next: (usize, f32)| if next.1 > best.1 { next } else { best };
            row.iter().copied().enumerate().fold((0, f32::NEG_INFINITY), larger)
        })
    }
}

impl<S: Storage> Rows for FeatureMatrix<S> {
    fn row_count(&self) -> usize {
        self.ids.len()
    }

    fn select(&self, rows: &[usize]) -> Self {
        Self {
            ids: self.ids.select(rows),
            schema: self.schema.clone(),
            values: Rows::select(&self.values, rows),
        }
    }
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    #[test]
    fn names_must_fit_the_values() {
        let names = Names::from_iter(["a", "b"]);
        let error = BitMatrix::new(names.clone(), names, Bits::zeros(2, 3)).unwrap_err();
        assert_eq!(error.to_string(), "expected 2 columns, found 3");
    }

    #[test]
    fn row_maxima_break_ties_to_the_left() {
        let names = Names::from_iter(["a", "b"]);
        let matrix = DenseMatrix::new(names.clone(), names, array![[0.5, 0.5], [0.25, 0.75]]);
        assert_eq!(Vec::from_iter(matrix.unwrap().row_maxima()), [(0, 0.5), (1, 0.75)]);
    }
}
