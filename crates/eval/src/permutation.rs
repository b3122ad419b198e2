//! The label-permutation control: what an evaluation reports when there is nothing to find.

use rand::seq::SliceRandom;
use ribolearn_core::{Labels, Rows, seeded};
use serde::Serialize;

use crate::mean;

/// Endless random reorderings of `labels`, which keep the size of each class.
pub fn shuffles(labels: &Labels, seed: u64) -> impl Iterator<Item = Labels> {
    let mut rng = seeded(seed);
    // A stream of its own, so that folds drawn from the same seed are unrelated to the shuffles.
    rng.set_stream(1);
    let mut rows = Vec::from_iter(0..labels.row_count());
    std::iter::repeat_with(move || {
        rows.shuffle(&mut rng);
        labels.select(&rows)
    })
}

/// A figure, such as ROC AUC, under [`shuffles`] of the labels.
///
/// ```
/// use ribolearn_eval::Control;
///
/// let control = Control::new(0.7, vec![0.25, 0.5, 0.75]).expect("there are shuffles");
/// assert_eq!((control.mean, control.p_value), (0.5, 0.5));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Control {
    /// The mean over the shuffles.
    pub mean: f64,
    /// The share of all runs, the real one included, that are at least as good as the real one.
    pub p_value: f64,
    /// The figure of each shuffle.
    pub shuffles: Vec<f64>,
}

impl Control {
    /// Compares the `real` figure with those of the shuffles, if there are any. Higher is better.
    pub fn new(real: f64, shuffles: Vec<f64>) -> Option<Self> {
        let as_good = shuffles.iter().filter(|&&figure| figure >= real).count();
        let p_value = (1 + as_good) as f64 / (1 + shuffles.len()) as f64;
        (!shuffles.is_empty()).then(|| Self { mean: mean(&shuffles), p_value, shuffles })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shuffles_keep_class_sizes_and_make_every_order_equally_likely() {
        let labels = Labels::from_iter(["a", "a", "a", "b"]);
        let mut places = [0; 4];
        for shuffled in shuffles(&labels, 1).take(4_000) {
            let [row] = shuffled.rows_by_class()[1][..] else { panic!("`b` has one row") };
            places[row] += 1;
        }
        assert!(places.iter().all(|count| (900..1_100).contains(count)), "{places:?}");
    }
}
