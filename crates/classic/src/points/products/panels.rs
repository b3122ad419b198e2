//! Well-filled real values, multiplied by several queries at once.

use fearless_simd::prelude::*;

use crate::{
    block::{PANEL, outer_products},
    values::{Entries, Values},
};

pub(super) struct Panels {
    /// Each feature of `PANEL` targets, then of the next `PANEL`.
    values: Vec<[f32; PANEL]>,
    features: usize,
    targets: usize,
}

impl Panels {
    pub fn new(rows: &Values) -> Self {
        let (targets, features) = rows.shape();
        let mut values = vec![[0.0; PANEL]; targets.div_ceil(PANEL) * features];
        for (target, row) in rows.rows().enumerate() {
            let panel = &mut values[target / PANEL * features..][..features];
            for (&feature, &value) in row.0.iter().zip(row.1) {
                panel[feature][target % PANEL] = value;
            }
        }
        Self { values, features, targets }
    }

    /// Writes a row of `out` for each of at most `N` queries, but not for the first `skip` panels.
    #[inline(always)]
    pub fn multiply<S: Simd, const N: usize>(
        &self,
        simd: S,
        queries: &[Entries],
        skip: usize,
        out: &mut [f64],
    ) {
        let mut factors = vec![[0.0; N]; self.features];
        for (at, &(features, values)) in queries.iter().enumerate() {
            for (&feature, &value) in features.iter().zip(values) {
                factors[feature][at] = f64::from(value);
            }
        }
        let panels = (0..).step_by(PANEL).zip(self.values.chunks_exact(self.features));
        for (first, panel) in panels.skip(skip) {
            let block = outer_products(simd, factors.iter().zip(panel));
            for (query, [low, high]) in block.into_iter().enumerate().take(queries.len()) {
                let sums = [low.to_array(), high.to_array()];
                let out = &mut out[query * self.targets..][first..self.targets];
                if out.len() >= PANEL {
                    out[..PANEL].copy_from_slice(sums.as_flattened());
                } else {
                    out.copy_from_slice(&sums.as_flattened()[..out.len()]);
                }
            }
        }
    }
}
