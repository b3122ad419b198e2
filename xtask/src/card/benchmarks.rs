//! The published splits.

use ribolearn::{
    core::Strand,
    pipeline::{Assessment, Labelled, Model, Recipe, Rejection},
    report::Table,
};

use super::scored::{Scored, estimate};
use crate::shipped::{CONTEXT, Files, rfam::NRC};

const DISTINCT: &str = "nrc_test_distinct_2253.fa.gz";
const NRC_TEST: &str = "nrc_test_2600.fa.gz";
const NCYPRED: &str = "ncypred_train.fa.gz";
const NCYPRED_TEST: &str = "ncypred_test.fa.gz";
pub const FILES: &[&str] = &[NRC, DISTINCT, NRC_TEST, NCYPRED, NCYPRED_TEST];

pub fn measure(recipe: &Recipe, files: &Files) -> anyhow::Result<Vec<Table>> {
    let columns =
        ["Trained on", "Scored on", "Records", "Accuracy (95% interval)", "Calibration error"];
    let mut table = Table::new("benchmarks", "Published benchmarks", columns).with_note(
        "A reversed record is its reverse complement, and needs the right class and strand.",
    );
    let stem = |name: &str| name.replace(".fa.gz", "");
    for (training, tests) in [(NRC, &[DISTINCT, NRC_TEST][..]), (NCYPRED, &[NCYPRED_TEST])] {
        let model = Model::train(recipe, &files.dataset(training)?, CONTEXT)?;
        let mut push = |test: String, right, all: usize, error: Option<f64>| {
            let accuracy = estimate(right, all);
            table.push([stem(training).into(), test.into(), all.into(), accuracy, error.into()]);
        };
        for &name in tests {
            let test = files.dataset(name)?;
            let Assessment { confusion, predictions, .. } =
                Assessment::of_model(&model, &test, CONTEXT.progress)?;
            push(
                stem(name),
                confusion.correct(),
                confusion.total(),
                predictions.calibration_error(),
            );
            if name == DISTINCT {
                let reverse =
                    |one: Labelled| Labelled { sequence: one.sequence.reverse_complement(), ..one };
                let reversed = Vec::from_iter(test.records().map(reverse));
                let scored = Scored::new(&model, &reversed, Rejection::Never)?;
                let right = scored.count(|one| one.is_right_on(Strand::Minus));
                push(stem(name) + ", reversed", right, reversed.len(), None);
            }
        }
    }
    Ok(vec![table])
}
