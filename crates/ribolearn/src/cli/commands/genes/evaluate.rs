//! `ribolearn genes evaluate`

use std::path::PathBuf;

use ribolearn::{
    core::Context,
    pipeline::{
        Trial,
        genes::{Design, GeneAssessment, GeneData, GeneProtocol, Genome, LeakFreeSweep},
    },
};

use super::{
    Beside,
    report::Report,
    sources::{self, Sources},
};

/// Measure how well a recipe tells a disease's genes from others
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ribolearn genes evaluate --labels labels.csv --table expression.tsv
  ribolearn genes evaluate --labels sfari_2017.csv --later-labels sfari_2021.csv \\
      --table brainspan.zip gnomad.tsv --compare scores.tsv
  ribolearn genes evaluate --labels labels.csv --table brainspan.zip \\
      --transcripts gencode.fa.gz --recipe deepasdpred --report asd.html")]
pub struct Args {
    #[command(flatten)]
    pub sources: Sources,

    /// Rank all genes, and score those that this newer list adds, in place of cross-validating
    #[arg(long, value_name = "FILE", conflicts_with_all = ["protocol", "permutations"])]
    pub later_labels: Option<PathBuf>,

    /// Other predictors to set beside ours: a table with a column each, higher meaning positive
    #[arg(long, value_name = "FILE")]
    pub compare: Option<PathBuf>,

    /// Also score the labelled genes that some files lack, as `genes rank` does
    #[arg(long)]
    incomplete: bool,

    /// Which genes scaling and selection are fitted on
    #[arg(long, value_enum, ignore_case = true, default_value_t = Protocol::Nested)]
    protocol: Protocol,

    /// Cross-validate in this many stratified folds [default: 10, or 5 with --later-labels]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u16).range(2..))]
    folds: Option<u16>,

    /// Draw the folds this many times, and average [default: 1, or 5 with --later-labels]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1_000))]
    repeats: Option<u16>,

    /// Shuffle the labels first, so that there is nothing to find
    #[arg(long)]
    shuffle_labels: bool,

    /// Run everything this many more times on shuffled labels, for a p-value
    #[arg(long, value_name = "N", default_value_t = 0)]
    permutations: u16,

    /// Write one JSON object
    #[arg(long)]
    pub json: bool,

    /// Also write an HTML page with ROC, PR and selection curves and the confusion matrix
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Protocol {
    /// The training genes of each fold
    Nested,
    /// All genes, as in DeepASDPred's program; this inflates the figures
    Published,
}

impl Args {
    /// With these folds and repeats, unless others are asked for.
    pub fn design(&self, folds: u16, repeats: u16) -> Design {
        Design {
            protocol: match self.protocol {
                Protocol::Nested => GeneProtocol::Nested,
                Protocol::Published => GeneProtocol::Published,
            },
            folds: self.folds.unwrap_or(folds).into(),
            repeats: self.repeats.unwrap_or(repeats).into(),
            shuffle_labels: self.shuffle_labels,
            permutations: self.permutations.into(),
        }
    }
}

/// Returns what is to be printed.
pub fn run(args: &Args, beside: Beside, context: Context) -> anyhow::Result<Vec<u8>> {
    let (recipe, files) = (args.sources.recipe()?, args.sources.files());
    let mut data = if args.incomplete {
        GeneData::of_genome(Genome::read(&files, &recipe, context.progress)?)?
    } else {
        GeneData::read(&files, &recipe, context.progress)?
    };
    args.compare.iter().try_for_each(|scores| data.compare_with(scores, context.progress))?;
    sources::list(&data.dropped, beside.dropped)?;
    let design = args.design(10, 1);
    context.progress.start("evaluating", 0);
    let assessment = GeneAssessment::new(&recipe, &data, design, context)?;
    let report = Report::new(assessment, &data, recipe.clone(), context.seed);
    if let Some(out) = beside.page {
        let sweep = LeakFreeSweep::new(&recipe, &data, design.shuffle_labels, context.seed)?;
        let sweep = sweep.map(|sweep| sweep.run(context.progress)).transpose()?.unwrap_or_default();
        out.publish(&report.page(&LeakFreeSweep::curve(&sweep))?)?;
    }
    let mut text = Vec::new();
    report.write(&mut text, args.json)?;
    Ok(text)
}
