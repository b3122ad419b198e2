//! Figures of per-row predictions, against scikit-learn's values and closed forms.

#![allow(clippy::unwrap_used)]

use ndarray::{Array2, array};
use ribolearn_core::{Labels, Names, Probabilities, Rows};
use ribolearn_eval::{Predictions, wilson_interval};

fn probabilities(classes: &[&str], values: Array2<f32>) -> Probabilities {
    let ids = (0..values.nrows()).map(|row| row.to_string()).collect();
    Probabilities::new(ids, Names::from_iter(classes.to_vec()), values).unwrap()
}

/// 400 rows of alternating classes, called rightly where `right` says.
fn called(right: impl Fn(usize) -> bool) -> Predictions {
    let is_called = |(row, class)| f32::from((row % 2 == class) == right(row));
    let scored = probabilities(&["a", "b"], Array2::from_shape_fn((400, 2), is_called));
    let (truth, rows) = (Labels::from_iter(["a", "b"].repeat(200)), Vec::from_iter(0..400));
    Predictions::new(truth, [(&rows[..], &scored)], "none").unwrap()
}

#[test]
fn the_areas_equal_those_of_scikit_learn_whatever_the_order_of_rows_and_classes() {
    let first =
        probabilities(&["a", "b", "c"], array![[0.6, 0.3, 0.1], [0.3, 0.3, 0.4], [0.2, 0.5, 0.3]]);
    let second =
        probabilities(&["c", "a", "b"], array![[0.3, 0.3, 0.4], [0.1, 0.4, 0.5], [0.7, 0.2, 0.1]]);
    let parts = [(&[0, 2, 4][..], &first), (&[5, 1, 3][..], &second)];
    let truth = Labels::from_iter(["a", "a", "b", "c", "b", "c"]);
    let predictions = Predictions::new(truth, parts, "none").unwrap();
    // roc_auc_score and average_precision_score of the one-hot truth, with average="macro"
    let (roc, pr) = predictions.areas().unwrap();
    assert!((roc - 0.8125000000).abs() < 1e-9 && (pr - 0.7333333333).abs() < 1e-9, "{roc} {pr}");
    assert_eq!(predictions.confusion().counts(), [[1, 1, 0], [0, 1, 1], [0, 1, 1]]);
}

#[test]
fn resampled_rows_give_the_binomial_interval_and_resampled_groups_that_of_their_number() {
    let predictions = called(|row| row < 240);
    let families = Labels::from_iter((0..400).map(|row| (row / 4).to_string()));
    for (groups, units) in [(None, 400), (Some(&families), 100)] {
        let (name, found) = predictions.intervals(groups, 1)[0];
        let expected = wilson_interval(units * 6 / 10, units);
        assert_eq!(name, "accuracy");
        for (low, high) in [found, predictions.accuracy_interval(groups, 1)] {
            assert!(
                (low - expected.0).abs().max((high - expected.1).abs()) < 0.012,
                "{low} {high}"
            );
        }
    }
}

#[test]
fn a_lead_on_the_same_rows_is_clear_even_where_the_intervals_overlap() {
    let (better, worse) = (called(|row| row < 252), called(|row| row < 240));
    assert!(better.intervals(None, 1)[0].1.0 < worse.intervals(None, 1)[0].1.1);
    let (lead, (low, high)) = better.lead(&worse, None, 1).unwrap();
    assert!((lead - 0.03).abs() < 1e-12 && low > 0.0 && high < 0.06, "{low} {high}");

    let (_, (low, high)) = better.lead(&called(|row| row >= 160), None, 1).unwrap();
    assert!(low < 0.0 && high > 0.06, "{low} {high}");
}

#[test]
fn a_classs_sensitivity_has_the_binomial_interval_of_its_own_rows() {
    let (class, intervals) =
        called(|row| row < 240 || row % 2 == 0).class_intervals(None, 1).remove(1);
    let (found, expected) = (intervals[1], wilson_interval(120, 200));
    assert_eq!((class.class.as_str(), class.named()[1]), ("b", ("sensitivity", 0.6)));
    assert!((found.0 - expected.0).abs().max((found.1 - expected.1).abs()) < 0.012, "{found:?}");
}

#[test]
fn the_calibration_error_weighs_each_bins_gap_by_its_rows() {
    let values = array![[1.0, 0.0], [0.08, 0.92], [0.6, 0.4], [0.56, 0.44], [0.35, 0.65]];
    let parts = [(&[0, 1, 2, 3, 4][..], &probabilities(&["a", "b"], values))];
    let truth = Labels::from_iter(["a", "a", "a", "a", "a", "b"]);
    let predictions = Predictions::new(truth, parts, "none").unwrap();
    // (0.9, 1] has a mean of 0.96 and half right; (0.5, 0.6] 0.58 and all; (0.6, 0.7] 0.65 and none.
    let expected = (2.0 * 0.46 + 2.0 * 0.42 + 0.65) / 5.0;
    assert!((predictions.calibration_error().unwrap() - expected).abs() < 1e-6);
    assert!((predictions.select(&[1, 5]).calibration_error().unwrap() - 0.92).abs() < 1e-6);
    assert_eq!(predictions.select(&[5]).calibration_error(), None);
}

#[test]
fn an_unscored_row_of_the_class_none_is_right_and_ranks_first_for_it() {
    let scored = probabilities(&["a", "none"], array![[0.9, 0.1], [0.2, 0.8]]);
    let truth = Labels::from_iter(["a", "none", "none"]);
    let predictions = Predictions::new(truth, [(&[0, 1][..], &scored)], "none").unwrap();
    assert_eq!(predictions.confusion().counts(), [[1, 0], [0, 2]]);
    assert_eq!(predictions.areas(), Some((1.0, 1.0)));
}
