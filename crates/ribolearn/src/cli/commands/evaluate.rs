//! `ribolearn evaluate`

mod groups;
mod page;
mod report;
mod text;

use std::{path::PathBuf, slice};

use clap::builder::{PathBufValueParser, TypedValueParser};
use ribolearn::{
    core::Context,
    pipeline::{Assessment, Dataset, Recipe},
};

use self::{groups::Groups, report::Report};
use super::train;
use crate::{inputs, output::Output};

pub const EXAMPLES: &str = "\
Examples:
  ribolearn evaluate labelled.fa
  ribolearn evaluate rfam.fa --groups family --folds 5
  ribolearn evaluate labelled.fa --recipe nrc --groups none
  ribolearn evaluate train.fa --test test.fa --json --report test.html
  ribolearn evaluate features.csv --groups families.tsv
  ribolearn evaluate test.fa --model my.model";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub training: train::Args,

    /// Cross-validate in this many folds
    #[arg(long, value_name = "K", default_value_t = 10, value_parser = clap::value_parser!(u16).range(2..))]
    folds: u16,

    /// Keep these in one fold: each `cluster` of near-identical sequences, `family` or `clan`, the
    /// groups in a table, or `none`
    #[arg(
        long,
        value_name = "KIND|TABLE",
        default_value = "cluster",
        value_parser = PathBufValueParser::new().map(Groups::new),
        conflicts_with_all = ["test", "model"]
    )]
    groups: Groups,

    /// Train on all of FILE, and score on this file
    #[arg(long, value_name = "FILE", conflicts_with = "folds")]
    test: Option<PathBuf>,

    /// Score this model on FILE, and train nothing
    #[arg(long, value_name = "FILE", conflicts_with_all = ["recipe", "folds", "test"])]
    model: Option<PathBuf>,

    /// Write one JSON object
    #[arg(long)]
    pub json: bool,

    /// Also write an HTML page with ROC and PR curves and the confusion matrix
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
}

impl Args {
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.training.inputs().chain(&self.test).chain(&self.model).chain(self.groups.table())
    }
}

pub fn run(args: &Args, page: Option<Output>, context: Context) -> anyhow::Result<Report> {
    let report = assess(args, context)?;
    page.map(|out| out.publish(&report.page(context.seed)?)).transpose()?;
    Ok(report)
}

fn assess(args: &Args, context: Context) -> anyhow::Result<Report> {
    let table = inputs::label_table(args.training.labels.as_deref())?;
    let read = |files| Dataset::open(files, table.as_ref(), context.progress);
    if let Some(path) = &args.model {
        let model = inputs::model(Some(path))?;
        let data = read(&args.training.files)?;
        context.progress.start("evaluating", 0);
        let assessment = Assessment::of_model(&model, &data, context.progress)?;
        return Ok(Report::new(assessment, model.recipe().clone(), model.provenance().seed));
    }
    let recipe = inputs::recipe(&args.training.recipe, Recipe::find)?;
    let grouping = args.groups.grouping()?;
    let data = read(&args.training.files)?;
    let recipe = recipe.suited_to(data.batch())?;
    context.progress.start("evaluating", 0);
    let assessment = match &args.test {
        Some(test) => Assessment::held_out(&recipe, &data, &read(slice::from_ref(test))?, context)?,
        None => Assessment::cross_validate(&recipe, &data, args.folds.into(), &grouping, context)
            .map_err(groups::with_way_out)?,
    };
    Ok(Report::new(assessment, recipe, context.seed))
}
