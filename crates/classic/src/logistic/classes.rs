//! Runs the solver on all columns, for each class against the rest.

use fearless_simd::{Level, dispatch, f32x16, f64x2, prelude::*};
use rayon::prelude::*;

use super::{
    lanes::Lanes,
    path::BATCH,
    solver::{Problem, Solver},
};

/// The iterations after which single precision is taken to be too coarse for the data. Classes
/// share a preconditioner and start cold, so they need more than prefixes do.
const SINGLE_PRECISION_ITERATIONS: usize = 1000;

/// The fit of one class against the rest.
pub(super) struct Margin {
    pub weights: Vec<f64>,
    pub intercept: f64,
    pub converged: bool,
}

/// Fits `classes` on all `width` features. Several share each pass over the matrix in single
/// precision, and one that is alone, or fails so, is fitted in double precision.
pub(super) fn fit(problem: &Problem, classes: &[usize], width: usize) -> Vec<Margin> {
    let limit = problem.settings.max_iterations;
    let alone = |class| dispatch!(Level::new(), simd => solve::<_, f64x2<_>>(simd, problem, &[class], width, limit));
    if let [class] = *classes {
        // Within the pool, its many small tasks are shared without a wake-up.
        return rayon::scope(|_| alone(class));
    }
    let limit = limit.min(SINGLE_PRECISION_ITERATIONS);
    let together = |batch| dispatch!(Level::new(), simd => solve::<_, f32x16<_>>(simd, problem, batch, width, limit));
    let tentative: Vec<_> = classes.par_chunks(BATCH).flat_map_iter(together).collect();
    let settle = |(fit, &class): (Margin, _)| if fit.converged { vec![fit] } else { alone(class) };
    tentative.into_par_iter().zip(classes).flat_map_iter(settle).collect()
}

#[inline(always)]
fn solve<S: Simd, V: Lanes<S>>(
    simd: S,
    problem: &Problem,
    classes: &[usize],
    width: usize,
    max_iterations: usize,
) -> Vec<Margin> {
    let mut solver = Solver::<S, V>::new(simd, problem, classes);
    let converged = solver.solve(&vec![problem.matrix.len(); V::LEN], max_iterations);
    let margin = |lane| {
        let mut weights = vec![0.0; width];
        for (&feature, weight) in problem.matrix.features.iter().zip(&solver.weights) {
            weights[feature] = weight.lane(lane);
        }
        Margin { weights, intercept: solver.intercept.lane(lane), converged: converged.test(lane) }
    };
    (0..classes.len()).map(margin).collect()
}
