//! Scaling that looks at one row at a time, and so has nothing to fit.

use ribolearn_core::{DenseMatrix, Transform};
use serde::{Deserialize, Serialize};

use crate::Error;

/// How the values of one row are changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RowScaling {
    /// Not at all.
    None,
    /// To ln(1 + |x|), with the sign of x.
    #[default]
    Log,
    /// To 0 for the row's least value and 1 for its greatest. A constant row becomes 0.
    MinMax,
}

impl Transform<DenseMatrix> for RowScaling {
    type Output = DenseMatrix;
    type Error = Error;

    fn transform(&self, matrix: &DenseMatrix) -> Result<DenseMatrix, Error> {
        let mut values = matrix.values().clone();
        for mut row in values.rows_mut() {
            match self {
                Self::None => {}
                Self::Log => row.mapv_inplace(|value| value.abs().ln_1p().copysign(value)),
                Self::MinMax => {
                    let low = f64::from(row.fold(f32::INFINITY, |low, &value| low.min(value)));
                    let range = row.fold(0.0, |range, &value| (f64::from(value) - low).max(range));
                    let range = if range > 0.0 { range } else { 1.0 };
                    row.mapv_inplace(|value| ((f64::from(value) - low) / range) as f32);
                }
            }
        }
        Ok(DenseMatrix::new(matrix.ids().clone(), matrix.schema().clone(), values)?)
    }
}
