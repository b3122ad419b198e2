//! An assessment of genes, for people or as JSON.

use std::io::{self, Write};

use ribolearn::{
    core::Rows,
    pipeline::genes::{Design, GeneAssessment, GeneData, GeneProtocol, GeneRecipe, Loss},
};
use serde::Serialize;

use super::evidence;
use crate::provenance::Provenance;

pub const METRICS_HEADING: &str = "metric              value  95% interval";

pub fn metric_row(name: &str, value: f64, (low, high): (f64, f64)) -> String {
    format!("{name:17} {value:7.4} {low:7.4} to {high:.4}")
}

#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub(super) assessment: GeneAssessment,
    genes: usize,
    positives: usize,
    negatives: usize,
    negatives_assumed: bool,
    training_only: usize,
    dropped: Vec<Loss>,
    pub(super) features: usize,
    pub(super) provenance: Provenance<GeneRecipe>,
}

impl Report {
    pub fn new(assessment: GeneAssessment, data: &GeneData, recipe: GeneRecipe, seed: u64) -> Self {
        let sizes = data.labels.class_sizes();
        Self {
            assessment,
            genes: data.labels.row_count(),
            positives: sizes[1],
            negatives: sizes[0],
            negatives_assumed: data.negatives_assumed,
            training_only: data.training_only(),
            dropped: Loss::count(&data.dropped),
            features: data.features.schema().len(),
            provenance: Provenance::new(recipe, seed),
        }
    }

    pub fn write(&self, out: &mut impl Write, json: bool) -> io::Result<()> {
        if json {
            return writeln!(out, "{}", serde_json::to_string_pretty(self)?);
        }
        self.write_summary(out)?;
        self.write_metrics(out)?;
        evidence::write(&self.assessment.evidence, out)
    }

    /// What was scored and how, a fact a line.
    pub(super) fn write_summary(&self, out: &mut impl Write) -> io::Result<()> {
        self.write_data(out)?;
        self.write_design(out)
    }

    fn write_data(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { genes, positives, negatives, features, .. } = self;
        let negative = if self.negatives_assumed { "assumed negative" } else { "negative" };
        writeln!(out, "{genes} genes: {positives} positive, {negatives} {negative}")?;
        if self.dropped.is_empty() {
            writeln!(out, "No labelled gene left out")?;
        }
        self.dropped.iter().try_for_each(|loss| writeln!(out, "{loss}"))?;
        if let genes @ 1.. = self.training_only {
            writeln!(
                out,
                "{genes} genes that some file lacks train every fold; --incomplete scores them"
            )?;
        }
        let selected = self.assessment.selected_features.iter();
        match selected.clone().min().zip(selected.max()) {
            None => writeln!(out, "Features: {features}"),
            Some((low, high)) if low == high => writeln!(out, "Features: {low} of {features}"),
            Some((low, high)) => writeln!(out, "Features: {low} to {high} of {features}"),
        }
    }

    /// A recipe with `[similarity]` has no step that the published protocol would move.
    pub(super) fn saw_test_genes(&self) -> bool {
        self.assessment.design.protocol == GeneProtocol::Published
            && self.provenance.recipe.similarity.is_none()
    }

    fn write_design(&self, out: &mut impl Write) -> io::Result<()> {
        let Design { protocol, folds, repeats, shuffle_labels, .. } = self.assessment.design;
        let recipe = &self.provenance.recipe.name;
        let repeats = if repeats > 1 { format!("{repeats} × ") } else { String::new() };
        let labels = if shuffle_labels { ", on shuffled labels" } else { "" };
        writeln!(out, "Recipe {recipe} in {repeats}{folds} stratified folds{labels}")?;
        let protocol = match protocol {
            GeneProtocol::Nested if self.provenance.recipe.similarity.is_some() => {
                "nested: profiles are made without labels, and the rest is fitted on training genes"
            }
            GeneProtocol::Nested => "nested: every step is fitted on training genes alone",
            GeneProtocol::Published if !self.saw_test_genes() => {
                "published: no step of this recipe could see test labels, so it is the same as nested"
            }
            GeneProtocol::Published => {
                "published: scaling and selection saw the test genes, so these figures do not \
                 hold for new genes"
            }
        };
        writeln!(out, "Protocol {protocol}")
    }

    fn write_metrics(&self, out: &mut impl Write) -> io::Result<()> {
        let GeneAssessment { metrics, intervals, shuffled_roc_auc, .. } = &self.assessment;
        write!(out, "\n{METRICS_HEADING}")?;
        for ((name, value), (_, interval)) in metrics.named().into_iter().zip(intervals.named()) {
            write!(out, "\n{}", metric_row(name, value, interval))?;
            if let ("roc_auc", Some(control)) = (name, shuffled_roc_auc) {
                write!(out, "   with shuffled labels: {:.4}", control.mean)?;
                if let runs @ 2.. = control.shuffles.len() {
                    write!(out, " (mean of {runs}, p = {:.4})", control.p_value)?;
                }
            }
        }
        writeln!(out)
    }
}
