//! Putting columns of any unit and shape on one scale.

use ndarray::{Array2, Axis};

/// Replaces each value by the standard normal quantile of its rank among the `reference` rows of
/// its column. Ties share a rank. NaN is a gap: it stays, and fills a column that has no reference.
///
/// ```
/// let mut values = ndarray::array![[1.0], [10.0], [1e6], [f32::NAN]];
/// ribolearn_select::normal_scores(&mut values, &[0, 1, 2, 3]);
/// assert!((values[[2, 0]] - 0.967).abs() < 0.01 && values[[1, 0]] == 0.0);
/// ```
pub fn normal_scores(values: &mut Array2<f32>, reference: &[usize]) {
    for mut column in values.axis_iter_mut(Axis(1)) {
        let known = reference.iter().map(|&row| column[row]).filter(|value| !value.is_nan());
        let mut sorted = Vec::from_iter(known);
        sorted.sort_unstable_by(f32::total_cmp);
        let count = sorted.len() as f32;
        column.mapv_inplace(|value| {
            if value.is_nan() || sorted.is_empty() {
                return f32::NAN;
            }
            let ends = sorted.partition_point(|&other| other < value)
                + sorted.partition_point(|&other| other <= value);
            quantile((ends as f32 / 2.0).clamp(0.5, count - 0.5) / count)
        });
    }
}

/// Tukey's lambda approximation of the normal quantile.
fn quantile(share: f32) -> f32 {
    4.91 * (share.powf(0.14) - (1.0 - share).powf(0.14))
}
