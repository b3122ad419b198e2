//! What dense, sparse and bit matrices have in common.

use std::borrow::Cow;

use ndarray::{Array2, Axis};
use sprs::{CsMat, CsVecView};

use crate::Rows;

/// The values of a [`FeatureMatrix`](super::FeatureMatrix).
pub trait Storage: Rows + Sync {
    /// The number of columns.
    fn column_count(&self) -> usize;

    /// Overwrites `out`, which has one value a column, with a row.
    fn copy_row(&self, row: usize, out: &mut [f32]);

    /// All values, row after row, if that is how they are stored.
    fn as_dense(&self) -> Option<&[f32]> {
        None
    }

    /// The values, stored by row (CSR).
    fn to_sparse(&self) -> Cow<'_, CsMat<f32>> {
        let mut dense = vec![0.0; self.column_count()];
        let (mut starts, mut columns, mut values) = (vec![0], Vec::new(), Vec::new());
        for row in 0..self.row_count() {
            self.copy_row(row, &mut dense);
            for (column, &value) in dense.iter().enumerate().filter(|(_, value)| **value != 0.0) {
                columns.push(column);
                values.push(value);
            }
            starts.push(columns.len());
        }
        Cow::Owned(CsMat::new((self.row_count(), dense.len()), starts, columns, values))
    }
}

impl Rows for Array2<f32> {
    fn row_count(&self) -> usize {
        self.nrows()
    }

    fn select(&self, rows: &[usize]) -> Self {
        (**self).select(Axis(0), rows)
    }
}

impl Storage for Array2<f32> {
    fn column_count(&self) -> usize {
        self.ncols()
    }

    fn copy_row(&self, row: usize, out: &mut [f32]) {
        let row = self.row(row);
        match row.to_slice() {
            Some(values) => out.copy_from_slice(values),
            None => row.assign_to(out),
        }
    }

    fn as_dense(&self) -> Option<&[f32]> {
        self.as_slice()
    }
}

impl Rows for CsMat<f32> {
    fn row_count(&self) -> usize {
        self.rows()
    }

    fn select(&self, rows: &[usize]) -> Self {
        let (mut starts, rows) = (vec![0], rows.iter().map(|&row| sparse_row(self, row)));
        let entries = rows.clone().map(|row| row.nnz()).sum();
        let (mut columns, mut values) = (Vec::with_capacity(entries), Vec::with_capacity(entries));
        for row in rows {
            columns.extend_from_slice(row.indices());
            values.extend_from_slice(row.data());
            starts.push(columns.len());
        }
        Self::new((starts.len() - 1, self.cols()), starts, columns, values)
    }
}

impl Storage for CsMat<f32> {
    fn column_count(&self) -> usize {
        self.cols()
    }

    fn copy_row(&self, row: usize, out: &mut [f32]) {
        out.fill(0.0);
        for (column, &value) in sparse_row(self, row).iter() {
            out[column] = value;
        }
    }

    fn to_sparse(&self) -> Cow<'_, CsMat<f32>> {
        if self.is_csr() { Cow::Borrowed(self) } else { Cow::Owned(self.to_csr()) }
    }
}

fn sparse_row(matrix: &CsMat<f32>, row: usize) -> CsVecView<'_, f32> {
    assert!(matrix.is_csr(), "a sparse feature matrix must be stored by row (CSR)");
    matrix.outer_view(row).expect("the row is in range")
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::{Bits, seeded};

    fn selected(storage: &impl Storage, rows: &[usize]) -> Vec<Vec<f32>> {
        let storage = storage.select(rows);
        let copy = |row| {
            let mut out = vec![f32::NAN; storage.column_count()];
            storage.copy_row(row, &mut out);
            out
        };
        (0..storage.row_count()).map(copy).collect()
    }

    #[test]
    fn every_storage_gives_the_same_rows() {
        let mut rng = seeded(1);
        for columns in [0, 1, 63, 64, 65, 200] {
            let dense = Array2::from_shape_fn((5, columns), |_| f32::from(rng.random_bool(0.3)));
            let mut bits = Bits::zeros(5, columns);
            for ((row, column), _) in dense.indexed_iter().filter(|(_, value)| **value == 1.0) {
                bits.set(row, column);
            }
            let rows = [4, 0, 4, 2];
            let expected = rows.map(|row| dense.row(row).to_vec());
            assert_eq!(selected(&dense, &rows), expected);
            assert_eq!(selected(&bits, &rows), expected);
            assert_eq!(selected(&*dense.to_sparse(), &rows), expected);
            assert_eq!(selected(&*bits.to_sparse(), &rows), expected);
        }
    }
}
