//! What holds for either classifier.

use rayon::ThreadPoolBuilder;
use ribolearn_classic::{Boosting, Error, Logistic};
use ribolearn_core::{
    Fit, FitPrefixes, Labels, Mismatch, Predict, Probabilities, Rows, SparseMatrix,
};

use crate::data::*;

type Answers = [Result<Probabilities, Error>; 4];

/// The answers of both classifiers, fitted once and in a sweep that ends at the last of `widths`.
fn answers(
    train: &SparseMatrix,
    labels: &Labels,
    test: &SparseMatrix,
    widths: &[usize],
) -> Answers {
    let (logistic, boosting) = (Logistic::default(), Boosting { trees: 3, ..Boosting::default() });
    let last = |mut all: Vec<_>| all.swap_remove(widths.len() - 1);
    [
        logistic.fit(train, labels, STRICT).and_then(|model| model.predict(test)),
        boosting.fit(train, labels, STRICT).and_then(|model| model.predict(test)),
        logistic.predict_prefixes(train, labels, test, widths, STRICT).map(last),
        boosting.predict_prefixes(train, labels, test, widths, STRICT).map(last),
    ]
}

fn all_fail(error: impl Into<Error>) -> Answers {
    let error = error.into();
    [(); 4].map(|()| Err(error.clone()))
}

fn small() -> (SparseMatrix, Labels) {
    let (matrix, labels) = formula(&[0.0]);
    (prefix(&matrix, 4), labels)
}

#[test]
fn the_thread_count_changes_no_bit() {
    let (matrix, labels) = random(150, 1600, 1);
    let (matrix, widths) = (prefix(&matrix, 1600), Vec::from_iter(1550..=1600));
    let [one, many] = [1, 5].map(|threads| {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| answers(&matrix, &labels, &matrix, &widths).map(Result::unwrap))
    });
    assert_eq!(one, many);
}

#[test]
fn without_features_the_answer_is_the_share_of_each_class() {
    let matrix = prefix(&random(4, 1, 0).0, 0);
    for found in answers(&matrix, &Labels::from_iter(["b", "a", "b", "b"]), &matrix, &[0]) {
        let found = found.unwrap();
        assert_eq!(found.schema()[..], ["a", "b"]);
        assert_close(&second(&found), &[0.75; 4], 1e-6);
    }
}

#[test]
fn labels_must_be_of_two_classes_and_one_a_row() {
    let (matrix, labels) = small();
    let found = answers(&matrix, &labels.select(&[0; 120]), &matrix, &[4]);
    assert_eq!(found, all_fail(Error::TooFewClasses { found: 1 }));
    let found = answers(&matrix, &labels.select(&[0, 1]), &matrix, &[4]);
    assert_eq!(found, all_fail(Mismatch::Count { what: "labels", expected: 120, found: 2 }));
}

#[test]
fn a_value_that_is_not_finite_is_named() {
    let (good, labels) = small();
    for value in [f32::NAN, f32::NEG_INFINITY] {
        let mut values = good.values().clone();
        values.insert(7, 2, value);
        let (bad, error) =
            (named(values), Error::NotFinite { sample: "7".into(), feature: "2".into() });
        assert_eq!(answers(&bad, &labels, &good, &[4]), all_fail(error.clone()));
        assert_eq!(answers(&good, &labels, &bad, &[4]), all_fail(error));
    }
}

#[test]
fn other_features_are_refused() {
    let (matrix, labels) = small();
    let found = answers(&matrix, &labels, &prefix(&formula(&[]).0, 3), &[3]);
    assert_eq!(found, all_fail(Mismatch::Count { what: "features", expected: 4, found: 3 }));
}

#[test]
fn widths_must_ascend_within_the_matrix() {
    let (matrix, labels) = small();
    for widths in [[3, 2], [4, 5]] {
        let found = answers(&matrix, &labels, &matrix, &widths);
        assert_eq!(found[2..], all_fail(Error::Widths { columns: 4 })[2..]);
    }
}

#[test]
fn a_setting_out_of_range_is_named() {
    let logistic = |text| toml::from_str::<Logistic>(text).unwrap().validate();
    let boosting = |text| toml::from_str::<Boosting>(text).unwrap().validate();
    let settings = ["c = 0", "c = nan", "tolerance = 1", "max_iterations = 0"];
    let logistic = settings.map(|text| (text, logistic(text)));
    let settings = ["trees = 0", "depth = 0", "learning_rate = 2", "lambda = -1", "row_share = 0"];
    for (text, found) in logistic.into_iter().chain(settings.map(|text| (text, boosting(text)))) {
        assert!(
            matches!(found, Err(Error::Setting { name, .. }) if text.starts_with(name)),
            "{text}"
        );
    }
}
