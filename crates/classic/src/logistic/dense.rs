//! A well-filled matrix, whose products with one vector run along its rows.

use std::borrow::Cow;

use fearless_simd::{Level, dispatch, f64x8, prelude::*};
use ndarray::Array1;
use rayon::prelude::*;

use crate::values::{Values, is_well_filled};

/// About the values that one task reads.
const TASK: usize = 1 << 18;

/// The columns that hold something, row after row.
pub(super) struct Dense<'a> {
    values: Cow<'a, [f32]>,
    width: usize,
}

impl<'a> Dense<'a> {
    /// The features that hold something, and their values, if those are well filled.
    pub fn new(rows: &'a Values) -> Option<(Vec<usize>, Self)> {
        let (height, all) = rows.shape();
        let mut counts = vec![0_u32; all];
        dispatch!(Level::new(), _ => for (features, values) in rows.rows() {
            let flags = values.iter().map(|&value| u32::from(value != 0.0));
            if values.len() == all {
                counts.iter_mut().zip(flags).for_each(|(count, flag)| *count += flag);
            } else {
                features.iter().zip(flags).for_each(|(&feature, flag)| counts[feature] += flag);
            }
        });
        let used = Vec::from_iter((0..all).filter(|&feature| counts[feature] > 0));
        let (width, filled) = (used.len(), counts.iter().map(|&count| count as usize).sum());
        if !is_well_filled(filled, height * width) {
            return None;
        }
        if let Values::Dense(_, values) = rows
            && width == all
        {
            return Some((used, Self { values: Cow::Borrowed(values), width }));
        }
        let (mut places, mut dense) = (vec![0; all], vec![0.0; height * width]);
        used.iter().enumerate().for_each(|(place, &feature)| places[feature] = place);
        for (out, (features, values)) in dense.chunks_mut(width).zip(rows.rows()) {
            for (&feature, &value) in features.iter().zip(values).filter(|entry| *entry.1 != 0.0) {
                out[places[feature]] = value;
            }
        }
        Some((used, Self { values: dense.into(), width }))
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[f32] {
        &self.values[row * self.width..][..self.width]
    }

    /// The rows of a task. They follow from the shape, so that sums do not depend on the threads.
    fn height(&self) -> usize {
        (TASK / self.width).max(64)
    }

    /// For each row, `Σ factor · term(value)`, with a factor for each column.
    pub fn row_sums(&self, factors: &[f64], term: impl Fn(f64) -> f64 + Sync) -> Vec<f64> {
        let mut sums = vec![0.0; self.values.len() / self.width];
        let runs = self.values.par_chunks(self.height() * self.width);
        runs.zip(sums.par_chunks_mut(self.height())).for_each(|(run, sums)| {
            dispatch!(Level::new(), simd => for (row, sum) in run.chunks(self.width).zip(sums) {
                *sum = dot(simd, row, factors, &term);
            });
        });
        sums
    }

    /// For each column, `Σ factor · term(value)`, with a factor for each row.
    pub fn column_sums(&self, factors: &[f64], term: impl Fn(f64) -> f64 + Sync) -> Vec<f64> {
        let runs = self.values.par_chunks(self.height() * self.width);
        let parts = runs.zip(factors.par_chunks(self.height())).map(|(run, factors)| {
            let mut sums = Array1::zeros(self.width);
            let out = sums.as_slice_mut().expect("it is new");
            dispatch!(Level::new(), _ => add_rows(out, run, factors, &term));
            sums
        });
        let parts = parts.collect::<Vec<_>>().into_iter();
        parts.fold(Array1::zeros(self.width), |sums, part| sums + part).to_vec()
    }
}

#[inline(always)]
fn dot<S: Simd>(simd: S, values: &[f32], factors: &[f64], term: impl Fn(f64) -> f64) -> f64 {
    let ((values, last_values), (factors, last_factors)) =
        (values.as_chunks::<8>(), factors.as_chunks());
    let mut sums = f64x8::splat(simd, 0.0);
    for (values, factors) in values.iter().zip(factors) {
        let terms = f64x8::from_fn(simd, |lane| term(values[lane].into()));
        sums = terms.mul_add(f64x8::load_array_ref(simd, factors), sums);
    }
    let last = last_values.iter().zip(last_factors);
    last.fold(sums.reduce_sum(), |sum, (&value, factor)| sum + factor * term(value.into()))
}

#[inline(always)]
fn add_rows(sums: &mut [f64], rows: &[f32], factors: &[f64], term: impl Fn(f64) -> f64) {
    // Four rows at a time, to load and store the sums less often. Missing ones count for nothing.
    let width = sums.len();
    for (rows, factors) in rows.chunks(4 * width).zip(factors.chunks(4)) {
        let row = |at: usize| match factors.get(at) {
            Some(&factor) => (&rows[at * width..][..width], factor),
            None => (&rows[..width], 0.0),
        };
        let rows = [row(0), row(1), row(2), row(3)];
        for (column, sum) in sums.iter_mut().enumerate() {
            for (values, factor) in rows {
                *sum += factor * term(values[column].into());
            }
        }
    }
}
