//! Filling the matrix in parallel.
//!
//! Writing the matrix costs more than counting, so each entry is written once, in its final place.
//! A few blocks of rows at a time are counted in the cache, which tells where each one starts.

use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;
use ribolearn_core::Sequence;
use sprs::{CSR, CsMat};

use crate::{
    Kmers, Values, pages,
    ranks::Ranks,
    tally::{Entry, tally},
    windows::{self, Windows},
};

/// A block ends once it has this many windows.
const BLOCK_WINDOWS: usize = 1 << 16;
/// Enough to even out threads of different speeds.
const BLOCKS_A_THREAD: usize = 4;

type Row<'a> = &'a [Sequence];

/// Consecutive rows, counted. Its buffers serve block after block.
#[derive(Default)]
struct Block {
    windows: Windows,
    ranks: Ranks,
    entries: Vec<Entry>,
    /// For each row, the number of its entries and what their counts are divided by.
    rows: Vec<(usize, f32)>,
}

/// The k-mers of each row's sequences, pooled.
pub fn count(kmers: &Kmers, rows: &[Row]) -> CsMat<f32> {
    let (level, width) = (Level::new(), windows::column_count(kmers.k));
    let room = rows.iter().map(|row| windows::count(row, kmers.k).min(width)).sum();
    let (mut columns, mut values) = (pages::zeros(room), pages::zeros(room));
    let (mut starts, mut filled) = (vec![0], 0);

    let mut blocks = Vec::new();
    blocks.resize_with(BLOCKS_A_THREAD * rayon::current_num_threads(), Block::default);
    for wave in cut(rows, kmers.k).chunks(blocks.len()) {
        let counting = blocks.par_iter_mut().zip(wave);
        counting.for_each(|(block, rows)| dispatch!(level, simd => block.count(simd, kmers, rows)));

        let (mut columns, mut values) = (&mut columns[filled..], &mut values[filled..]);
        let places = Vec::from_iter(blocks[..wave.len()].iter().map(|block| {
            for (entries, _) in &block.rows {
                filled += entries;
                starts.push(filled);
            }
            let part = ..block.entries.len();
            let place = columns.split_off_mut(part).zip(values.split_off_mut(part));
            (block, place.expect("every row has room"))
        }));
        places.into_par_iter().for_each(|(block, (columns, values))| {
            dispatch!(level, _ => block.write(columns, values));
        });
    }
    columns.truncate(filled);
    values.truncate(filled);
    columns.shrink_to_fit();
    values.shrink_to_fit();
    // SAFETY: `starts` rises from 0 to the length of both vectors, by a step for each row, and
    // `tally` gives each row's columns once, ascending and below `width`.
    #[expect(unsafe_code, reason = "sprs checks on one thread, for a quarter of the whole time")]
    let matrix = unsafe { CsMat::new_unchecked(CSR, (rows.len(), width), starts, columns, values) };
    debug_assert_eq!(matrix.check_compressed_structure(), Ok(()));
    matrix
}

fn cut<'a>(rows: &'a [Row], k: usize) -> Vec<&'a [Row<'a>]> {
    let mut total = 0;
    let ends_block = |row: &Row| {
        total += windows::count(row, k);
        let is_full = total >= BLOCK_WINDOWS;
        if is_full {
            total = 0;
        }
        is_full
    };
    rows.split_inclusive(ends_block).collect()
}

// Both are inlined into `dispatch!`, to use the processor's own vectors and bit counting.
impl Block {
    #[inline(always)]
    fn count<S: Simd>(&mut self, simd: S, kmers: &Kmers, rows: &[Row]) {
        self.entries.clear();
        self.rows.clear();
        for row in rows {
            let windows = self.windows.columns(row, kmers.k);
            let divisor = match kmers.values {
                Values::Counts => 1.0,
                Values::Frequencies => windows.len() as f32,
            };
            let before = self.entries.len();
            tally(
                simd,
                windows,
                windows::column_count(kmers.k),
                &mut self.ranks,
                &mut self.entries,
            );
            self.rows.push((self.entries.len() - before, divisor));
        }
    }

    #[inline(always)]
    fn write(&self, columns: &mut [usize], values: &mut [f32]) {
        for (column, entry) in columns.iter_mut().zip(&self.entries) {
            *column = entry.column();
        }
        let mut start = 0;
        for &(entries, divisor) in &self.rows {
            let row = start..start + entries;
            start = row.end;
            for (value, entry) in values[row.clone()].iter_mut().zip(&self.entries[row]) {
                *value = entry.count() as f32 / divisor;
            }
        }
    }
}
