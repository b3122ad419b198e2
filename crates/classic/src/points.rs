//! Rows as points in space, for the classifiers that compare rows with each other.

mod products;
mod stored;

use std::borrow::Cow;

use ribolearn_core::{Bits, FeatureMatrix, Names, Rows, Storage};

pub(crate) use self::products::Products;
use crate::{Error, input, values::Values};

/// Past this width a packed row takes more than 8 kB, however little it holds.
const WIDEST_BITS: usize = 1 << 16;
/// An `f32` holds every index below this.
const WIDEST: usize = 1 << 24;

/// Rows of finite values. The form follows from the values, not from how they were stored.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Points {
    Bits(Bits),
    Reals(Values<'static>),
}

impl Points {
    /// Fails unless the values are finite and have the columns in `schema`.
    pub fn new<S: Storage>(matrix: &FeatureMatrix<S>, schema: &Names) -> Result<Self, Error> {
        matrix.require_schema(schema)?;
        Error::require(schema.len() <= WIDEST, "features", "at most 16777216")?;
        Ok(match pack(matrix.values()) {
            Some(bits) => Self::Bits(bits),
            None => Self::Reals(Values::new(matrix, schema)?.into_owned()),
        })
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        match self {
            Self::Bits(bits) => bits.row_count(),
            Self::Reals(reals) => reals.shape().0,
        }
    }

    /// The rows at these places.
    pub fn select(&self, rows: &[usize]) -> Self {
        match self {
            Self::Bits(bits) => Self::Bits(bits.select(rows)),
            Self::Reals(reals) => Self::Reals(reals.select(rows)),
        }
    }

    /// Each row's sum of `term` over its values. `term` must leave 0 and 1 as they are.
    pub fn sums(&self, term: impl Fn(f64) -> f64) -> Vec<f64> {
        match self {
            Self::Bits(bits) => (0..bits.row_count())
                .map(|row| bits.row(row).iter().map(|word| f64::from(word.count_ones())).sum())
                .collect(),
            Self::Reals(reals) => reals
                .rows()
                .map(|(_, values)| values.iter().fold(0.0, |sum, &value| sum + term(value.into())))
                .collect(),
        }
    }

    /// Each row's product with itself.
    pub fn norms(&self) -> Vec<f64> {
        self.sums(|value| value * value)
    }

    fn to_reals(&self) -> Cow<'_, Values<'static>> {
        match self {
            Self::Bits(bits) => {
                Cow::Owned(Values::Sparse(Cow::Owned(bits.to_sparse().into_owned())))
            }
            Self::Reals(reals) => Cow::Borrowed(reals),
        }
    }
}

/// The values as bits, if each is 0 or 1.
fn pack(values: &impl Storage) -> Option<Bits> {
    let width = Some(values.column_count()).filter(|&width| width <= WIDEST_BITS)?;
    let (mut bits, mut dense) = (Bits::zeros(values.row_count(), width), vec![0.0; width]);
    for (row, words) in bits.rows_mut().enumerate() {
        values.copy_row(row, &mut dense);
        if !input::all(&dense, input::is_flag) {
            return None;
        }
        for (word, values) in words.iter_mut().zip(dense.chunks(64)) {
            *word = values.iter().rfold(0, |word, &value| word << 1 | u64::from(value == 1.0));
        }
    }
    Some(bits)
}
