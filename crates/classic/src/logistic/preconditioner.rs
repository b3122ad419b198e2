//! Approximate inverses of the Hessian, which turn gradients into better directions.
//!
//! Each is as thorough as can be built in about the time that the fit has taken so far, so only a
//! hard problem pays for a costly one.

mod columnwise;
mod gram;
mod moments;
mod rowwise;

use fearless_simd::prelude::*;

use self::{columnwise::Columnwise, rowwise::Rowwise};
use super::{lanes::Lanes, matrix::Matrix, products::Products};

/// The fewest and the most rows of the dense system.
const SIZE: (usize, usize) = (96, 2048);
/// About how many dense multiplications take as long as an iteration spends on an entry.
const DENSE_SPEEDUP: usize = 32;
/// The iterations that a fit gets before it counts as hard.
pub(super) const PATIENCE: usize = 20;
/// The fewest iterations between two builds.
const MIN_LIFE: usize = 4;

/// An approximate inverse, of the kind that suits the shape of the matrix.
pub(super) enum Preconditioner {
    Columnwise(Columnwise),
    Rowwise(Rowwise),
}

impl Preconditioner {
    /// One that serves no columns.
    pub fn none() -> Self {
        Self::Columnwise(Columnwise::default())
    }

    /// Whether it will do for the start of a new fit on `count` columns.
    pub fn serves(&self, count: usize) -> bool {
        matches!(self, Self::Columnwise(inner) if count <= inner.count())
    }

    /// Fits it to `count` columns and each row's curvature, after so many `iterations` of a fit.
    /// Returns the iterations until it should be built again.
    pub fn rebuild(
        &mut self,
        matrix: &Matrix,
        count: usize,
        curvatures: Vec<f64>,
        iterations: usize,
    ) -> usize {
        let (rows, iteration_cost) =
            (matrix.rows, (matrix.entries_before(count) + matrix.rows) * DENSE_SPEEDUP);
        let paid_by = |iterations: usize| {
            (iterations * iteration_cost / (rows + SIZE.1)).isqrt().clamp(SIZE.0, SIZE.1)
        };
        let mut size = paid_by(iterations);
        // One that is whole only goes stale, so it is renewed as often as it pays for itself.
        let payback = |size: usize| MIN_LIFE + size * size * (rows + size) / iteration_cost;
        if iterations > 0 && rows <= size && rows < count {
            match self {
                Self::Rowwise(inner) if inner.count == count => inner.reweigh(&curvatures),
                _ => *self = Self::Rowwise(Rowwise::new(matrix, count, &curvatures)),
            }
            return payback(rows);
        }
        // With room for the next prefixes.
        let (is_sweep, count) = (count < matrix.len(), matrix.len().min(2 * count));
        if is_sweep {
            // Dense columns outside the block would slow each of them.
            let entries = |index| matrix.entries_before(index + 1) - matrix.entries_before(index);
            let dense = (0..count).filter(|&index| 2 * entries(index) > rows).count();
            size = size.max(dense.min(paid_by(PATIENCE)));
        }
        *self = Self::Columnwise(Columnwise::new(matrix, count, curvatures, size));
        if count <= size { payback(count) } else { PATIENCE.max(iterations / 2) }
    }

    /// Applies it to `gradient`, in which each lane has its own count of columns.
    #[inline(always)]
    pub fn apply<S: Simd, V: Lanes<S>>(
        &self,
        products: &mut Products<S, V>,
        gradient: &[V],
        counts: &[usize],
        out: &mut [V],
    ) {
        match self {
            Self::Columnwise(inner) => inner.apply(products.simd, gradient, counts, out),
            Self::Rowwise(inner) => inner.apply(products, gradient, counts, out),
        }
    }
}
