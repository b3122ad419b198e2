//! A symmetric matrix, stored as its lower half. Products with it are bound by reading it.

use ndarray::{Array1, Array2, s};

/// Bands of consecutive rows. Each stops at the column of its last row.
pub(super) struct Gram(pub Vec<Array2<f32>>);

impl Gram {
    pub fn times(&self, vector: &Array1<f32>) -> Array1<f32> {
        let mut product = Array1::zeros(vector.len());
        for band in &self.0 {
            let (first, factors) = (band.ncols() - band.nrows(), vector.slice(s![..band.ncols()]));
            for (at, row) in (first..).zip(band.rows()) {
                product[at] += row.dot(&factors);
                product.slice_mut(s![..first]).scaled_add(vector[at], &row.slice(s![..first]));
            }
        }
        product
    }
}
