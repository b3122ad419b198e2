//! `ribolearn genes`

mod evaluate;
mod evidence;
mod later;
mod page;
mod rank;
mod report;
mod sources;

use std::path::{Path, PathBuf};

use ribolearn::core::Context;

use self::sources::Sources;
use super::Beside;
use crate::{output::Output, terminal::Terminal};

pub const EXAMPLES: &str = "\
Examples:
  ribolearn genes rank --labels my_genes.txt --table expression.tsv
  ribolearn genes evaluate --labels my_genes.txt --table expression.tsv";

#[derive(clap::Subcommand)]
pub enum Command {
    Evaluate(evaluate::Args),
    Rank(rank::Args),
}

impl Command {
    fn sources(&self) -> &Sources {
        match self {
            Self::Evaluate(args) => &args.sources,
            Self::Rank(args) => &args.sources,
        }
    }

    /// Every path that may be read.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let more = match self {
            Self::Evaluate(args) => [&args.later_labels, &args.compare].map(Option::clone),
            Self::Rank(_) => [None, None],
        };
        self.sources().paths().into_iter().chain(more.into_iter().flatten()).collect()
    }

    /// The files of `--dropped` and `--report`.
    pub fn beside(&self) -> (Option<&Path>, Option<&Path>) {
        let page = match self {
            Self::Evaluate(args) => &args.report,
            Self::Rank(args) => &args.report,
        };
        (self.sources().dropped.as_deref(), page.as_deref())
    }

    pub fn run(
        &self,
        out: &mut Output,
        beside: Beside,
        terminal: &Terminal,
        context: Context,
    ) -> anyhow::Result<()> {
        match self {
            Self::Evaluate(args) => {
                let text = match &args.later_labels {
                    Some(later) => later::run(args, later, beside, context)?,
                    None => evaluate::run(args, beside, context)?,
                };
                terminal.finish();
                Ok(std::io::Write::write_all(out, &text)?)
            }
            Self::Rank(args) => {
                let ranked = rank::run(args, beside, context)?;
                terminal.finish();
                Ok(ranked.write(out)?)
            }
        }
    }
}
