//! Generated data, and ways to compare answers.

use std::sync::Mutex;

use ndarray::{Array2, Axis};
use rand::RngExt;
use ribolearn_core::{
    Context, DenseMatrix, FeatureMatrix, Labels, Names, Progress, SparseMatrix, Storage, seeded,
};

/// Fails the test at a warning.
struct Strict;

impl Progress for Strict {
    fn start(&self, _: &str, _: usize) {}
    fn advance(&self, _: usize) {}
    fn note(&self, message: &str) {
        panic!("{message}");
    }
}

pub const STRICT: Context = Context { seed: 0, progress: &Strict };

/// Keeps the warnings.
#[derive(Default)]
pub struct Log(pub Mutex<String>);

impl Progress for Log {
    fn warn(&self, message: &str) {
        self.0.lock().expect("no thread panicked").push_str(message);
    }
    fn note(&self, _: &str) {}
    fn start(&self, _: &str, _: usize) {}
    fn advance(&self, _: usize) {}
}

pub fn named<S: Storage>(values: S) -> FeatureMatrix<S> {
    let names = |count| Names::from_iter((0..count).map(|index: usize| index.to_string()));
    FeatureMatrix::new(names(values.row_count()), names(values.column_count()), values)
        .expect("the names fit")
}

/// The first `width` columns.
pub fn prefix(matrix: &DenseMatrix, width: usize) -> SparseMatrix {
    named(matrix.values().view().split_at(Axis(1), width).0.to_owned().to_sparse().into_owned())
}

/// Values of both signs in whole, sparse and empty columns, with labels that follow them loosely.
pub fn random(rows: usize, columns: usize, seed: u64) -> (DenseMatrix, Labels) {
    let mut rng = seeded(seed);
    let values = Array2::from_shape_fn((rows, columns), |(_, column)| {
        let is_filled = rng.random_bool([1.0, 0.1, 0.0, 0.4, 0.08][column % 5]);
        if is_filled { f32::from(rng.random_range(-20_i8..40)) / 16.0 } else { 0.0 }
    });
    let sums = values.sum_axis(Axis(1));
    let (mean, spread) = (sums.sum() / rows as f32, sums.std(0.0).max(0.1));
    let is_high = |sum: &f32| sum - mean > rng.random_range(-spread..spread);
    (named(values), sums.iter().map(is_high).map(|high| high.to_string()).collect())
}

/// The data on which the peers' figures were taken:
///
/// ```python
/// r, c = np.indices((120, 4))
/// x = ((r * r * (c + 3) + r * (7 * c + 1) + c) % 41 - 20) / 4
/// x[:, 3] *= r[:, 0] % 9 == 0
/// s = x[:, 0] + x[:, 1] * x[:, 2] / 2 + x[:, 3] + r[:, 0] % 7 - 3
/// y = sum(s > limit for limit in limits)
/// ```
pub fn formula(limits: &[f32]) -> (DenseMatrix, Labels) {
    let values = Array2::from_shape_fn((120, 4), |(r, c)| {
        let value = (((r * r * (c + 3) + r * (7 * c + 1) + c) % 41) as f32 - 20.0) / 4.0;
        if c == 3 && r % 9 != 0 { 0.0 } else { value }
    });
    let labels = values.outer_iter().enumerate().map(|(r, x)| {
        let sum = x[0] + x[1] * x[2] / 2.0 + x[3] + (r % 7) as f32 - 3.0;
        limits.iter().filter(|&&limit| sum > limit).count().to_string()
    });
    let labels = labels.collect();
    (named(values), labels)
}

/// Each row's probability of the second class.
pub fn second(probabilities: &DenseMatrix) -> Vec<f64> {
    probabilities.values().column(1).iter().map(|&share| share.into()).collect()
}

#[track_caller]
pub fn assert_close(found: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(found.len(), expected.len());
    for (index, (found, expected)) in found.iter().zip(expected).enumerate() {
        assert!((found - expected).abs() <= tolerance, "at {index}: {found} is not {expected}");
    }
}
