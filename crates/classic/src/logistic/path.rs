//! Runs the solver for two classes along a path of prefixes.

use fearless_simd::{Level, dispatch, f32x16, f64x2, prelude::*};
use ndarray::Array1;
use rayon::prelude::*;

use super::{
    lanes::Lanes,
    solver::{Problem, Solver},
};
use crate::values::Values;

/// The fits that run at once in single precision.
pub(super) const BATCH: usize = 16;
/// The iterations after which single precision is taken to be too coarse for the data.
const SINGLE_PRECISION_ITERATIONS: usize = 100;

/// What the fit on one prefix makes of the test rows.
pub(super) struct Outcome {
    pub margins: Array1<f64>,
    pub converged: bool,
}

/// The outcome for each of `widths`.
pub(super) fn sweep(problem: &Problem, test: &Values, widths: &[usize]) -> Vec<Outcome> {
    // Work grows with the width, so the widest third is about half of it. More paths would spend
    // more on their cold starts than a few cores win back.
    let (narrow, wide) = widths.split_at(widths.len() - widths.len() / 3 / BATCH * BATCH);
    let paths = [narrow, wide].into_par_iter();
    paths.flat_map_iter(|widths| path(problem, test, widths)).collect()
}

/// Fits `widths` in order. Double precision takes over where single precision fails.
fn path(problem: &Problem, test: &Values, widths: &[usize]) -> Vec<Outcome> {
    let mut outcomes =
        dispatch!(Level::new(), simd => follow::<_, f32x16<_>>(simd, problem, test, widths, true));
    let rest = &widths[outcomes.len()..];
    outcomes.extend(
        dispatch!(Level::new(), simd => follow::<_, f64x2<_>>(simd, problem, test, rest, false)),
    );
    outcomes
}

/// Fits `widths` a batch at a time. A `tentative` run ends before the first batch that fails.
#[inline(always)]
fn follow<S: Simd, V: Lanes<S>>(
    simd: S,
    problem: &Problem,
    test: &Values,
    widths: &[usize],
    tentative: bool,
) -> Vec<Outcome> {
    // A hard fit needs a preconditioner of its own.
    let (size, limit) =
        if tentative { (BATCH, SINGLE_PRECISION_ITERATIONS) } else { (1, usize::MAX) };
    let mut solver = Solver::<S, V>::new(simd, problem, &[1]);
    let mut outcomes = Vec::new();
    let mut places = vec![usize::MAX; test.shape().1];
    for (index, &feature) in problem.matrix.features.iter().enumerate() {
        places[feature] = index;
    }
    // The first batch is the short one, because spare lanes cost least on few columns.
    for batch in widths.rchunks(size).rev() {
        let count = |lane: usize| problem.matrix.within(batch[lane.min(batch.len() - 1)]);
        let counts = Vec::from_iter((0..V::LEN).map(count));
        let converged = solver.solve(&counts, limit.min(problem.settings.max_iterations));
        if tentative && !converged.all_true() {
            break;
        }
        let mut margins = vec![solver.intercept; test.shape().0];
        for (margin, (features, values)) in margins.iter_mut().zip(test.rows()) {
            let mut sum = *margin;
            let terms = features.iter().zip(values);
            for (&feature, &value) in terms.take_while(|term| *term.0 < batch[batch.len() - 1]) {
                if let Some(weight) = solver.weights.get(places[feature]) {
                    sum = weight.mul_add(V::element(value.into()), sum);
                }
            }
            *margin = sum;
        }
        outcomes.extend((0..batch.len()).map(|lane| Outcome {
            margins: margins.iter().map(|margin| margin.lane(lane)).collect(),
            converged: converged.test(lane),
        }));
    }
    outcomes
}
