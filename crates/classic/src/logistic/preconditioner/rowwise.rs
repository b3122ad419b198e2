//! The whole inverse of the Hessian for a matrix with few rows, by the Woodbury identity:
//! `(I + ZᵀZ)⁻¹ = I − Zᵀ (I + Z Zᵀ)⁻¹ Z`, where `Z` is the matrix, centred and weighted.

use fearless_simd::prelude::*;
use ndarray::{Array1, Array2};

use super::gram::gram;
use crate::{
    block::PANEL,
    logistic::{
        cholesky::Cholesky,
        lanes::{Lanes, truncate},
        matrix::{Layout, Matrix},
        products::Products,
    },
};

/// The factored `I + Z Zᵀ`.
pub struct Rowwise {
    /// The number of columns that it covers.
    pub count: usize,
    /// The lower triangle of `X Xᵀ`.
    gram: Array2<f64>,
    /// The square roots of the rows' curvatures.
    roots: Array1<f64>,
    /// Each row's share of all curvature.
    shares: Array1<f64>,
    system: Cholesky,
}

impl Rowwise {
    /// Covers exactly `count` columns, given each row's curvature.
    pub fn new(matrix: &Matrix, count: usize, curvatures: &[f64]) -> Self {
        let gram = row_products(matrix, count);
        let (roots, shares, system) = Default::default();
        let mut this = Self { count, gram, roots, shares, system };
        this.reweigh(curvatures);
        this
    }

    /// Follows a change of the curvatures.
    pub fn reweigh(&mut self, curvatures: &[f64]) {
        let curvatures = ndarray::aview1(curvatures);
        (self.roots, self.shares) = (curvatures.sqrt(), &curvatures / curvatures.sum());
        let lower = |(one, other): (usize, usize)| self.gram[[one.max(other), one.min(other)]];
        let mut system = Array2::from_shape_fn(self.gram.dim(), lower);
        let means = system.dot(&self.shares);
        let grand_mean = means.dot(&self.shares);
        for ((one, other), value) in system.indexed_iter_mut() {
            let centred = *value - means[one] - means[other] + grand_mean;
            *value = centred * self.roots[one] * self.roots[other];
        }
        self.system = Cholesky::of_identity_plus(system);
    }

    /// Applies the inverse to `gradient`. It is exact for a lane with all the columns.
    #[inline(always)]
    pub fn apply<S: Simd, V: Lanes<S>>(
        &self,
        products: &mut Products<S, V>,
        gradient: &[V],
        counts: &[usize],
        out: &mut [V],
    ) {
        let (simd, rows) = (products.simd, self.roots.len());
        let (mut mean, mut total) = (V::all(simd, 0.0), V::all(simd, 0.0));
        let mut line = vec![total; rows];
        products.multiply(gradient, &mut line);
        for (value, &share) in line.iter().zip(&self.shares) {
            mean = value.mul_add(V::element(share), mean);
        }
        for (value, &root) in line.iter_mut().zip(&self.roots) {
            *value = (mean - *value) * V::element(root);
        }
        self.system.solve(simd, &mut line, &[]);
        for (value, &root) in line.iter_mut().zip(&self.roots) {
            *value *= V::element(root);
            total += *value;
        }
        for (value, &share) in line.iter_mut().zip(&self.shares) {
            *value -= total * V::element(share);
        }
        out.copy_from_slice(gradient);
        products.add_transposed(&line, out);
        truncate(simd, out, counts);
    }
}

/// The lower triangle of `X Xᵀ`, over the first `count` columns.
fn row_products(matrix: &Matrix, count: usize) -> Array2<f64> {
    match &matrix.layout {
        Layout::Dense(dense) => gram(count, matrix.rows, |columns, first, panel| {
            for (lane, row) in (first..matrix.rows).take(PANEL).enumerate() {
                let values = panel.iter_mut().zip(&dense.row(row)[columns.clone()]);
                values.for_each(|(out, &value)| out[lane] = value.into());
            }
        }),
        Layout::Sparse(columns, _) => {
            let mut gram = Array2::zeros((matrix.rows, matrix.rows));
            for column in (0..count).map(|index| columns.column(index)) {
                for (index, one) in column.iter().enumerate() {
                    let mut sums = gram.row_mut(one.row as usize);
                    for other in &column[..=index] {
                        sums[other.row as usize] += f64::from(one.value) * f64::from(other.value);
                    }
                }
            }
            gram
        }
    }
}
