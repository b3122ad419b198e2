//! Intervals for figures of two classes, from resampling the rows of each.

use super::OutOfFold;
use crate::bootstrap::{around_the_first, central, resample};

impl OutOfFold {
    /// What `measure` makes of the real rows, and then of the copies drawn in each resample.
    pub(super) fn real_and_resampled<T: Send>(
        &self,
        seed: u64,
        measure: impl Fn(&[usize]) -> T + Sync,
    ) -> Vec<T> {
        let real = measure(&vec![1; self.labels.codes().len()]);
        [real].into_iter().chain(resample(&self.labels.rows_by_class(), seed, measure)).collect()
    }

    /// The 95% interval of such figures, which cannot be below `least`.
    pub(super) fn interval(&self, values: impl IntoIterator<Item = f64>, least: f64) -> (f64, f64) {
        let values = Vec::from_iter(values.into_iter().filter(|value| !value.is_nan()));
        if self.is_crossed { around_the_first(values, least) } else { central(values) }
    }
}
