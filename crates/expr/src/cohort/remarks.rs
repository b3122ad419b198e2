//! What is amiss with the columns of a table, among the genes that use it.

use std::collections::BTreeSet;

use ribolearn_core::Progress;

use crate::{Error, GeneTable, error::malformed, wording::warning};

/// Columns, by their number in the table.
#[derive(Clone, Default)]
pub(super) struct Remarks {
    empty: BTreeSet<usize>,
    pub near_copies: BTreeSet<usize>,
    pub separating: BTreeSet<usize>,
}

impl Remarks {
    /// The columns of `table` that pass `has_value`. The others are noted.
    pub(super) fn filled_columns(
        &mut self,
        table: &GeneTable,
        has_value: impl Fn(&usize) -> bool,
    ) -> Result<Vec<usize>, Error> {
        let (used, empty): (Vec<_>, Vec<_>) = (0..table.columns().len()).partition(has_value);
        if used.is_empty() {
            let problem = "every value of the labelled genes is missing";
            return Err(malformed(problem).in_file(table.name()));
        }
        self.empty.extend(empty);
        Ok(used)
    }

    pub(super) fn warn(&self, table: &GeneTable, progress: &dyn Progress) {
        for (columns, what) in [
            (&self.empty, "columns that are missing for every gene are left out"),
            (&self.near_copies, "columns that nearly equal the labels make any score meaningless"),
            (
                &self.separating,
                "columns that alone separate the classes may be made from the labels",
            ),
        ] {
            let names = columns.iter().map(|&column| &table.columns()[column]);
            warning(table.name(), what, names).inspect(|warning| progress.warn(warning));
        }
    }
}
