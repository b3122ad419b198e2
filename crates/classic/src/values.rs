//! A matrix by row, which leaves dense input where it is.

use std::borrow::Cow;

use fearless_simd::{Level, dispatch};
use ndarray::{Array2, ArrayView2};
use rayon::prelude::*;
use ribolearn_core::{FeatureMatrix, Names, Rows, Storage};
use sprs::CsMat;

use crate::{Error, input};

/// A row's ascending features and their values, among which may be zeros.
pub(crate) type Entries<'a> = (&'a [usize], &'a [f32]);

/// Finite values. Their form follows from how they were stored, so no result may depend on it.
#[derive(Clone, Debug)]
pub(crate) enum Values<'a> {
    /// Every feature, of which there is at least one, and their values row after row.
    Dense(Vec<usize>, Cow<'a, [f32]>),
    Sparse(Cow<'a, CsMat<f32>>),
}

impl<'a> Values<'a> {
    /// Fails unless the values are finite and have the columns in `schema`.
    pub fn new<S: Storage>(matrix: &'a FeatureMatrix<S>, schema: &Names) -> Result<Self, Error> {
        matrix.require_schema(schema)?;
        let suits = |values: &&[f32]| {
            let (filled, are_finite) = survey(values);
            are_finite && is_well_filled(filled, values.len())
        };
        Ok(match matrix.values().as_dense().filter(suits) {
            Some(values) => Self::Dense((0..schema.len()).collect(), values.into()),
            None => Self::Sparse(input::finite(matrix)?),
        })
    }

    /// The numbers of rows and of features.
    #[inline(always)]
    pub fn shape(&self) -> (usize, usize) {
        match self {
            Self::Dense(features, values) => (values.len() / features.len(), features.len()),
            Self::Sparse(matrix) => matrix.shape(),
        }
    }

    /// The number of entries in all rows.
    pub fn entries(&self) -> usize {
        match self {
            Self::Dense(_, values) => values.len(),
            Self::Sparse(matrix) => matrix.nnz(),
        }
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> Entries<'_> {
        match self {
            Self::Dense(all, values) => (all, &values[row * all.len()..][..all.len()]),
            Self::Sparse(matrix) => {
                matrix.outer_view(row).expect("the row is in range").into_raw_storage()
            }
        }
    }

    #[inline(always)]
    pub fn rows(&self) -> impl Iterator<Item = Entries<'_>> {
        (0..self.shape().0).map(|row| self.row(row))
    }

    /// The rows at these places.
    pub fn select(&self, rows: &[usize]) -> Values<'static> {
        match self {
            Self::Dense(features, _) => {
                let rows = Vec::from_iter(rows.iter().map(|&row| self.row(row).1));
                Values::Dense(features.clone(), rows.concat().into())
            }
            Self::Sparse(matrix) => Values::Sparse(Cow::Owned(matrix.select(rows))),
        }
    }

    pub fn into_owned(self) -> Values<'static> {
        match self {
            Self::Dense(features, values) => Values::Dense(features, values.into_owned().into()),
            Self::Sparse(matrix) => Values::Sparse(Cow::Owned(matrix.into_owned())),
        }
    }

    pub fn to_sparse(&self) -> Cow<'_, CsMat<f32>> {
        match self {
            Self::Dense(_, values) => {
                let dense = ArrayView2::from_shape(self.shape(), values).expect("rows are whole");
                Cow::Owned(dense.to_owned().to_sparse().into_owned())
            }
            Self::Sparse(matrix) => Cow::Borrowed(matrix),
        }
    }

    /// For each row, in parallel, what `add` makes of `start` from its entries and all its values.
    pub fn map_rows(
        &self,
        start: &[f64],
        add: impl Fn(Entries, &[f32], &mut [f64]) + Sync,
    ) -> Array2<f64> {
        let (rows, width) = self.shape();
        let mut outputs = start.repeat(rows);
        let each = outputs.par_chunks_mut(start.len()).enumerate().with_min_len(16);
        each.for_each_init(Vec::new, |dense, (row, outputs)| {
            let (features, values) = self.row(row);
            if values.len() == width {
                return add((features, values), values, outputs);
            }
            dense.resize(width, 0.0);
            features.iter().zip(values).for_each(|(&feature, &value)| dense[feature] = value);
            add((features, values), dense, outputs);
            features.iter().for_each(|&feature| dense[feature] = 0.0);
        });
        Array2::from_shape_vec((rows, start.len()), outputs).expect("each row has its outputs")
    }
}

impl PartialEq for Values<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.to_sparse() == other.to_sparse()
    }
}

/// Whether it is faster to work on all `cells` than on the `filled` ones.
pub(crate) fn is_well_filled(filled: usize, cells: usize) -> bool {
    3 * filled > cells
}

/// The number of values that are not zero, and whether all are finite.
fn survey(values: &[f32]) -> (usize, bool) {
    let see = |(filled, all): (usize, bool), &value: &f32| {
        (filled + usize::from(value != 0.0), all & value.is_finite())
    };
    dispatch!(Level::new(), _ => values.iter().fold((0, true), see))
}
