//! A packed matrix of booleans.

use std::borrow::Cow;

use sprs::CsMat;

use super::Storage;
use crate::Rows;

const WORD: usize = u64::BITS as usize;
/// The bits of each byte, as values.
static SPREAD: [[f32; 8]; 256] = {
    let (mut table, mut at) = ([[0.0; 8]; 256], 0);
    while at < 256 * 8 {
        table[at / 8][at % 8] = ((at / 8) >> (at % 8) & 1) as f32;
        at += 1;
    }
    table
};

/// Booleans in rows of 64-bit words: column `c` is bit `c % 64` of word `c / 64`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bits {
    columns: usize,
    words: Vec<u64>,
}

impl Bits {
    /// A matrix with no bit set.
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self { columns, words: vec![0; rows * words_for(columns)] }
    }

    /// Whether a bit is set.
    pub fn get(&self, row: usize, column: usize) -> bool {
        self.row(row)[column / WORD] >> (column % WORD) & 1 == 1
    }

    /// Sets a bit.
    pub fn set(&mut self, row: usize, column: usize) {
        assert!(column < self.columns, "column {column} is out of range");
        self.words[row * words_for(self.columns) + column / WORD] |= 1 << (column % WORD);
    }

    /// The words of one row.
    pub fn row(&self, row: usize) -> &[u64] {
        let width = words_for(self.columns);
        &self.words[row * width..][..width]
    }

    /// The words of each row, to fill. Bits past the last column must stay clear.
    pub fn rows_mut(&mut self) -> impl ExactSizeIterator<Item = &mut [u64]> {
        self.words.chunks_exact_mut(words_for(self.columns))
    }
}

/// A row without columns still takes a word, so that rows can be counted.
fn words_for(columns: usize) -> usize {
    columns.div_ceil(WORD).max(1)
}

impl Rows for Bits {
    fn row_count(&self) -> usize {
        self.words.len() / words_for(self.columns)
    }

    fn select(&self, rows: &[usize]) -> Self {
        let words = rows.iter().flat_map(|&row| self.row(row)).copied().collect();
        Self { columns: self.columns, words }
    }
}

impl Storage for Bits {
    fn column_count(&self) -> usize {
        self.columns
    }

    fn copy_row(&self, row: usize, out: &mut [f32]) {
        let spread = |word: &u64| word.to_le_bytes().map(|byte| SPREAD[usize::from(byte)]);
        let (words, (whole, rest)) = (self.row(row), out.as_chunks_mut::<WORD>());
        for (values, word) in whole.iter_mut().zip(words) {
            values.copy_from_slice(spread(word).as_flattened());
        }
        rest.copy_from_slice(&spread(&words[words.len() - 1]).as_flattened()[..rest.len()]);
    }

    fn to_sparse(&self) -> Cow<'_, CsMat<f32>> {
        let ones = self.words.iter().map(|word| word.count_ones() as usize).sum();
        let (mut starts, mut columns) = (vec![0], Vec::with_capacity(ones));
        for row in 0..self.row_count() {
            for (first, mut word) in (0..).step_by(WORD).zip(self.row(row).iter().copied()) {
                while word != 0 {
                    columns.push(first + word.trailing_zeros() as usize);
                    word &= word - 1;
                }
            }
            // Whoever writes whole words may set bits past the last column.
            let start = starts[row];
            columns.truncate(start + columns[start..].partition_point(|&at| at < self.columns));
            starts.push(columns.len());
        }
        let values = vec![1.0; columns.len()];
        Cow::Owned(CsMat::new((self.row_count(), self.columns), starts, columns, values))
    }
}
