//! What a header calls the two columns that are read.

use ribolearn_core::text::Row;

/// The names of the id column, and of the column of classes or groups.
#[derive(Clone, Copy)]
pub(super) struct Headings<'a> {
    pub id: &'a [&'a str],
    pub class: &'a [&'a str],
    /// What to say if the columns cannot be told, in a table of something other than classes.
    pub advice: Option<&'static str>,
}

impl Headings<'_> {
    /// Whether `cell` is the name of either column.
    pub(super) fn include(self, cell: &str) -> bool {
        is_one_of(self.id, cell) || is_one_of(self.class, cell)
    }
}

/// The cells of `row` that hold one of `names`.
pub(super) fn columns(names: &[&str], row: &Row) -> Vec<usize> {
    (0..row.cells.len()).filter(|&column| is_one_of(names, &row.cells[column])).collect()
}

fn is_one_of(names: &[&str], cell: &str) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(cell.trim_start_matches(['#', ' '])))
}
