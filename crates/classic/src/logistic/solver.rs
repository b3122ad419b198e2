//! Preconditioned nonlinear conjugate gradients, for a fit in each SIMD lane.
//!
//! The intercept is kept at its best for the weights. What is left is 1-strongly convex in them, so
//! half the squared gradient bounds the distance of the objective from its minimum.

use fearless_simd::prelude::*;

use super::{
    Logistic,
    lanes::{Lanes, add_scaled, dot, truncate},
    margins::Margins,
    matrix::Matrix,
    preconditioner::{PATIENCE, Preconditioner},
    products::{BAND, Products},
};

/// A share of the loss too small to be worth saving.
const NO_SIGNAL: f64 = 1e-12;

/// The training data and the settings.
pub(super) struct Problem<'a> {
    pub matrix: Matrix<'a>,
    pub codes: &'a [usize],
    pub settings: &'a Logistic,
}

/// Solves one batch of prefixes after another, or a single batch of classes.
pub(super) struct Solver<'a, S, V> {
    simd: S,
    problem: &'a Problem<'a>,
    /// The first lanes each fit one of so many classes against the rest. The others repeat the last.
    classes: usize,
    pub weights: Vec<V>,
    pub intercept: V,
    margins: Margins<S, V>,
    preconditioner: Preconditioner,
}

impl<'a, S: Simd, V: Lanes<S>> Solver<'a, S, V> {
    #[inline(always)]
    pub fn new(simd: S, problem: &'a Problem, classes: &[usize]) -> Self {
        let c = problem.settings.c;
        let signed_weight = |&code: &usize| {
            let is_own = |lane: usize| code == classes[lane.min(classes.len() - 1)];
            V::from_fn(simd, |lane| V::element(if is_own(lane) { -c } else { c }))
        };
        Self {
            simd,
            problem,
            classes: classes.len(),
            weights: Vec::new(),
            intercept: V::all(simd, 0.0),
            margins: Margins::new(simd, problem.codes.iter().map(signed_weight).collect()),
            preconditioner: Preconditioner::none(),
        }
    }

    /// Fits each lane on its own count of columns, and tells which lanes converged. The counts
    /// ascend, also from one call to the next.
    #[inline(always)]
    pub fn solve(&mut self, counts: &[usize], max_iterations: usize) -> V::Mask {
        let (simd, Problem { matrix, .. }) = (self.simd, self.problem);
        let (zero, widest) = (V::all(simd, 0.0), counts[V::LEN - 1]);
        let count = widest.next_multiple_of(BAND).min(matrix.len());
        if self.classes == 1 {
            self.start_from_last_lane();
        }
        self.weights.resize(count, zero);
        let [mut gradient, mut scaled, mut direction] = [(); 3].map(|()| vec![zero; count]);
        let mut products = Products::new(simd, &matrix.layout);
        let mut line = vec![zero; matrix.rows];
        let (mut last_norm, mut rebuild_at) = (zero, PATIENCE);
        let mut converged = V::Mask::splat(simd, false);
        for iteration in 0..=max_iterations {
            self.intercept += self.margins.fit_intercept();
            gradient.copy_from_slice(&self.weights);
            products.add_transposed(&self.margins.residuals, &mut gradient);
            truncate(simd, &mut gradient, counts);
            converged |= self.is_optimal(&gradient);
            if converged.all_true() || iteration == max_iterations {
                break;
            }

            // Classes soon differ in which rows are hard, so only a first preconditioner suits all.
            let is_stale = iteration == rebuild_at && self.classes == 1;
            if is_stale || (iteration == 0 && !self.preconditioner.serves(widest)) {
                let curvatures = self.margins.curvatures.iter().map(|&value| self.shared(value));
                let life =
                    self.preconditioner.rebuild(matrix, widest, curvatures.collect(), iteration);
                (last_norm, rebuild_at) = (zero, iteration + life);
            }
            let overlap = dot(simd, &gradient, &scaled);
            self.preconditioner.apply(&mut products, &gradient, counts, &mut scaled);
            let norm = dot(simd, &gradient, &scaled);
            let momentum = (norm - overlap) / last_norm;
            let momentum =
                (last_norm.simd_gt(zero) & momentum.simd_gt(zero)).select(momentum, zero);
            last_norm = norm;
            let mut penalty = (zero, zero);
            for ((change, &scaled), weight) in direction.iter_mut().zip(&scaled).zip(&self.weights)
            {
                *change = change.mul_sub(momentum, scaled);
                penalty = (weight.mul_add(*change, penalty.0), change.mul_add(*change, penalty.1));
            }

            products.multiply(&direction, &mut line);
            let shift = self.margins.centre(&mut line);
            let step = self.margins.descend(&line, penalty, !converged);
            add_scaled(&mut self.weights, step, &direction);
            self.intercept += step * shift;
        }
        converged & self.intercept.is_finite()
    }

    /// The curvature for the one preconditioner: that of the widest prefix, or the classes' mean.
    #[inline(always)]
    fn shared(&self, curvature: V) -> f64 {
        let lanes = (0..self.classes - 1).chain([V::LEN - 1]);
        lanes.map(|lane| curvature.lane(lane)).sum::<f64>() / self.classes as f64
    }

    /// Copies the widest fit so far to every lane.
    #[inline(always)]
    fn start_from_last_lane(&mut self) {
        let Margins { values, residuals, curvatures, .. } = &mut self.margins;
        let intercept = std::slice::from_mut(&mut self.intercept);
        for part in [&mut self.weights, intercept, values, residuals, curvatures] {
            for value in part {
                *value = V::splat(self.simd, value[V::LEN - 1]);
            }
        }
    }

    #[inline(always)]
    fn is_optimal(&self, gradient: &[V]) -> V::Mask {
        let half = V::element(0.5);
        let loss = self.margins.loss_bound();
        // Tiny features barely lower the loss, but should rank the rows rightly all the same.
        let saved = loss.mul_add(V::element(NO_SIGNAL), self.margins.spread() * half);
        let scale = dot(self.simd, &self.weights, &self.weights).mul_add(half, loss.min(saved));
        let allowed = scale * V::element(self.problem.settings.tolerance);
        (dot(self.simd, gradient, gradient) * half).simd_le(allowed) & allowed.is_finite()
    }
}
