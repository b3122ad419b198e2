//! Other scores beside an evaluation's, against counting every pair.

#![allow(clippy::unwrap_used)]

use rand::RngExt;
use ribolearn_core::{Labels, seeded};
use ribolearn_eval::OutOfFold;

const ROWS: usize = 300;

fn is_positive(row: usize) -> bool {
    row.is_multiple_of(4)
}

/// With many ties.
fn scores(signal: f64, seed: u64) -> Vec<f64> {
    let mut rng = seeded(seed);
    (0..ROWS)
        .map(|row| (rng.random_range(0.0..9.0) + signal * f64::from(is_positive(row))).floor())
        .collect()
}

fn held_out(scores: &[f64]) -> OutOfFold {
    let labels = (0..ROWS).map(|row| if is_positive(row) { "yes" } else { "no" });
    OutOfFold::held_out(scores, Labels::from_iter(labels)).unwrap()
}

fn share_won(scores: &[f64], counts: impl Fn(usize, usize) -> bool) -> f64 {
    let pairs = (0..ROWS).flat_map(|a| (0..ROWS).map(move |b| (a, b)));
    let pairs = pairs.filter(|&(a, b)| is_positive(a) && !is_positive(b) && counts(a, b));
    let won = Vec::from_iter(
        pairs.map(|(a, b)| f64::from(scores[a] > scores[b]) + f64::from(scores[a] >= scores[b])),
    );
    won.iter().sum::<f64>() / 2.0 / won.len() as f64
}

#[test]
fn both_sides_are_scored_on_the_rows_that_both_have() {
    let (ours, mut theirs) = (scores(5.0, 1), scores(1.0, 2));
    theirs[..100].fill(f64::NAN);
    let found = held_out(&ours).compare(|row| theirs[row], 1).unwrap();
    let [ours, theirs] = [&ours, &theirs].map(|all| share_won(all, |a, b| a.min(b) >= 100));
    assert_eq!((found.rows, found.positives), (200, 50));
    assert!((found.ours.roc_auc - ours).abs() + (found.theirs.roc_auc - theirs).abs() < 1e-12);
    let (low, high) = found.lead_interval.roc_auc;
    assert!(0.0 < low && low < ours - theirs && ours - theirs < high, "{found:?}");
}

#[test]
fn the_interval_is_paired() {
    let ours = scores(2.0, 1);
    let found = held_out(&ours).compare(|row| 2.0 * ours[row], 1).unwrap();
    assert_eq!((found.lead_interval.roc_auc, found.lead_interval.pr_auc), ((0.0, 0.0), (0.0, 0.0)));
    assert!(
        held_out(&ours).compare(|row| if is_positive(row) { 1.0 } else { f64::NAN }, 1).is_none()
    );
}

#[test]
fn strata_count_only_their_own_pairs() {
    let ours = scores(2.0, 3);
    let strata = Vec::from_iter((0..ROWS).map(|row| (row > 20).then_some(row * row / 20_000)));
    let (found, (low, high)) = held_out(&ours).within_strata(&strata, 1).unwrap();
    let expected = share_won(&ours, |a, b| strata[a].is_some() && strata[a] == strata[b]);
    assert!((found - expected).abs() < 1e-12 && low < found && found < high);
    let apart = Vec::from_iter((0..ROWS).map(|row| Some(usize::from(is_positive(row)))));
    assert_eq!(held_out(&ours).within_strata(&apart, 1), None);
}
