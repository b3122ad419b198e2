//! Collections with one row a sample.

use crate::{Mismatch, Names};

/// Anything that cross-validation can cut by row.
pub trait Rows {
    /// The number of rows.
    fn row_count(&self) -> usize;

    /// A copy of the given rows, in that order.
    ///
    /// # Panics
    ///
    /// If a row is out of range.
    fn select(&self, rows: &[usize]) -> Self;
}

/// Items such as sequences or structures, each with an id. Ids may repeat.
#[derive(Clone, Debug, PartialEq)]
pub struct Samples<T> {
    ids: Names,
    items: Vec<T>,
}

impl<T> Samples<T> {
    /// Pairs each item with its id.
    pub fn new(ids: Names, items: Vec<T>) -> Result<Self, Mismatch> {
        Mismatch::require_count("samples", ids.len(), items.len())?;
        Ok(Self { ids, items })
    }

    /// The id of each item.
    pub fn ids(&self) -> &Names {
        &self.ids
    }

    /// The items.
    pub fn items(&self) -> &[T] {
        &self.items
    }
}

impl<S: Into<String>, T> FromIterator<(S, T)> for Samples<T> {
    fn from_iter<I: IntoIterator<Item = (S, T)>>(samples: I) -> Self {
        let (ids, items): (Vec<S>, _) = samples.into_iter().unzip();
        Self { ids: ids.into_iter().collect(), items }
    }
}

impl<T: Clone> Rows for Samples<T> {
    fn row_count(&self) -> usize {
        self.items.len()
    }

    fn select(&self, rows: &[usize]) -> Self {
        Self {
            ids: self.ids.select(rows),
            items: rows.iter().map(|&row| self.items[row].clone()).collect(),
        }
    }
}
