//! The products of one row with many, and the distances that follow from them.
//!
//! A product of two `f32`s is exact in an `f64`, and every sum runs in the order of the columns. So
//! the answers depend on neither the layout nor the instructions, and equal rows are at distance 0.

mod panels;
mod transposed;

use std::borrow::Cow;

use fearless_simd::{Level, dispatch, prelude::*, u64x8};
use ndarray::Array2;
use rayon::prelude::*;
use ribolearn_core::{Bits, Rows};

use self::{panels::Panels, transposed::Transposed};
use super::Points;
use crate::{
    block::{BATCH, PANEL},
    values::{Values, is_well_filled},
};

/// The number of packed rows that one instruction compares.
const LANES: usize = 8;

/// Compares any row of `queries` with all rows of `targets`.
pub(crate) struct Products<'a> {
    layout: Layout<'a>,
    query_norms: Vec<f64>,
    target_norms: Vec<f64>,
}

/// The queries by row, and the targets by column.
enum Layout<'a> {
    /// Each word of `LANES` targets, then of the next `LANES`.
    Bits(&'a Bits, Vec<[u64; LANES]>),
    Dense(Cow<'a, Values<'static>>, Panels),
    Sparse(Cow<'a, Values<'static>>, Transposed),
}

impl<'a> Products<'a> {
    /// Both have the same columns.
    pub fn new(queries: &'a Points, targets: &Points) -> Self {
        let layout = match (queries, targets) {
            (Points::Bits(rows), Points::Bits(targets)) => Layout::Bits(rows, interleave(targets)),
            _ => {
                let (queries, targets) = (queries.to_reals(), targets.to_reals());
                let (rows, features) = targets.shape();
                if is_well_filled(targets.entries(), rows * features) {
                    Layout::Dense(queries, Panels::new(&targets))
                } else {
                    Layout::Sparse(queries, Transposed::new(&targets.to_sparse()))
                }
            }
        };
        Self { layout, query_norms: queries.norms(), target_norms: targets.norms() }
    }

    /// The queries that cost little more together than one alone.
    pub fn batch(&self) -> usize {
        if matches!(self.layout, Layout::Dense(..)) { BATCH } else { 1 }
    }

    /// The features of a dense product, which tell its cost. Other layouts have none.
    pub fn depth(&self) -> usize {
        if let Layout::Dense(rows, _) = &self.layout { rows.shape().1 } else { 0 }
    }

    /// The products of up to a [batch](Self::batch) of `queries` with the targets from `first` on,
    /// a row a query.
    pub fn products<'o>(
        &self,
        queries: &[usize],
        first: usize,
        room: &'o mut Vec<f64>,
    ) -> impl Iterator<Item = &'o mut [f64]> + use<'o> {
        room.resize(queries.len() * self.target_norms.len(), 0.0);
        let level = Level::new();
        match &self.layout {
            Layout::Bits(rows, targets) => {
                dispatch!(level, simd => count_shared(simd, rows.row(queries[0]), targets, room))
            }
            Layout::Sparse(rows, targets) => {
                dispatch!(level, _ => targets.multiply(rows.row(queries[0]), room));
            }
            Layout::Dense(rows, targets) => {
                let rows = Vec::from_iter(queries.iter().map(|&at| rows.row(at)));
                let skip = first / PANEL;
                match rows.len() {
                    1 => {
                        dispatch!(level, simd => targets.multiply::<_, 1>(simd, &rows, skip, room))
                    }
                    _ => {
                        dispatch!(level, simd => targets.multiply::<_, BATCH>(simd, &rows, skip, room))
                    }
                }
            }
        }
        room.chunks_exact_mut(self.target_norms.len()).map(move |row| &mut row[first..])
    }

    /// Turns a query's products into the squares of its Euclidean distances from the last targets.
    #[inline(always)]
    pub fn square_distances(&self, query: usize, out: &mut [f64]) {
        let own = self.query_norms[query];
        let norms = &self.target_norms[self.target_norms.len() - out.len()..];
        for (out, norm) in out.iter_mut().zip(norms) {
            *out = (own + norm - 2.0 * *out).max(0.0);
        }
    }

    /// A row of `width` answers for each query, made in parallel. `answer` gets the query, its
    /// products, and the row, which starts as zeros.
    pub fn map(
        &self,
        width: usize,
        answer: impl Fn(usize, &mut [f64], &mut [f64]) + Sync,
    ) -> Array2<f64> {
        let shape = (self.query_norms.len(), width);
        let mut answers = vec![0.0; shape.0 * width];
        let batches = answers.par_chunks_mut(width * self.batch()).enumerate();
        batches.with_min_len(16 / self.batch()).for_each_init(Vec::new, |room, (batch, rows)| {
            let queries = Vec::from_iter((batch * self.batch()..).take(rows.len() / width));
            let products = queries.iter().zip(self.products(&queries, 0, room));
            for ((&query, products), row) in products.zip(rows.chunks_mut(width)) {
                answer(query, products, row);
            }
        });
        Array2::from_shape_vec(shape, answers).expect("there is a row a query")
    }
}

fn interleave(bits: &Bits) -> Vec<[u64; LANES]> {
    let (rows, words) = (bits.row_count(), bits.row(0).len());
    let mut blocks = vec![[0; LANES]; rows.div_ceil(LANES) * words];
    for row in 0..rows {
        for (lanes, &word) in blocks[row / LANES * words..].iter_mut().zip(bits.row(row)) {
            lanes[row % LANES] = word;
        }
    }
    blocks
}

#[inline(always)]
fn count_shared<S: Simd>(simd: S, query: &[u64], targets: &[[u64; LANES]], out: &mut [f64]) {
    for (out, block) in out.chunks_mut(LANES).zip(targets.chunks_exact(query.len())) {
        let mut counts = u64x8::splat(simd, 0);
        for (&word, lanes) in query.iter().zip(block) {
            counts += (u64x8::load_array_ref(simd, lanes) & word).count_ones();
        }
        for (out, count) in out.iter_mut().zip(counts.to_array()) {
            *out = count as f64;
        }
    }
}
