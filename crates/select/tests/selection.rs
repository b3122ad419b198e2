//! Scaling, χ² and the sweep, against scikit-learn's values and dense arithmetic.

#![allow(clippy::unwrap_used)]

use ndarray::{Array2, Axis, array};
use rand::RngExt;
use ribolearn_core::{
    Context, DenseMatrix, Fit, Labels, Names, ScorePrefixes, SparseMatrix, Storage, Transform,
    seeded,
};
use ribolearn_select::{Error, RowScaling, Scaling, Sweep, chi_squared};

fn names(prefix: &str, count: usize) -> Names {
    (0..count).map(|index| format!("{prefix}{index}")).collect()
}

fn sparse(values: &Array2<f32>) -> SparseMatrix {
    let (ids, schema) = (names("r", values.nrows()), names("c", values.ncols()));
    SparseMatrix::new(ids, schema, values.to_sparse().into_owned()).unwrap()
}

fn dense(matrix: &SparseMatrix) -> Array2<f32> {
    let values = matrix.values();
    Array2::from_shape_fn(values.shape(), |(row, at)| values.get(row, at).map_or(0.0, |v| *v))
}

fn labels(classes: &str) -> Labels {
    classes.chars().map(String::from).collect()
}

fn scale(scaling: Scaling, train: &Array2<f32>, other: &Array2<f32>) -> SparseMatrix {
    let scaler = scaling.fit(&sparse(train), &labels(""), Context::silent(1)).unwrap();
    scaler.transform(&sparse(other)).unwrap()
}

fn counts() -> Array2<f32> {
    array![
        [1.0, 0.0, 3.0, 0.0, 2.5],
        [0.0, 0.0, 4.0, 0.0, 2.5],
        [2.0, 0.0, 9.0, 1.0, 2.5],
        [0.0, 0.0, 5.0, 0.5, 2.5],
        [7.0, 0.0, 3.0, 0.0, 2.5],
        [0.0, 0.0, 6.0, 4.0, 2.5],
    ]
}

#[test]
fn chi_squared_equals_that_of_scikit_learn() {
    // chi2(X, y)[0], with 0 for its NaN
    for (classes, expected) in [
        ("aabbcc", [6.2, 0.0, 2.6, 4.454_545_454_545_455, 0.0]),
        ("aaaabb", [6.05, 0.0, 0.15, 3.840_909_090_909_091, 0.0]),
    ] {
        let found = chi_squared(&sparse(&counts()), &labels(classes)).unwrap();
        assert_eq!(found.len(), expected.len());
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-12), "{found:?}");
    }
}

#[test]
fn values_that_a_step_cannot_take_are_named() {
    let error = chi_squared(&sparse(&array![[1.0, 0.0], [0.0, -1.0]]), &labels("ab")).unwrap_err();
    assert_eq!(error.to_string(), "`c1` of `r1` must be finite and not negative");
    let error = Scaling::MinMax.fit(&sparse(&array![[f32::NAN]]), &labels("a"), Context::silent(1));
    assert_eq!(error.unwrap_err().to_string(), "`c0` of `r0` must be finite");
}

#[test]
fn min_max_equals_that_of_scikit_learn_on_rows_it_was_not_fitted_on() {
    // MinMaxScaler().fit(train).transform(other)
    let train = array![[1.0, -2.0, 5.0, 0.0], [3.0, 0.0, 5.0, 0.0], [2.0, 6.0, 5.0, 0.0]];
    let other = array![[0.0, 0.0, 0.0, 0.0], [4.0, -4.0, 7.0, 2.0]];
    let expected = array![[-0.5, 0.25, -5.0, 0.0], [1.5, -0.25, 2.0, 2.0]];
    assert_eq!(dense(&scale(Scaling::MinMax, &train, &other)), expected);
}

#[test]
fn scaling_a_sparse_matrix_equals_dense_arithmetic() {
    let mut rng = seeded(1);
    for _ in 0..100 {
        let (rows, filled) = (rng.random_range(1..8), rng.random_range(0.0..1.0));
        let mut value =
            |_| if rng.random_bool(filled) { rng.random_range(-3..9) as f32 } else { 0.0 };
        let [train, other] = [rows, 4].map(|rows| Array2::from_shape_fn((rows, 6), &mut value));
        let low = train.fold_axis(Axis(0), f32::MAX, |low, value| low.min(*value));
        let range = train.fold_axis(Axis(0), f32::MIN, |high, value| high.max(*value)) - &low;
        let deviation = train.std_axis(Axis(0), 0.0);
        for (scaling, spread) in [(Scaling::MinMax, range), (Scaling::UnitVariance, deviation)] {
            let expected = (&other - &low) / spread.mapv(|by| if by > 0.0 { by } else { 1.0 });
            let difference = dense(&scale(scaling, &train, &other)) - expected;
            assert!(difference.iter().all(|by| by.abs() < 1e-4), "{train} {difference}");
        }
    }
}

#[test]
fn counts_stay_sparse_when_scaled() {
    let counts = Array2::eye(50);
    assert_eq!(scale(Scaling::UnitVariance, &counts, &counts).values().nnz(), 50);
}

#[test]
fn row_scaling_looks_at_one_row_at_a_time() {
    let values = array![[2.0, 6.0, 3.0], [7.0, 7.0, 7.0], [-1.0, 0.0, 1.0]];
    let matrix = DenseMatrix::new(names("r", 3), names("c", 3), values).unwrap();
    let expected = array![[0.0, 1.0, 0.25], [0.0, 0.0, 0.0], [0.0, 0.5, 1.0]];
    assert_eq!(RowScaling::MinMax.transform(&matrix).unwrap().values(), expected);
    let logged = RowScaling::Log.transform(&matrix).unwrap();
    assert_eq!(logged.values().row(2), array![-2f32.ln(), 0.0, 2f32.ln()]);
}

/// Gives these scores, whatever the columns hold.
struct Fixed([f64; 4]);

impl ScorePrefixes for Fixed {
    type Error = Error;

    fn score_prefixes(
        &self,
        matrix: &SparseMatrix,
        _: &Labels,
        widths: &[usize],
        _: Context,
    ) -> Result<Vec<f64>, Error> {
        assert_eq!(widths, [1, 2, 3, 4]);
        assert_eq!(matrix.schema()[..], ["c0", "c3", "c2", "c1"]);
        Ok(self.0.to_vec())
    }
}

#[test]
fn a_sweep_keeps_the_smallest_of_the_best_subsets_in_input_order() {
    let sweep = Sweep { step: 0.2, max: 0.8, scorer: Fixed([f64::NAN, 0.6, 0.9, 0.9]) };
    let selection = sweep.fit(&sparse(&counts()), &labels("aabbcc"), Context::silent(1)).unwrap();
    let kept = selection.transform(&sparse(&counts())).unwrap();
    assert_eq!(kept.schema()[..], ["c0", "c2", "c3"]);
    assert_eq!(dense(&kept), counts().select(Axis(1), &[0, 2, 3]));
    assert!(selection.transform(&kept).is_err());
}
