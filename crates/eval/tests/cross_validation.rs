//! The loop, watched by an estimator that records what it is given.

#![allow(clippy::unwrap_used)]

use std::{collections::BTreeSet, sync::Mutex};

use ndarray::Array2;
use ribolearn_core::{
    Context, Fit, Labels, Mismatch, Names, Predict, Probabilities, Progress, Samples, Split,
};
use ribolearn_eval::{Evaluation, evaluate_splits, stratified_folds};

/// Each item is its own row number.
type Input = Samples<usize>;

const ROWS: usize = 12;

fn class_of(row: usize) -> &'static str {
    ["a", "b", "c"][row % 3]
}

#[derive(Default)]
struct Spy {
    log: Mutex<Log>,
    drops_a_row: bool,
}

#[derive(Default)]
struct Log {
    fitted: Vec<Vec<usize>>,
    scored: Vec<Vec<usize>>,
    seeds: Vec<u64>,
    notes: Vec<String>,
}

impl Fit<Input> for &Spy {
    type Fitted = Self;
    type Error = Mismatch;

    fn fit(&self, input: &Input, labels: &Labels, context: Context) -> Result<Self, Mismatch> {
        assert!(labels.names().eq(input.items().iter().map(|&row| class_of(row))));
        let mut log = self.log.lock().unwrap();
        log.fitted.push(input.items().to_vec());
        log.seeds.push(context.seed);
        Ok(self)
    }
}

impl Predict<Input> for &Spy {
    type Error = Mismatch;

    /// Right on `a` and `b`, with its columns in another order than the labels'; calls `c` `b`.
    fn predict(&self, input: &Input) -> Result<Probabilities, Mismatch> {
        self.log.lock().unwrap().scored.push(input.items().to_vec());
        let rows = &input.items()[usize::from(self.drops_a_row)..];
        let values = Array2::from_shape_fn((rows.len(), 2), |(row, column)| {
            f32::from(column == usize::from(class_of(rows[row]) == "a"))
        });
        let ids = rows.iter().map(usize::to_string).collect();
        Probabilities::new(ids, Names::from_iter(["b", "a"]), values)
    }
}

impl Progress for Spy {
    fn start(&self, _: &str, _: usize) {}
    fn advance(&self, _: usize) {}
    fn note(&self, message: &str) {
        self.log.lock().unwrap().notes.push(message.into());
    }
}

fn labels(rows: usize) -> Labels {
    (0..rows).map(class_of).collect()
}

fn evaluate(
    spy: &Spy,
    labels: &Labels,
    splits: &[Split],
    seed: u64,
) -> Result<Evaluation, Mismatch> {
    let input: Input = (0..ROWS).map(|row| (row.to_string(), row)).collect();
    evaluate_splits(&spy, &input, labels, splits, Context { seed, progress: spy })
}

fn four_folds(seed: u64) -> (Evaluation, Log) {
    let (spy, labels) = (Spy::default(), labels(ROWS));
    let evaluation = evaluate(&spy, &labels, &stratified_folds(&labels, 4, 0).unwrap(), seed);
    (evaluation.unwrap(), spy.log.into_inner().unwrap())
}

#[test]
fn fitting_never_sees_test_rows_and_every_row_is_scored_once() {
    let (_, log) = four_folds(0);
    assert_eq!(log.fitted.len(), 4);
    for (fitted, scored) in log.fitted.iter().zip(&log.scored) {
        assert_eq!(*fitted, Vec::from_iter((0..ROWS).filter(|row| !scored.contains(row))));
    }
    let mut scored = log.scored.concat();
    scored.sort_unstable();
    assert_eq!(scored, Vec::from_iter(0..ROWS));
}

#[test]
fn predictions_are_pooled_by_class_name_and_noted_for_each_fold() {
    let (evaluation, log) = four_folds(0);
    assert_eq!(evaluation.confusion.counts(), [[4, 0, 0], [0, 4, 0], [0, 4, 0]]);
    assert_eq!(Vec::from_iter(evaluation.folds.iter().map(|fold| fold.accuracy)), [2.0 / 3.0; 4]);
    assert_eq!(log.notes, [1, 2, 3, 4].map(|fold| format!("fold {fold} of 4: accuracy 0.6667")));
}

#[test]
fn each_fit_has_its_own_reproducible_seed() {
    let seeds = |seed| four_folds(seed).1.seeds;
    assert_eq!(seeds(1), seeds(1));
    assert_eq!(BTreeSet::from_iter([seeds(1), seeds(2)].concat()).len(), 8);
}

#[test]
fn a_held_out_set_is_one_split() {
    let split = Split::new(ROWS, |row| row >= 10);
    let evaluation = evaluate(&Spy::default(), &labels(ROWS), &[split], 0).unwrap();
    assert_eq!((evaluation.confusion.correct(), evaluation.confusion.total()), (1, 2));
    assert_eq!(evaluation.folds, [evaluation.confusion.metrics()]);
}

#[test]
fn rows_that_do_not_line_up_are_an_error() {
    for (drops_a_row, labelled, split_rows, message) in [
        (false, 11, ROWS, "expected 12 labels, found 11"),
        (false, ROWS, 13, "expected 12 rows in a split, found 13"),
        (true, ROWS, ROWS, "expected 3 predictions, found 2"),
    ] {
        let spy = Spy { drops_a_row, ..Spy::default() };
        let error = evaluate(&spy, &labels(labelled), &[Split::new(split_rows, |row| row < 3)], 0);
        assert_eq!(error.unwrap_err().to_string(), message);
    }
}
