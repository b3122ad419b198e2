//! Estimating the values that a row lacks from those that it has.

use std::collections::BTreeMap;

use ndarray::{Array1, Array2, Axis};

const ITERATIONS: usize = 10;
/// Added to each variance, so that columns which repeat each other still have an inverse.
const RIDGE: f64 = 0.01;

/// A multivariate normal distribution, fitted by expectation-maximisation to rows with gaps. The
/// columns should have a variance near 1, as [`normal_scores`](crate::normal_scores) do.
///
/// ```
/// use ndarray::{Array2, array};
///
/// let twins = Array2::from_shape_fn((41, 2), |(row, _)| row as f32 / 10.0 - 2.0);
/// let mut gapped = array![[1.5, f32::NAN]];
/// ribolearn_select::Imputer::fit(&twins).fill(&mut gapped);
/// assert!((gapped[[0, 1]] - 1.5).abs() < 0.05);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Imputer {
    mean: Array1<f32>,
    /// The inverse of the covariance.
    precision: Array2<f64>,
}

impl Imputer {
    /// Learns from `values`, in which NaN is a gap.
    pub fn fit(values: &Array2<f32>) -> Self {
        let (rows, width) = values.dim();
        let mut imputer = Self { mean: Array1::zeros(width), precision: Array2::eye(width) };
        for _ in 0..ITERATIONS {
            let mut filled = values.clone();
            let doubt = imputer.estimate(&mut filled);
            let Some(mean) = filled.mean_axis(Axis(0)) else { break };
            filled -= &mean;
            let scatter = filled.t().dot(&filled).mapv(f64::from) + doubt;
            let covariance = scatter / rows as f64 + Array2::<f64>::eye(width) * RIDGE;
            imputer = Self { mean, precision: inverse(covariance) };
        }
        imputer
    }

    /// Replaces each NaN by its expected value, given the rest of its row.
    ///
    /// # Panics
    ///
    /// If `values` has another number of columns than were fitted.
    pub fn fill(&self, values: &mut Array2<f32>) {
        self.estimate(values);
    }

    /// Fills `values`, and returns the covariance of the estimates' errors, summed over the rows.
    fn estimate(&self, values: &mut Array2<f32>) -> Array2<f64> {
        let mut rows_by_gaps = BTreeMap::<_, Vec<_>>::new();
        for (number, row) in values.rows().into_iter().enumerate() {
            let gaps = Vec::from_iter((0..row.len()).filter(|&column| row[column].is_nan()));
            rows_by_gaps.entry(gaps).or_default().push(number);
        }
        let mut doubt = Array2::zeros(self.precision.dim());
        for (gaps, rows) in rows_by_gaps.iter().filter(|(gaps, _)| !gaps.is_empty()) {
            let links = self.precision.select(Axis(1), gaps);
            let errors = inverse(links.select(Axis(0), gaps));
            let mut known = values.select(Axis(0), rows) - &self.mean;
            known.mapv_inplace(|value| if value.is_nan() { 0.0 } else { value });
            let shifts = known.dot(&links.dot(&errors).mapv(|slope| -slope as f32));
            for ((row, gap), shift) in shifts.indexed_iter() {
                values[[rows[row], gaps[gap]]] = self.mean[gaps[gap]] + shift;
            }
            for ((one, other), error) in errors.indexed_iter() {
                doubt[[gaps[one], gaps[other]]] += error * rows.len() as f64;
            }
        }
        doubt
    }
}

/// Gauss-Jordan elimination, which on a positive definite matrix needs no pivoting.
fn inverse(mut matrix: Array2<f64>) -> Array2<f64> {
    for pivot in 0..matrix.nrows() {
        let scale = std::mem::replace(&mut matrix[[pivot, pivot]], 1.0);
        let scaled = &matrix.row(pivot) / scale;
        for mut row in matrix.rows_mut() {
            let factor = std::mem::take(&mut row[pivot]);
            row.scaled_add(-factor, &scaled);
        }
        matrix.row_mut(pivot).assign(&scaled);
    }
    matrix
}
