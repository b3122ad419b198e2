//! The steps that work on dense values with gaps.

use ndarray::{Array2, array};
use rand::RngExt;
use ribolearn_core::seeded;
use ribolearn_select::{Imputer, normal_scores, principal_components};

#[test]
fn normal_scores_follow_the_reference_rows_alone() {
    let mut values = array![[5.0], [5.0], [7.0], [900.0], [-1e9], [f32::NAN]];
    normal_scores(&mut values, &[0, 1, 2, 3, 5]);
    // scipy.stats.norm.ppf([1 / 4, 1 / 4, 5 / 8, 7 / 8, 1 / 8])
    for (found, expected) in values.iter().zip([-0.6745, -0.6745, 0.3186, 1.1503, -1.1503]) {
        assert!((found - expected).abs() < 0.006, "{values}");
    }
    assert!(values[[5, 0]].is_nan());
}

#[test]
fn components_recover_planted_axes_in_order_and_nothing_more() {
    let axes = array![[0.5, 0.5, 0.5, 0.5], [0.5, -0.5, 0.5, -0.5]];
    let corners = array![[3.0, 1.0], [3.0, -1.0], [-3.0, 1.0], [-3.0, -1.0], [f32::NAN, 0.0]];
    let found = principal_components(&(corners.dot(&axes) + 10.0), &[0, 1, 2, 3, 4], 3);
    for row in found.rows().into_iter().take(4) {
        assert!(
            row.iter().zip([3.0, 1.0, 0.0]).all(|(a, b)| (a.abs() - b).abs() < 1e-3),
            "{found}"
        );
    }
    assert!(found.row(4).iter().all(|value| value.is_nan()));
}

#[test]
fn the_imputer_finds_the_true_line_although_gaps_depend_on_what_is_seen() {
    let (mut rng, mut values) = (seeded(1), Array2::zeros((4_000, 2)));
    for mut row in values.rows_mut() {
        row[0] = rng.random_range(-2.0..2.0);
        let is_seen = row[0] < 0.5 || rng.random_bool(0.4);
        row[1] = if is_seen { 0.7 * row[0] + rng.random_range(-1.0..1.0) } else { f32::NAN };
    }
    let mut gapped = array![[1.5, f32::NAN], [-1.0, f32::NAN], [f32::NAN, f32::NAN], [0.3, 0.4]];
    Imputer::fit(&values).fill(&mut gapped);
    let expected = [1.5, 1.05, -1.0, -0.7, 0.0, 0.0, 0.3, 0.4];
    assert!(gapped.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.06), "{gapped}");
}
