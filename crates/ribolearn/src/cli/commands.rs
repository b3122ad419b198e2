//! The subcommands. Each parses its arguments, calls the library and prints.

mod classify;
mod completions;
mod data;
mod evaluate;
mod explain;
mod features;
mod fold;
mod genes;
mod man;
mod merge;
mod mine;
mod model;
mod train;

use std::path::{Path, PathBuf};

use ribolearn::core::Context;

use crate::{output::Output, terminal::Terminal};

#[derive(clap::Subcommand)]
pub enum Command {
    Classify(classify::Args),
    Explain(explain::Args),
    Fold(fold::Args),
    Merge(merge::Args),
    Mine(mine::Args),
    Features(features::Args),
    Train(train::Args),
    /// Measure a recipe or a model on records that it was not fitted on
    #[command(after_help = evaluate::EXAMPLES)]
    Evaluate(evaluate::Args),
    /// Rank a disease's candidate genes, and measure how far to trust that
    #[command(subcommand, after_help = genes::EXAMPLES)]
    Genes(genes::Command),
    /// Download the public data
    #[command(subcommand, after_help = data::EXAMPLES)]
    Data(data::Command),
    /// Look inside a model
    #[command(subcommand, after_help = "Examples:\n  ribolearn model info my.model")]
    Model(model::Command),
    Completions(completions::Args),
    /// Write the man page
    #[command(after_help = man::EXAMPLES)]
    Man,
}

/// The files of `--dropped` and `--report`.
pub struct Beside {
    dropped: Option<Output>,
    page: Option<Output>,
}

impl Command {
    /// Every path that the command may read.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let paths: Vec<&PathBuf> = match self {
            Self::Classify(args) => args.source.files.iter().chain(&args.model).collect(),
            Self::Explain(args) => args.model.iter().chain([&args.file]).collect(),
            Self::Fold(args) => args.source.files.iter().collect(),
            Self::Merge(args) => return args.inputs(),
            Self::Mine(args) => args.files.iter().collect(),
            Self::Features(args) => args.inputs().collect(),
            Self::Train(args) => args.inputs().collect(),
            Self::Evaluate(args) => args.inputs().collect(),
            Self::Genes(command) => return command.inputs(),
            Self::Data(command) => return command.inputs(),
            Self::Model(model::Command::Info(args)) => args.model.iter().collect(),
            Self::Completions(_) | Self::Man => Vec::new(),
        };
        paths.into_iter().cloned().collect()
    }

    /// Opens the files that the command writes beside its result in `main`.
    pub fn open_beside(&self, main: &Output, inputs: &[&Path]) -> anyhow::Result<Beside> {
        let (dropped, page) = match self {
            Self::Evaluate(args) => (None, args.report.as_deref()),
            Self::Genes(command) => command.beside(),
            _ => (None, None),
        };
        let dropped = dropped.map(|path| Output::beside(&[main], path, inputs)).transpose()?;
        let others = Vec::from_iter(dropped.iter().chain([main]));
        let page = page.map(|path| Output::beside(&others, path, inputs)).transpose()?;
        Ok(Beside { dropped, page })
    }

    pub fn run(
        &self,
        out: &mut Output,
        beside: Beside,
        terminal: &Terminal,
        seed: u64,
    ) -> anyhow::Result<()> {
        let context = Context { seed, progress: terminal };
        match self {
            Self::Classify(args) => classify::run(args, out, terminal),
            Self::Explain(args) => explain::run(args, out, terminal),
            Self::Fold(args) => fold::run(args, out, terminal),
            Self::Merge(args) => merge::run(args, out, terminal),
            Self::Mine(args) => mine::run(args, out, terminal),
            Self::Features(args) => features::run(args, out, context),
            Self::Train(args) => train::run(args, out, context),
            Self::Evaluate(args) => {
                let report = evaluate::run(args, beside.page, context)?;
                terminal.finish();
                Ok(report.write(out, args.json)?)
            }
            Self::Genes(command) => command.run(out, beside, terminal, context),
            Self::Data(command) => data::run(command, out, terminal),
            Self::Model(model::Command::Info(args)) => model::info(args, out),
            Self::Completions(args) => completions::run(args, out),
            Self::Man => man::run(out),
        }
    }
}
