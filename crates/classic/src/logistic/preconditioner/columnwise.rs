//! An approximate inverse of the Hessian: whole for the heaviest columns, diagonal for the rest.
//!
//! A few dense or unscaled columns make most of a Hessian's bad conditioning. When the block holds
//! every column, the solver is close to Newton's method.

use fearless_simd::prelude::*;

use super::moments::{covariances, moments, row_squares};
use crate::logistic::{cholesky::Cholesky, lanes::Lanes, matrix::Matrix};

/// The block is made this much softer than the light columns alone would make it, which puts its
/// eigenvalues among theirs and not below them.
const SOFTENING: f64 = 3.0;

/// Turns gradients into better directions, for any prefix of the columns that it covers.
#[derive(Default)]
pub struct Columnwise {
    /// The inverse diagonal.
    scales: Vec<f64>,
    /// The columns of the block, ascending.
    heavy: Vec<usize>,
    block: Cholesky,
}

impl Columnwise {
    /// Covers `count` columns with a block of `size`, given each row's curvature.
    pub fn new(matrix: &Matrix, count: usize, mut curvatures: Vec<f64>, size: usize) -> Self {
        let (means, diagonal) = moments(matrix, count, &curvatures);

        let mut order = Vec::from_iter(0..count);
        if size < count {
            order.select_nth_unstable_by(size, |&a, &b| diagonal[b].total_cmp(&diagonal[a]));
        }
        let (heavy, light) = order.split_at_mut(size.min(count));
        heavy.sort_unstable();
        light.sort_unstable();

        let mut scales = vec![1.0; count];
        if light.len() < matrix.rows {
            scales = diagonal.iter().map(|diagonal| 1.0 / (1.0 + diagonal)).collect();
        } else {
            // Scaling so many columns would lead out of the span of the rows, where the answer
            // lies. They can also absorb a change in any one row, which softens it for the block.
            for (curvature, squares) in curvatures.iter_mut().zip(row_squares(matrix, light)) {
                *curvature = (curvature.recip() + squares * SOFTENING).recip();
            }
        }
        let block = Cholesky::of_identity_plus(covariances(matrix, heavy, &means, &curvatures));
        Self { scales, heavy: heavy.to_vec(), block }
    }

    /// The number of columns that it covers.
    pub fn count(&self) -> usize {
        self.scales.len()
    }

    /// Applies the inverse to `gradient`, in which each lane has its own count of columns.
    #[inline(always)]
    pub fn apply<S: Simd, V: Lanes<S>>(
        &self,
        simd: S,
        gradient: &[V],
        counts: &[usize],
        out: &mut [V],
    ) {
        for ((out, &gradient), &scale) in out.iter_mut().zip(gradient).zip(&self.scales) {
            *out = gradient * V::element(scale);
        }
        let within = |&count: &usize| self.heavy.partition_point(|&index| index < count);
        let heavy = &self.heavy[..within(&gradient.len())];
        let mut part = Vec::from_iter(heavy.iter().map(|&index| gradient[index]));
        self.block.solve(simd, &mut part, &Vec::from_iter(counts.iter().map(within)));
        for (&index, value) in heavy.iter().zip(part) {
            out[index] = value;
        }
    }
}
