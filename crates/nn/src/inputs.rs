//! Rows of a feature matrix as a network's input.

mod order;

use fearless_simd::{Level, dispatch};
use ndarray::{Array1, Array2};
use rand::RngExt;
use ribolearn_core::{FeatureMatrix, Rng, Rows, Storage, Tensors, prefetch};

use crate::Error;
use crate::weights::{are_finite, take};

const MEAN: &str = "input.mean";
const ORDER: &str = "input.order";
/// How early a row is asked for.
const ROWS_AHEAD: usize = 3;

/// How a row is prepared: centred, then put in the network's order.
#[derive(Clone, Debug)]
pub(crate) struct Columns {
    pub mean: Vec<f32>,
    /// The column at each position.
    pub order: Vec<usize>,
}

impl Columns {
    /// Measures the means and, if asked to `reorder`, puts correlated columns side by side.
    pub fn fit<S: Storage>(matrix: &FeatureMatrix<S>, reorder: bool) -> Result<Self, Error> {
        let mut values = vec![0.0; matrix.schema().len()];
        let mut sums = vec![0.0; values.len()];
        for row in 0..matrix.row_count() {
            read_row(matrix, row, &mut values)?;
            sums.iter_mut().zip(&values).for_each(|(sum, &value)| *sum += f64::from(value));
        }
        let mean = Vec::from_iter(sums.iter().map(|sum| (sum / matrix.row_count() as f64) as f32));
        let order = if reorder {
            order::by_correlation(matrix.values(), &mean)
        } else {
            Vec::from_iter(0..mean.len())
        };
        Ok(Self { mean, order })
    }

    /// Leaves rows as they are, once it has checked those of `matrix`.
    pub fn unchanged<S: Storage>(matrix: &FeatureMatrix<S>) -> Result<Self, Error> {
        Ok(Self { mean: vec![0.0; matrix.schema().len()], ..Self::fit(matrix, false)? })
    }

    /// Removes from `tensors` what [`Self::store`] wrote.
    pub fn load(tensors: &mut Tensors, features: usize) -> Result<Self, Error> {
        let mean = take(tensors, MEAN, &[features])?;
        let bytes = take(tensors, ORDER, &[features, 4])?;
        let column = |bytes: &[f32; 4]| u32::from_le_bytes(bytes.map(|byte| byte as u8)) as usize;
        let order = Vec::from_iter(bytes.as_chunks().0.iter().map(column));
        let mut sorted = order.clone();
        sorted.sort_unstable();
        if !sorted.into_iter().eq(0..features) {
            return Err(Error::NotAPermutation(ORDER.into()));
        }
        Ok(Self { mean, order })
    }

    pub fn store(&self, tensors: &mut Tensors) {
        let byte = |(at, byte): (usize, usize)| f32::from(self.order[at].to_le_bytes()[byte]);
        tensors.insert(ORDER.into(), Array2::from_shape_fn((self.order.len(), 4), byte).into_dyn());
        tensors.insert(MEAN.into(), Array1::from(self.mean.clone()).into_dyn());
    }
}

/// A matrix, and how to prepare its rows.
pub(crate) struct Inputs<'a, S> {
    pub matrix: &'a FeatureMatrix<S>,
    /// Altered copies of `matrix`, for training steps alone.
    pub variants: &'a [FeatureMatrix<S>],
    pub columns: &'a Columns,
}

impl<'a, S: Storage> Inputs<'a, S> {
    /// The matrix and row of a sample. Samples number the rows of `matrix`, then of each variant.
    pub fn locate_sample(&self, sample: usize) -> (&'a FeatureMatrix<S>, usize) {
        let (version, row) = (sample / self.matrix.row_count(), sample % self.matrix.row_count());
        (version.checked_sub(1).map_or(self.matrix, |index| &self.variants[index]), row)
    }

    /// The sample of `row` itself or of one of its variants.
    pub fn draw_sample(&self, row: usize, rng: &mut Rng) -> usize {
        rng.random_range(0..=self.variants.len()) * self.matrix.row_count() + row
    }

    /// The prepared `samples`, then zeros up to `height` rows in all.
    pub fn gather_rows(&self, samples: &[usize], height: usize) -> Result<Vec<f32>, Error> {
        let Columns { mean, order } = self.columns;
        let (mut values, mut batch) = (vec![0.0; mean.len()], vec![0.0; height * mean.len()]);
        let is_in_order = order.is_sorted();
        let rows = Vec::from_iter(samples.iter().map(|&sample| self.locate_sample(sample)));
        let mut upcoming = rows.iter().skip(ROWS_AHEAD);
        for (&(matrix, row), out) in rows.iter().zip(batch.chunks_exact_mut(mean.len())) {
            if let Some(&(matrix, row)) = upcoming.next() {
                fetch_row(matrix, row);
            }
            let centred = if is_in_order { &mut *out } else { &mut values };
            read_row(matrix, row, centred)?;
            dispatch!(Level::new(), _ => centred.iter_mut().zip(mean).for_each(|(value, mean)| *value -= mean));
            if !is_in_order {
                out.iter_mut().zip(order).for_each(|(out, &column)| *out = values[column]);
            }
        }
        Ok(batch)
    }
}

/// Asks for the first 64 cache lines of a dense row. The processor foresees the rest by itself.
fn fetch_row<S: Storage>(matrix: &FeatureMatrix<S>, row: usize) {
    let (Some(all), width) = (matrix.values().as_dense(), matrix.schema().len()) else { return };
    let lines = all[row * width..][..width].chunks(16).take(64);
    dispatch!(Level::new(), simd => lines.for_each(|line| prefetch(simd, line.as_ptr())));
}

/// Pooling can swallow a NaN, so it is caught here and not in the output.
pub(crate) fn read_row<S: Storage>(
    matrix: &FeatureMatrix<S>,
    row: usize,
    out: &mut [f32],
) -> Result<(), Error> {
    matrix.values().copy_row(row, out);
    if are_finite(out) {
        return Ok(());
    }
    let column = out.iter().take_while(|value| value.is_finite()).count();
    let feature = matrix.schema().name(column).into();
    Err(Error::NonFiniteInput { id: matrix.ids()[row].clone(), feature })
}
