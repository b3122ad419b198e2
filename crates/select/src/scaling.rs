//! Scaling of columns, by what the training rows hold.

mod stored;

use ribolearn_core::{Context, Fit, Labels, Names, Rows, SparseMatrix, Storage, Transform};
use serde::{Deserialize, Serialize};
use sprs::CsMat;

use crate::{Error, error::require_values};

const NO_SPREAD: f64 = 1e-20;

/// What a column is divided by, once its least training value is taken from it.
///
/// Shifting by the least value rather than the mean keeps counts sparse, and leaves no negative
/// training value for χ². A constant column is only shifted, and other rows are never clipped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scaling {
    /// Its range, as scikit-learn's `MinMaxScaler` does.
    MinMax,
    /// Its standard deviation.
    #[default]
    UnitVariance,
}

/// A fitted [`Scaling`].
#[derive(Clone, Debug, PartialEq)]
pub struct Scaler {
    schema: Names,
    /// Each column whose least value is not zero, with that value.
    shifts: Vec<(usize, f32)>,
    divisors: Vec<f64>,
}

impl Fit<SparseMatrix> for Scaling {
    type Fitted = Scaler;
    type Error = Error;

    fn fit(&self, matrix: &SparseMatrix, _: &Labels, _: Context) -> Result<Scaler, Error> {
        require_values(matrix, f32::is_finite, "finite")?;
        let (rows, values) = (matrix.row_count(), matrix.values().to_sparse());
        let entries = || values.indices().iter().copied().zip(values.data().iter().copied());

        let mut ranges = vec![(f32::INFINITY, f32::NEG_INFINITY); values.cols()];
        let mut zeros = vec![rows; values.cols()];
        for (column, value) in entries() {
            ranges[column] = widen(ranges[column], value);
            zeros[column] -= 1;
        }
        for (range, _) in ranges.iter_mut().zip(&zeros).filter(|(_, zeros)| **zeros > 0) {
            *range = widen(*range, 0.0);
        }
        let shifted = |column: usize, value: f32| f64::from(value) - f64::from(ranges[column].0);

        let mut divisors: Vec<f64> = match self {
            Self::MinMax => (0..).zip(&ranges).map(|(at, range)| shifted(at, range.1)).collect(),
            Self::UnitVariance => {
                let moments = |value: f64, times: f64| (value * times, value * value * times);
                let of_zeros = |(at, &zeros)| moments(shifted(at, 0.0), zeros as f64);
                let mut sums = Vec::from_iter((0..).zip(&zeros).map(of_zeros));
                for (column, value) in entries() {
                    let (first, second) = moments(shifted(column, value), 1.0);
                    sums[column] = (sums[column].0 + first, sums[column].1 + second);
                }
                let rows = rows as f64;
                let deviation = |(sum, squares): (f64, f64)| {
                    (squares / rows - (sum / rows).powi(2)).max(0.0).sqrt()
                };
                sums.into_iter().map(deviation).collect()
            }
        };
        // Dividing by less would overflow on other rows.
        let constant = divisors.iter_mut().filter(|divisor| **divisor < NO_SPREAD);
        constant.for_each(|divisor| *divisor = 1.0);
        let shifts = ranges.iter().map(|range| range.0).enumerate().filter(|(_, low)| *low != 0.0);
        Ok(Scaler { schema: matrix.schema().clone(), shifts: shifts.collect(), divisors })
    }
}

fn widen((low, high): (f32, f32), value: f32) -> (f32, f32) {
    (low.min(value), high.max(value))
}

impl Transform<SparseMatrix> for Scaler {
    type Output = SparseMatrix;
    type Error = Error;

    fn transform(&self, matrix: &SparseMatrix) -> Result<SparseMatrix, Error> {
        matrix.require_schema(&self.schema)?;
        let input = matrix.values().to_sparse();
        let mut starts = vec![0];
        let mut columns = Vec::with_capacity(input.nnz());
        let mut values = Vec::with_capacity(input.nnz());
        for row in input.outer_iterator() {
            let mut store = |column: usize, value: f32, shift: f32| {
                if value != shift {
                    columns.push(column);
                    let shifted = f64::from(value) - f64::from(shift);
                    values.push((shifted / self.divisors[column]) as f32);
                }
            };
            // A shift changes the zeros that are not stored, too.
            let mut shifts = self.shifts.iter().copied().peekable();
            for (column, &value) in row.iter() {
                while let Some((earlier, shift)) = shifts.next_if(|&(at, _)| at < column) {
                    store(earlier, 0.0, shift);
                }
                let own = shifts.next_if(|&(at, _)| at == column);
                store(column, value, own.map_or(0.0, |(_, shift)| shift));
            }
            shifts.for_each(|(later, shift)| store(later, 0.0, shift));
            starts.push(columns.len());
        }
        let values = CsMat::new(input.shape(), starts, columns, values);
        Ok(SparseMatrix::new(matrix.ids().clone(), self.schema.clone(), values)?)
    }
}
