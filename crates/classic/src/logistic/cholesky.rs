//! Solving a symmetric positive definite system, or any leading part of it.

use fearless_simd::prelude::*;
use ndarray::{Array2, Axis};

use super::lanes::{Lanes, truncate};

/// Added to the diagonal, in proportion, so that huge collinear columns still have a factor.
const RIDGE: f64 = 1e-12;

/// The lower triangle `L` of `L Lᵀ = I + A`, row after row, with its diagonal inverted.
#[derive(Default)]
pub(crate) struct Cholesky(Vec<f64>);

impl Cholesky {
    /// Factors `I + matrix`, reading only the lower triangle of the semidefinite `matrix`.
    pub fn of_identity_plus(mut matrix: Array2<f64>) -> Self {
        let mut packed = Vec::new();
        for row in 0..matrix.nrows() {
            for column in 0..=row {
                let done = |row| matrix.row(row).split_at(Axis(0), column).0;
                let known = done(row).dot(&done(column));
                let value = matrix[[row, column]];
                matrix[[row, column]] = if column < row {
                    (value - known) * matrix[[column, column]]
                } else {
                    (1.0 + (value - known).max(0.0) + RIDGE * value).sqrt().recip()
                };
                packed.push(matrix[[row, column]]);
            }
        }
        Self(packed)
    }

    #[inline(always)]
    fn row(&self, row: usize) -> (&[f64], f64) {
        let start = row * (row + 1) / 2;
        (&self.0[start..start + row], self.0[start + row])
    }

    /// Solves in place. Each lane solves the leading system of its own size, whose factor is the
    /// leading part of the whole one.
    #[inline(always)]
    pub fn solve<S: Simd, V: Lanes<S>>(&self, simd: S, values: &mut [V], sizes: &[usize]) {
        for row in 0..values.len() {
            let (factors, scale) = self.row(row);
            let mut sums = [values[row], V::all(simd, 0.0)];
            for (&factor, &known) in factors.iter().zip(&*values) {
                sums = [sums[1], known.mul_add(V::element(-factor), sums[0])];
            }
            values[row] = (sums[0] + sums[1]) * V::element(scale);
        }
        truncate(simd, values, sizes);
        for row in (0..values.len()).rev() {
            let (factors, scale) = self.row(row);
            values[row] *= V::element(scale);
            let known = values[row];
            for (&factor, value) in factors.iter().zip(&mut *values) {
                *value = known.mul_add(V::element(-factor), *value);
            }
        }
    }
}
