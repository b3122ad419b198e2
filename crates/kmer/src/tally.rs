//! From the column of each window to a sparse row.

use fearless_simd::Simd;

use crate::ranks::Ranks;

/// A column and its count in one word, so that one store updates both.
#[derive(Clone, Copy, Default)]
pub struct Entry(u64);

impl Entry {
    pub fn column(self) -> usize {
        (self.0 & u64::from(u32::MAX)) as usize
    }

    pub fn count(self) -> u32 {
        (self.0 >> 32) as u32
    }

    fn add(&mut self, column: u32) {
        self.0 = (self.0 | u64::from(column)) + (1 << 32);
    }
}

/// Appends an entry for each distinct one of `windows`, ascending. They are below `width`.
#[inline(always)]
pub fn tally<S: Simd>(
    simd: S,
    windows: &[u32],
    width: usize,
    ranks: &mut Ranks,
    entries: &mut Vec<Entry>,
) {
    let is_dense = width <= windows.len();
    let (places, length) = if is_dense { (windows, width) } else { ranks.of(simd, windows, width) };
    let start = entries.len();
    entries.resize(start + length, Entry::default());
    let row = &mut entries[start..];
    for (&place, &window) in places.iter().zip(windows) {
        row[place as usize].add(window);
    }
    if is_dense {
        let mut distinct = 0;
        for column in 0..width {
            row[distinct] = row[column];
            distinct += usize::from(row[column].count() > 0);
        }
        entries.truncate(start + distinct);
    }
}
