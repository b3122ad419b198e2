//! The directions in which rows vary most.

use ndarray::{Array2, Axis};
use rand::RngExt;
use ribolearn_core::seeded;

/// Of more reference rows, evenly spaced ones are used.
const MAX_ROWS: usize = 5_000;
const ITERATIONS: usize = 60;

/// Each row's place along the first `count` principal axes of the `reference` rows, which are found
/// by orthogonal iteration. A row with a NaN has no place, and no part in the axes. An axis along
/// which nothing varies gives zeros.
///
/// ```
/// let values = ndarray::array![[0.0, 0.0], [3.0, 4.0], [6.0, 8.0]];
/// let places = ribolearn_select::principal_components(&values, &[0, 1, 2], 1);
/// assert!((places[[2, 0]].abs() - 5.0).abs() < 1e-4);
/// ```
pub fn principal_components(
    values: &Array2<f32>,
    reference: &[usize],
    count: usize,
) -> Array2<f32> {
    let is_whole = |row: &usize| !values.row(*row).iter().any(|value| value.is_nan());
    let whole = Vec::from_iter(reference.iter().copied().filter(is_whole));
    let spaced = whole.iter().copied().step_by(whole.len().div_ceil(MAX_ROWS).max(1));
    let sample = values.select(Axis(0), &Vec::from_iter(spaced));
    let Some(mean) = sample.mean_axis(Axis(0)) else {
        return Array2::from_elem((values.nrows(), count), f32::NAN);
    };
    let (sample, mut rng) = (sample - &mean, seeded(0));
    let mut axes = Array2::from_shape_fn((count, values.ncols()), |_| rng.random::<f32>() - 0.5);
    for _ in 0..ITERATIONS {
        axes = axes.dot(&sample.t()).dot(&sample);
        orthonormalise(&mut axes);
    }
    values.dot(&axes.t()) - axes.dot(&mean)
}

/// Gram-Schmidt on the rows. One that is only rounding error becomes zero.
fn orthonormalise(axes: &mut Array2<f32>) {
    let mut longest = 0.0_f32;
    for next in 0..axes.nrows() {
        let (done, mut rest) = axes.view_mut().split_at(Axis(0), next);
        let mut axis = rest.row_mut(0);
        for earlier in done.rows() {
            let overlap = axis.dot(&earlier);
            axis.scaled_add(-overlap, &earlier);
        }
        let length = axis.dot(&axis).sqrt();
        longest = longest.max(length);
        axis *= if length > 1e-6 * longest { length.recip() } else { 0.0 };
    }
}
