//! An assessment, for people or as JSON.

use std::io::{self, Write};

use ribolearn::{
    core::Labels,
    eval::{ClassMetrics, Confusion, Metrics, Predictions},
    pipeline::{Assessment, Protocol, Recipe},
};
use serde::Serialize;

use crate::provenance::Provenance;

#[derive(Serialize)]
pub struct Report {
    pub(super) metrics: Figures,
    pub(super) intervals: Intervals,
    pub(super) records: usize,
    pub(super) per_class: Vec<ClassMetrics>,
    pub(super) confusion: Confusion,
    protocol: Protocol,
    pub(super) provenance: Provenance<Recipe>,
    #[serde(skip)]
    pub(super) predictions: Predictions,
    #[serde(skip)]
    pub(super) groups: Option<Labels>,
}

/// With one true class there are no areas, and with no record scored no calibration.
#[derive(Serialize)]
pub(super) struct Figures {
    #[serde(flatten)]
    pub of_calls: Metrics,
    pub roc_auc: Option<f64>,
    pub pr_auc: Option<f64>,
    pub calibration_error: Option<f64>,
}

/// At 95%.
#[derive(Serialize)]
pub(super) struct Intervals {
    pub accuracy: (f64, f64),
}

impl Report {
    pub fn new(assessment: Assessment, recipe: Recipe, seed: u64) -> Self {
        let Assessment { protocol, confusion, predictions, groups, .. } = assessment;
        let (roc_auc, pr_auc) = predictions.areas().unzip();
        Self {
            metrics: Figures {
                of_calls: confusion.metrics(),
                roc_auc,
                pr_auc,
                calibration_error: predictions.calibration_error(),
            },
            intervals: Intervals { accuracy: predictions.accuracy_interval(groups.as_ref(), seed) },
            records: confusion.total(),
            per_class: confusion.per_class(),
            confusion,
            protocol,
            provenance: Provenance::new(recipe, seed),
            predictions,
            groups,
        }
    }

    pub fn write(&self, out: &mut impl Write, json: bool) -> io::Result<()> {
        if json {
            return writeln!(out, "{}", serde_json::to_string_pretty(self)?);
        }
        self.write_text(out)
    }

    /// What was scored, and how.
    pub(super) fn summary(&self) -> String {
        let protocol = match &self.protocol {
            Protocol::CrossValidation { folds, grouping, groups, .. } => {
                let count = folds.len();
                match self.groups {
                    Some(_) => {
                        format!("in {count} folds, grouped by {grouping} into {groups} groups")
                    }
                    None => format!("in {count} stratified folds, not grouped"),
                }
            }
            Protocol::HeldOut { copies_of_training, near_copies_of_training, .. } => format!(
                "held out, {copies_of_training} of them copies of training sequences \
                 and {near_copies_of_training} near copies"
            ),
            Protocol::GivenModel => "scored by a trained model".to_owned(),
        };
        format!("Recipe {}: {} records {protocol}", self.provenance.recipe.name, self.records)
    }

    /// What the overall figures omit or hide.
    pub(super) fn caveat(&self) -> Option<String> {
        match &self.protocol {
            Protocol::CrossValidation { left_out, .. } if !left_out.is_empty() => {
                Some(format!("Left out for being a single group: {}", left_out.join(", ")))
            }
            Protocol::HeldOut { novel_records, novel_accuracy: Some(accuracy), .. } => {
                Some(format!(
                    "Accuracy {accuracy:.4} on the {novel_records} records that are neither copies nor near copies"
                ))
            }
            _ => None,
        }
    }
}
