//! The training values, in the layout that suits them.

use super::{dense::Dense, products::Tiled};
use crate::{columns::Columns, values::Values};

/// The columns that hold something.
pub(super) struct Matrix<'a> {
    pub rows: usize,
    /// Each column's place in the whole matrix.
    pub features: Vec<usize>,
    pub layout: Layout<'a>,
}

pub(super) enum Layout<'a> {
    /// Only for a single fit on all columns, which every lane repeats.
    Dense(Dense<'a>),
    Sparse(Columns, Tiled),
}

impl<'a> Matrix<'a> {
    /// For a fit in each lane.
    pub fn shared(columns: Columns) -> Self {
        let (rows, features, tiled) =
            (columns.rows, columns.features.clone(), Tiled::new(&columns));
        Self { rows, features, layout: Layout::Sparse(columns, tiled) }
    }

    /// For a single fit on all columns.
    pub fn single(values: &'a Values) -> Self {
        match Dense::new(values) {
            Some((features, dense)) => {
                Self { rows: values.shape().0, features, layout: Layout::Dense(dense) }
            }
            None => Self::shared(Columns::new(&values.to_sparse())),
        }
    }

    /// The number of columns.
    pub fn len(&self) -> usize {
        self.features.len()
    }

    /// The number of columns among the first `width` of the whole matrix.
    pub fn within(&self, width: usize) -> usize {
        self.features.partition_point(|&feature| feature < width)
    }

    /// The number of values that are stored for the first `count` columns.
    pub fn entries_before(&self, count: usize) -> usize {
        match &self.layout {
            Layout::Dense(_) => self.rows * count,
            Layout::Sparse(columns, _) => columns.entries_before(count),
        }
    }
}
