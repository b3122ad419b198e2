//! Nearest neighbours against scikit-learn and brute force.

use ndarray::{Array2, array};
use rand::RngExt;
use ribolearn_classic::{Error, Neighbours, Weights};
use ribolearn_core::{Context, DenseMatrix, Fit, Labels, Predict, Rows, seeded};

use crate::{data::*, svm::shifted};

fn shares(
    (k, weights): (usize, Weights),
    train: &DenseMatrix,
    labels: &Labels,
    test: &DenseMatrix,
) -> Vec<f64> {
    let model = Neighbours { k, weights }
        .fit(train, labels, Context::silent(0))
        .expect("the data is sound");
    let found = model.predict(test).expect("the features match");
    found.values().iter().map(|&share| share.into()).collect()
}

/// `KNeighborsClassifier(7, weights=…).fit(x[:41], y[:41]).predict_proba(x[:3] + 0.3125)`.
#[test]
fn the_votes_are_those_of_scikit_learn() {
    let ((matrix, labels), rows) = (formula(&[-3.0, 0.0, 4.0]), Vec::from_iter(0..41));
    let uniform = [1., 3., 2., 1., 4., 1., 2., 0., 5., 1., 1., 0.].map(|votes| votes / 7.0);
    let distance =
        [0.0479, 0.6076, 0.2655, 0.079, 0.6834, 0.164, 0.1526, 0., 0.7468, 0.1924, 0.0608, 0.];
    let (train, labels) = (matrix.select(&rows), labels.select(&rows));
    for (weights, expected) in [(Weights::Uniform, uniform), (Weights::Distance, distance)] {
        assert_close(&shares((7, weights), &train, &labels, &shifted(&matrix, 3)), &expected, 1e-4);
    }
}

#[test]
fn the_votes_are_those_of_a_stable_sort_by_distance() {
    let mut rng = seeded(3);
    for case in 0..200 {
        let (rows, width) = (rng.random_range(3..120), [0, 1, 5, 64, 150][case % 5]);
        let [train, test] = [rows, 6].map(|rows| {
            let (largest, fill) = (rng.random_range(1_u8..3), rng.random_range(0.05..0.9));
            named(Array2::from_shape_fn((rows, width), |_| {
                f32::from(u8::from(rng.random_bool(fill)) * rng.random_range(1..=largest))
            }))
        });
        let labels = Labels::from_iter((0..rows).map(|row| (row % 3).to_string()));
        let k = [1, 2, 7, usize::MAX][case % 4];
        let expected = test.values().outer_iter().flat_map(|query| {
            let mut order = Vec::from_iter(0..rows);
            order.sort_by_key(|&row| (&train.values().row(row) - &query).pow2().sum() as u32);
            order.truncate(k);
            let votes = |class| order.iter().filter(|&row| row % 3 == class).count();
            [0, 1, 2].map(|class| votes(class) as f64 / order.len() as f64)
        });
        let found = shares((k, Weights::Uniform), &train, &labels, &test);
        assert_close(&found, &Vec::from_iter(expected), 1e-6);
    }
}

#[test]
fn by_distance_only_equal_rows_vote_if_there_are_any() {
    let train = named(array![[1000.1, 0.3], [1000.1, 0.31], [1000.1, 0.3]]);
    let labels = Labels::from_iter(["a", "b", "c"]);
    let found = shares((3, Weights::Distance), &train, &labels, &train.select(&[0]));
    assert_eq!(found, [0.5, 0.0, 0.5]);
}

#[test]
fn someone_must_vote() {
    let found = toml::from_str::<Neighbours>("k = 0\nweights = 'distance'").unwrap().validate();
    assert!(matches!(found, Err(Error::Setting { name: "k", .. })));
}

#[test]
fn a_k_that_takes_in_every_row_gives_a_warning() {
    let ((matrix, labels), log) = (formula(&[0.0]), Log::default());
    let with = |k| Neighbours { k, ..Neighbours::default() };
    with(labels.row_count() - 1).fit(&matrix, &labels, STRICT).unwrap();
    with(labels.row_count()).fit(&matrix, &labels, Context { seed: 0, progress: &log }).unwrap();
    assert!(log.0.lock().unwrap().contains("vote on every call"));
}
