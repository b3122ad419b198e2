//! The kernel matrix of one machine, computed as its rows are asked for.

use std::{collections::VecDeque, sync::Arc};

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::{kernel::Similarity, scan::LANES};
use crate::points::{Points, Products};

/// The most bytes of rows that a machine keeps.
pub(super) const BUDGET: usize = 256 << 20;

/// With fewer features, a batch saves too little to be worth rows that are already kept.
const DEEP: usize = 64;
/// The rows that are computed at a time when the matrix is completed.
const RUN: usize = 64;
/// The fewest multiplications that are worth a task.
const TASK: usize = 1 << 19;

pub(super) type Row = Arc<Vec<f32>>;

/// The similarity of each row to each. Zeros fill a row up to a multiple of [`LANES`].
pub(super) struct Gram<'a> {
    pub diagonal: Vec<f32>,
    /// Infinite for a row that is kept, and otherwise zero, so that a search needs no branch.
    pub bars: Vec<f64>,
    similarity: Similarity,
    products: Products<'a>,
    /// For each batch of rows that is computed at a time.
    rooms: Vec<Vec<f64>>,
    rows: Vec<Option<Row>>,
    /// The rows that are kept, oldest first.
    kept: VecDeque<usize>,
    /// Which rows the solver has used. The others are kept on a guess.
    is_used: Vec<bool>,
    capacity: usize,
}

impl<'a> Gram<'a> {
    pub fn new(points: &'a Points, similarity: Similarity, budget: usize) -> Self {
        let mut diagonal = similarity.diagonal(points);
        let rows = vec![None; diagonal.len()];
        diagonal.resize(rows.len().next_multiple_of(LANES), 0.0);
        Self {
            similarity,
            products: Products::new(points, points),
            rooms: Vec::new(),
            bars: vec![0.0; diagonal.len()],
            is_used: vec![false; rows.len()],
            rows,
            kept: VecDeque::new(),
            capacity: budget / size_of_val(&diagonal[..]),
            diagonal,
        }
    }

    /// A row. If it is not kept, others that are `likely` to be asked for may be computed with it.
    #[inline(always)]
    pub fn row(&mut self, index: usize, likely: impl FnOnce(&Self) -> Vec<usize>) -> Row {
        self.is_used[index] = true;
        if self.rows[index].is_none() {
            self.fetch(index, likely);
        }
        self.rows[index].clone().expect("it was just computed")
    }

    fn fetch(&mut self, index: usize, likely: impl FnOnce(&Self) -> Vec<usize>) {
        let (count, kept, depth) = (self.rows.len(), self.kept.len(), self.products.depth());
        let used = || self.is_used.iter().map(|&is_used| usize::from(is_used)).sum::<usize>();
        if depth > 0 && count <= self.capacity && 4 * used() >= count {
            // In their order, rows take half the work, so this at most doubles what is needed.
            let missing = Vec::from_iter((0..count).filter(|&row| self.rows[row].is_none()));
            return missing.chunks(RUN).for_each(|queries| self.compute(queries));
        }
        let mut queries = vec![index];
        self.bars[index] = f64::INFINITY;
        if depth > 0 && (depth >= DEEP || kept < self.capacity) {
            queries.extend(likely(self).into_iter().take(self.capacity.saturating_sub(1)));
        }
        self.compute(&queries);
    }

    /// Keeps the rows of `queries` in place of the oldest.
    fn compute(&mut self, queries: &[usize]) {
        let Self { products, similarity, diagonal, rooms, rows, .. } = self;
        // The matrix is symmetric, so the leading rows that are kept give the leading columns.
        let known = Vec::from_iter(rows.iter().map_while(|row| Some(&row.as_ref()?[..])));
        let batch = |(queries, room): (&[usize], _)| {
            let row = |(&query, values): (&usize, &mut [f64])| {
                similarity.row(products, query, values);
                let mut row = Vec::with_capacity(diagonal.len());
                row.extend(known.iter().map(|known| known[query]));
                dispatch!(Level::new(), _ => row.extend(values.iter().map(|&value| value as f32)));
                row.resize(diagonal.len(), 0.0);
                row
            };
            let products = products.products(queries, known.len(), room);
            Vec::from_iter(queries.iter().zip(products).map(row))
        };
        let (size, work) = (products.batch(), diagonal.len() * products.depth().max(DEEP));
        rooms.resize(rooms.len().max(queries.len().div_ceil(size)), Vec::new());
        let batches = queries.par_chunks(size).zip(rooms).with_min_len(TASK.div_ceil(size * work));
        let new: Vec<_> = batches.map(batch).collect();
        for (&query, row) in queries.iter().zip(new.into_iter().flatten()) {
            (self.rows[query], self.bars[query]) = (Some(Arc::new(row)), f64::INFINITY);
            self.kept.push_back(query);
        }
        for oldest in self.kept.drain(..self.kept.len().saturating_sub(self.capacity.max(1))) {
            (self.rows[oldest], self.bars[oldest]) = (None, 0.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use ndarray::Array2;

    use super::*;
    use crate::values::Values;

    #[test]
    fn guesses_alone_do_not_complete_the_matrix() {
        let values = Vec::from_iter((0..800).map(|at| (at % 71) as f32));
        let points = Points::Reals(Values::Dense(vec![0, 1], values.into()));
        let mut gram = Gram::new(&points, Similarity::Linear, BUDGET);
        for first in (0..300).step_by(10) {
            gram.row(first, |_| (first + 1..first + 10).collect());
        }
        assert_eq!(gram.kept.len(), 300);
        (0..=300).for_each(|index| drop(gram.row(index, |_| Vec::new())));
        assert_eq!(gram.kept.len(), 400);
    }

    #[test]
    fn a_small_budget_bounds_the_memory_and_changes_no_row() {
        let values =
            Array2::from_shape_fn((150, 2), |(row, column)| (row * (column + 2) % 71) as f32);
        let points = Points::Reals(Values::Dense(vec![0, 1], values.into_iter().collect()));
        let [mut small, mut whole] = [3 * 152 * 4, BUDGET]
            .map(|budget| Gram::new(&points, Similarity::Rbf { radius: 3.0 }, budget));
        for index in (0..200).map(|step| step * step % 150) {
            let missing = |gram: &Gram| (0..150).filter(|&row| gram.bars[row] == 0.0).collect();
            assert_eq!(small.row(index, missing), whole.row(index, |_| Vec::new()));
        }
        assert_eq!(small.rows.iter().flatten().count(), 3);
    }
}
