//! Windows of a sequence as column numbers.

use ribolearn_core::Sequence;

use crate::Kmers;

/// The windows that are spelt at a time, in a few vector registers.
const LANES: usize = 32;

/// The number of k-mers.
pub fn column_count(k: usize) -> usize {
    1 << (2 * k)
}

/// The number of windows, ambiguous ones included.
pub fn count(sequences: &[Sequence], k: usize) -> usize {
    sequences.iter().map(|sequence| sequence.len().saturating_sub(k - 1)).sum()
}

/// Buffers that last from row to row.
#[derive(Default)]
pub struct Windows {
    digits: Vec<u8>,
    columns: Vec<u32>,
}

impl Windows {
    /// The column of each window without an ambiguous base.
    #[inline(always)]
    pub fn columns(&mut self, sequences: &[Sequence], k: usize) -> &[u32] {
        self.columns.clear();
        for sequence in sequences {
            let letters = sequence.as_str().as_bytes();
            // Unlike `any` or `split`, a fold is vectorised.
            if letters.iter().fold(false, |found, letter| found | is_ambiguous(letter)) {
                for run in letters.split(is_ambiguous) {
                    self.spell(run, k);
                }
            } else {
                self.spell(letters, k);
            }
        }
        &self.columns
    }

    #[inline(always)]
    fn spell(&mut self, bases: &[u8], k: usize) {
        let Some(windows) = bases.len().checked_sub(k - 1) else { return };
        self.digits.resize(bases.len() + LANES + Kmers::MAX_K, 0);
        for (digit, base) in self.digits.iter_mut().zip(bases) {
            // This takes the bytes A, C, G and U to 0, 1, 2 and 3.
            *digit = ((base >> 1) ^ (base >> 2)) & 3;
        }
        let end = self.columns.len() + windows;
        for first in (0..windows).step_by(LANES) {
            let mut columns = [0; LANES];
            for digits in self.digits[first..].array_windows::<LANES>().take(k) {
                for (column, &digit) in columns.iter_mut().zip(digits) {
                    *column = *column << 2 | u32::from(digit);
                }
            }
            self.columns.extend_from_slice(&columns);
        }
        self.columns.truncate(end);
    }
}

#[inline(always)]
fn is_ambiguous(&letter: &u8) -> bool {
    (letter != b'A') & (letter != b'C') & (letter != b'G') & (letter != b'U')
}
