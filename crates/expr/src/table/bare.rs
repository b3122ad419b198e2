//! Rows without quotes, and their plain decimals, which are nearly all of a large table.
//!
//! Zeros and long numbers alternate at random there, so nothing here branches on a cell's length.

mod decimal;

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use self::decimal::Word;

/// The cells of one line after another, in buffers that are used again.
#[derive(Default)]
pub(super) struct Cells {
    /// Where each cell ends.
    ends: Vec<usize>,
    words: Vec<Word>,
    numbers: Vec<f64>,
}

impl Cells {
    /// Splits `line`, and reads its numbers if their decimal `mark` is known.
    pub(super) fn read(&mut self, line: &str, separator: u8, mark: Option<u8>) {
        dispatch!(Level::new(), simd => self.read_with(simd, line.as_bytes(), separator, mark));
    }

    #[inline(always)]
    fn read_with<S: Simd>(&mut self, simd: S, line: &[u8], separator: u8, mark: Option<u8>) {
        let Self { ends, words, numbers } = self;
        let (whole, rest) = line.as_chunks::<64>();
        let mut last = [0; 64];
        last[..rest.len()].copy_from_slice(rest);
        ends.clear();
        for (index, chunk) in whole.iter().chain([&last]).enumerate() {
            let mut hits = u8x64::from_slice(simd, chunk).simd_eq(separator).to_bitmask();
            ends.extend((0..hits.count_ones()).map(|_| {
                let at = 64 * index + hits.trailing_zeros() as usize;
                hits &= hits - 1;
                at
            }));
        }
        ends.push(line.len());

        numbers.resize(ends.len(), f64::NAN);
        let Some(mark) = mark else { return numbers.fill(f64::NAN) };
        words.resize(ends.len(), Word::OTHER);
        let mut start = 0;
        for (word, &end) in words.iter_mut().zip(&*ends) {
            *word = Word::new(&line[..end], end - start);
            start = end + 1;
        }
        for (number, word) in numbers.iter_mut().zip(&*words) {
            *number = word.value(mark);
        }
    }

    /// The cell of the `line` that was read, without padding.
    pub(super) fn text<'a>(&self, line: &'a str, column: usize) -> &'a str {
        let start = column.checked_sub(1).map_or(0, |before| self.ends[before] + 1);
        line[start..self.ends[column]].trim()
    }

    /// For each cell, what [`str::parse`] makes of it, or NaN if that is left to it.
    pub(super) fn numbers(&self) -> &[f64] {
        &self.numbers
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, seq::IndexedRandom};
    use ribolearn_core::seeded;

    use super::*;

    #[test]
    fn cells_and_decimals_are_those_of_the_standard_library() {
        let (mut rng, mut cells, mut decimals) = (seeded(1), Cells::default(), 0);
        let letters = Vec::from_iter("0123456789".repeat(3).chars().chain("...;;;;/:-eé".chars()));
        for _ in 0..5_000 {
            let length = rng.random_range(0..200);
            let line = String::from_iter((0..length).filter_map(|_| letters.choose(&mut rng)));
            cells.read(&line, b';', Some(b'.'));
            assert_eq!(cells.numbers().len(), line.split(';').count());
            for (column, cell) in line.split(';').enumerate() {
                assert_eq!(cells.text(&line, column), cell);
                let is_plain = !cell.contains(['-', 'e']) && !cell.ends_with('.');
                let is_taken = is_plain && cell.len() <= 16 && cells.ends[column] >= 16;
                let found = Some(cells.numbers()[column]).filter(|number| !number.is_nan());
                assert_eq!(found, cell.parse().ok().filter(|_| is_taken), "{cell:?} in {line:?}");
                decimals += usize::from(found.is_some());
            }
        }
        assert!(decimals > 10_000);
    }
}
