//! Cuts each feature into bins, once for all trees and all prefixes.

use rayon::prelude::*;

use super::{
    dense::{Block, LANES},
    gain::Cut,
    sparse::Tail,
};
use crate::{
    columns::{Columns, Entry},
    tree::halfway,
};

/// The most bins of a column.
pub(super) const BINS: usize = 256;
/// A column is stored whole if at least one row in this many has an entry.
const DENSE_FROM: usize = 8;
/// The same if no column has over two bins, which makes a whole column far cheaper to search.
const DENSE_FLAGS_FROM: usize = 64;

/// A training matrix in bins.
pub(super) struct Binned {
    pub columns: Vec<Column>,
    /// The well-filled columns, in order.
    pub blocks: Vec<Block>,
    /// The other columns, shortest first.
    pub tails: Vec<Tail>,
}

/// How a feature was cut.
pub(super) struct Column {
    pub feature: usize,
    /// The largest value of each bin but the last.
    pub thresholds: Vec<f32>,
    /// Where its tails start, if it is sparse.
    first_tail: Option<usize>,
}

impl Column {
    fn bin(&self, value: f32) -> u8 {
        self.thresholds.partition_point(|&threshold| threshold < value) as u8
    }
}

impl Binned {
    pub fn new(source: &Columns) -> Self {
        let cut = |index| {
            let thresholds = thresholds(source.column(index), source.rows);
            Column { feature: source.features[index], thresholds, first_tail: None }
        };
        let mut columns: Vec<_> = (0..source.len()).into_par_iter().map(cut).collect();
        let are_flags = columns.iter().all(|column| column.thresholds.len() < 2);
        let dense_from = if are_flags { DENSE_FLAGS_FROM } else { DENSE_FROM };
        let (dense, mut sparse): (Vec<_>, Vec<_>) = (0..source.len())
            .filter(|&index| !columns[index].thresholds.is_empty())
            .partition(|&index| source.column(index).len() * dense_from >= source.rows);
        let bins = |index: usize| {
            let column = &columns[index];
            let entries =
                source.column(index).iter().map(|entry| (entry.row, column.bin(entry.value)));
            (column.bin(0.0), entries)
        };
        let blocks =
            dense.par_chunks(LANES).map(|chosen| Block::new(source.rows, chosen, bins)).collect();
        // Walks of equal length in a row end where the processor expects them to.
        sparse.sort_by_key(|&index| source.column(index).len());
        let tails: Vec<_> =
            sparse.into_par_iter().flat_map_iter(|index| Tail::both(index, bins(index))).collect();
        for (index, tail) in tails.iter().enumerate().rev() {
            columns[tail.column].first_tail = Some(index);
        }
        Self { columns, blocks, tails }
    }

    /// Sets `goes_right` for each of `rows`. It may also change it for other rows.
    pub fn route(&self, cut: Cut, rows: &[u32], goes_right: &mut [bool]) {
        let column = &self.columns[cut.column];
        let Some(first_tail) = column.first_tail else {
            let block =
                self.blocks.partition_point(|block| block.columns.last() < Some(&cut.column));
            return self.blocks[block].route(cut, rows, goes_right);
        };
        let zeros_go_right = column.bin(0.0) > cut.bin;
        rows.iter().for_each(|&row| goes_right[row as usize] = zeros_go_right);
        for tail in self.tails[first_tail..].iter().take_while(|tail| tail.column == cut.column) {
            tail.entries.iter().for_each(|&(row, bin)| goes_right[row as usize] = bin > cut.bin);
        }
    }
}

/// Thresholds halfway between neighbouring values: between all of them if there are bins enough,
/// else at quantiles of the entries. Zero, if a row has it, gets a bin of its own.
fn thresholds(entries: &[Entry], rows: usize) -> Vec<f32> {
    let mut values = Vec::from_iter(entries.iter().map(|entry| entry.value));
    values.extend((entries.len() < rows).then_some(0.0));
    values.sort_unstable_by(f32::total_cmp);
    let few = values.chunk_by(f32::eq).count() <= BINS;
    // Two thresholds are kept back for the sides of zero.
    let quantile = |rank: usize| rank * (BINS - 2) / values.len();
    let (mut thresholds, mut last) = (Vec::new(), 0);
    for (rank, &[low, high]) in (1..).zip(values.array_windows()) {
        if low < high && (few || low == 0.0 || high == 0.0 || quantile(rank) > last) {
            thresholds.push(halfway(low, high));
            last = quantile(rank);
        }
    }
    thresholds
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(values: impl IntoIterator<Item = f32>, zeros: usize) -> Vec<f32> {
        let entries = Vec::from_iter(values.into_iter().map(|value| Entry { row: 0, value }));
        thresholds(&entries, entries.len() + zeros)
    }

    #[test]
    fn few_values_are_all_kept_apart() {
        assert_eq!(cut([3.0, -1.0, 3.0, 2.0], 5), [-0.5, 1.0, 2.5]);
        let odd = 1.0_f32.next_up();
        assert_eq!(cut([odd, odd.next_up()], 0), [odd]);
    }

    #[test]
    fn many_values_fill_the_bins_evenly_and_leave_zero_alone() {
        let found = cut((-3000..7000).filter(|&value| value != 0).map(|value| value as f32), 9);
        assert_eq!(found.len(), BINS - 1);
        assert!(found.contains(&-0.5) && found.contains(&0.5));
        assert!(found.array_windows().all(|[low, high]| high - low <= 40.0));
    }
}
