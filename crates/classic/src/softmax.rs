//! From margins to probabilities.

use ndarray::{Array2, ArrayView2, ArrayViewMut1};
use ribolearn_core::{Names, Probabilities};

use crate::Error;

/// The probability of each class for each row of `margins`, which has a column for each of the last
/// classes. Two classes need only one, the log odds of the second: a missing margin is zero.
pub(crate) fn softmax(margins: ArrayView2<f64>, classes: usize) -> Array2<f64> {
    let missing = classes - margins.ncols();
    let margin = |(row, class): (usize, usize)| {
        class.checked_sub(missing).map_or(0.0, |column| margins[[row, column]])
    };
    let mut shares = Array2::from_shape_fn((margins.nrows(), classes), margin);
    shares.rows_mut().into_iter().for_each(normalize_margins);
    shares
}

/// Replaces one row of margins by their softmax.
pub(crate) fn normalize_margins(mut row: ArrayViewMut1<f64>) {
    let largest = row.fold(f64::NEG_INFINITY, |largest, &margin| margin.max(largest));
    row.mapv_inplace(|margin| if margin == largest { 1.0 } else { (margin - largest).exp() });
    row /= row.iter().sum::<f64>();
}

/// The [`softmax`] of `margins`, with names.
pub(crate) fn probabilities(
    ids: &Names,
    classes: &Names,
    margins: ArrayView2<f64>,
) -> Result<Probabilities, Error> {
    let values = softmax(margins, classes.len()).mapv(|share| share as f32);
    Ok(Probabilities::new(ids.clone(), classes.clone(), values)?)
}
