//! A matrix stored by column, without its empty columns.

use sprs::CsMat;

/// A value that is not zero.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    pub row: u32,
    pub value: f32,
}

impl Entry {
    /// Sorts entries by value, and equal ones in any order.
    pub fn sort_by_value(entries: &mut [Self]) {
        entries.sort_unstable_by(|one, other| one.value.total_cmp(&other.value));
    }
}

/// Removes the entries above row `end` from the front of a column, and returns them.
pub(crate) fn take_above<'a>(column: &mut &'a [Entry], end: usize) -> &'a [Entry] {
    let above;
    (above, *column) =
        column.split_at(column.iter().take_while(|entry| (entry.row as usize) < end).count());
    above
}

/// The columns that hold something, in order, each with its entries in the order of the rows.
pub(crate) struct Columns {
    pub rows: usize,
    /// Each column's place in the whole matrix.
    pub features: Vec<usize>,
    starts: Vec<usize>,
    entries: Vec<Entry>,
}

impl Columns {
    /// Transposes a matrix that is stored by row.
    pub fn new(matrix: &CsMat<f32>) -> Self {
        let mut cursors = vec![0; matrix.cols()];
        for (&feature, &value) in matrix.indices().iter().zip(matrix.data()) {
            cursors[feature] += usize::from(value != 0.0);
        }
        let (mut features, mut starts, mut total) = (Vec::new(), vec![0], 0);
        for (feature, cursor) in cursors.iter_mut().enumerate().filter(|(_, count)| **count > 0) {
            total += std::mem::replace(cursor, total);
            features.push(feature);
            starts.push(total);
        }
        let mut entries = vec![Entry::default(); total];
        for (row, values) in (0..).zip(matrix.outer_iterator()) {
            for (feature, &value) in values.iter().filter(|(_, value)| **value != 0.0) {
                entries[cursors[feature]] = Entry { row, value };
                cursors[feature] += 1;
            }
        }
        Self { rows: matrix.rows(), features, starts, entries }
    }

    /// The number of columns.
    pub fn len(&self) -> usize {
        self.features.len()
    }

    /// The number of entries in the first `count` columns.
    pub fn entries_before(&self, count: usize) -> usize {
        self.starts[count]
    }

    /// The entries of a column.
    #[inline(always)]
    pub fn column(&self, index: usize) -> &[Entry] {
        &self.entries[self.starts[index]..self.starts[index + 1]]
    }
}
