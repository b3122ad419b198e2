//! Training rows with altered copies of themselves.

use crate::Rows;

/// Rows, and altered copies of each to train on.
///
/// A copy goes wherever its row goes, so no split can train on a copy of a row that it scores.
#[derive(Clone, Debug, PartialEq)]
pub struct Augmented<T> {
    /// The real rows. Only these are ever scored.
    pub original: T,
    /// Each has one copy of every real row, in the same order.
    pub variants: Vec<T>,
}

impl<T> Augmented<T> {
    /// Transforms the real rows and their copies alike.
    pub fn try_map<U, E>(&self, transform: impl Fn(&T) -> Result<U, E>) -> Result<Augmented<U>, E> {
        Ok(Augmented {
            original: transform(&self.original)?,
            variants: self.variants.iter().map(transform).collect::<Result<_, _>>()?,
        })
    }
}

impl<T: Rows> Rows for Augmented<T> {
    fn row_count(&self) -> usize {
        self.original.row_count()
    }

    fn select(&self, rows: &[usize]) -> Self {
        Self {
            original: self.original.select(rows),
            variants: self.variants.iter().map(|variant| variant.select(rows)).collect(),
        }
    }
}
