//! Sequential minimal optimisation of one machine.
//!
//! Each row has a weight between zero and its limit, whose sign is the row's class, and the weights
//! sum to zero. A row's residual is its class, ±1, less its weighted sum of similarities. A step
//! moves weight from a row with a low residual to the one with the highest.

use fearless_simd::{Level, dispatch, f64x8, prelude::*};

use super::{
    gram::Gram,
    scan::{LANES, Largest, blocks, widen},
};

/// Stands in for the curvature between equal rows, which is zero.
const LEAST_CURVATURE: f64 = 1e-12;

/// The decision value of `x` is `intercept + Σ weight · similarity(row, x)`.
pub(super) struct Solution {
    pub weights: Vec<f64>,
    pub intercept: f64,
    pub converged: bool,
}

/// `limits` has values of both signs, and no zero.
pub(super) fn solve(mut gram: Gram, limits: &[f64], tolerance: f64) -> Solution {
    dispatch!(Level::new(), simd => optimise(simd, &mut gram, limits, tolerance))
}

#[inline(always)]
fn optimise<S: Simd>(simd: S, gram: &mut Gram, limits: &[f64], tolerance: f64) -> Solution {
    let mut state = State::new(limits);
    let mut steps_left = 1_000_000 + 100 * limits.len();
    // A step of nothing, so any rows will do.
    let (mut up, mut highest) = state.advance(simd, 0.0, &gram.diagonal, &gram.diagonal);
    let lowest = loop {
        let up_row = gram.row(up, |gram| state.likely(simd, gram));
        let (down, lowest) = state.partner(simd, up, highest, &up_row, &gram.diagonal);
        if highest - lowest < tolerance || steps_left == 0 {
            break lowest;
        }
        let down_row = gram.row(down, |gram| state.likely(simd, gram));
        let [own, other, shared] = [gram.diagonal[up], gram.diagonal[down], up_row[down]];
        let curvature = f64::from(own) + f64::from(other) - 2.0 * f64::from(shared);
        let best = (highest - state.residuals[down]) / curvature.max(LEAST_CURVATURE);
        let step = state.shift(up, down, best);
        (up, highest) = state.advance(simd, step, &up_row, &down_row);
        steps_left -= 1;
    };
    let intercept = state.mean_free_residual().unwrap_or(highest.midpoint(lowest));
    Solution { weights: state.weights, intercept, converged: highest - lowest < tolerance }
}

struct State<'a> {
    limits: &'a [f64],
    weights: Vec<f64>,
    residuals: Vec<f64>,
    /// Zero where a weight can rise, and otherwise infinite, so that a search needs no branch.
    cannot_rise: Vec<f64>,
    /// The same for falling.
    cannot_fall: Vec<f64>,
}

impl<'a> State<'a> {
    fn new(limits: &'a [f64]) -> Self {
        let barred = vec![f64::INFINITY; limits.len().next_multiple_of(LANES)];
        let mut residuals = Vec::from_iter(limits.iter().map(|limit| limit.signum()));
        residuals.resize(barred.len(), 0.0);
        let weights = vec![0.0; limits.len()];
        let mut state =
            Self { limits, weights, residuals, cannot_rise: barred.clone(), cannot_fall: barred };
        (0..limits.len()).for_each(|row| state.set(row, 0.0));
        state
    }

    fn set(&mut self, row: usize, weight: f64) {
        let bar = |is_free| if is_free { 0.0 } else { f64::INFINITY };
        self.weights[row] = weight;
        self.cannot_rise[row] = bar(weight < self.limits[row].max(0.0));
        self.cannot_fall[row] = bar(weight > self.limits[row].min(0.0));
    }

    /// Moves as much of `wanted` from `down` to `up` as their limits allow, and returns how much.
    fn shift(&mut self, up: usize, down: usize, wanted: f64) -> f64 {
        let (ceiling, floor) = (self.limits[up].max(0.0), self.limits[down].min(0.0));
        let (above, below) = (ceiling - self.weights[up], self.weights[down] - floor);
        let step = wanted.min(above).min(below);
        // Rounding must not leave a weight just short of its bound.
        self.set(up, if step == above { ceiling } else { self.weights[up] + step });
        self.set(down, if step == below { floor } else { self.weights[down] - step });
        step
    }

    /// Moves the residuals by a step between two rows. Returns the highest among the rows that can
    /// rise, after its row.
    #[inline(always)]
    fn advance<S: Simd>(&mut self, simd: S, step: f64, up: &[f32], down: &[f32]) -> (usize, f64) {
        let mut best = Largest::new(simd);
        let rows = self.residuals.as_chunks_mut().0.iter_mut().zip(blocks(&self.cannot_rise));
        for ((residuals, bars), (up, down)) in rows.zip(blocks(up).zip(blocks(down))) {
            let moved = widen(simd, residuals) - (widen(simd, up) - widen(simd, down)) * step;
            moved.store_array(residuals);
            best.offer(moved - widen(simd, bars));
        }
        best.found()
    }

    /// Among the rows that can fall, the one that gains most with `up`, and the lowest residual.
    #[inline(always)]
    fn partner<S: Simd>(
        &self,
        simd: S,
        up: usize,
        highest: f64,
        up_row: &[f32],
        diagonal: &[f32],
    ) -> (usize, f64) {
        let (mut best, mut lowest) = (Largest::new(simd), f64x8::splat(simd, f64::INFINITY));
        let own = f64::from(diagonal[up]);
        let rows = blocks(&self.residuals).zip(blocks(&self.cannot_fall));
        for ((residuals, bars), (others, shared)) in rows.zip(blocks(diagonal).zip(blocks(up_row)))
        {
            let residuals = widen(simd, residuals) + widen(simd, bars);
            let curvature = widen(simd, others) + own - widen(simd, shared) * 2.0;
            let slope = (residuals - highest).min(0.0);
            best.offer(slope * slope / curvature.max(LEAST_CURVATURE));
            lowest = lowest.min(residuals);
        }
        (best.found().0, lowest.reduce_min())
    }

    /// Rows that are not kept and will probably be asked for soon: in each lane, the highest that
    /// can rise and the lowest that can fall.
    fn likely<S: Simd>(&self, simd: S, gram: &Gram) -> Vec<usize> {
        simd.vectorize(
            #[inline(always)]
            || {
                let mut rows = Vec::new();
                for (sign, bars) in [(1.0, &self.cannot_rise), (-1.0, &self.cannot_fall)] {
                    let mut best = Largest::new(simd);
                    let bars = blocks(bars).zip(blocks(&gram.bars));
                    for (residuals, (bars, kept)) in blocks(&self.residuals).zip(bars) {
                        best.offer(
                            widen(simd, residuals) * sign - widen(simd, bars) - widen(simd, kept),
                        );
                    }
                    rows.extend(best.by_lane().filter(|row| row.1.is_finite()).map(|row| row.0));
                }
                rows.sort_unstable();
                rows.dedup();
                // With the row that is asked for, whole batches.
                rows.truncate(2 * LANES - 1);
                rows
            },
        )
    }

    /// The mean residual of the rows at neither bound, which lie on the margin.
    fn mean_free_residual(&self) -> Option<f64> {
        let is_free = |&row: &usize| self.cannot_rise[row] + self.cannot_fall[row] == 0.0;
        let free = (0..self.limits.len()).filter(is_free).map(|row| self.residuals[row]);
        let count = free.clone().count();
        (count > 0).then(|| free.sum::<f64>() / count as f64)
    }
}
