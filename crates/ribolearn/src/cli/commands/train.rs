//! `ribolearn train`

use std::path::PathBuf;

use ribolearn::{
    core::Context,
    pipeline::{Dataset, Model, Recipe},
};

use crate::{Usage, inputs, output::Output};

/// Train a model on labelled sequences, structures or features
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "\
Examples:
  ribolearn train labelled.fa -o my.model
  ribolearn train my.fa --labels classes.tsv --recipe nrc -o my.model
  ribolearn train *.bpseq --labels classes.tsv --recipe nrc -o my.model
  ribolearn train features.csv -o my.model
  echo 'classifier = \"forest\"' > forest.toml
  ribolearn train labelled.fa --recipe forest.toml -o my.model")]
pub struct Args {
    /// Sequences or structures, with the class as each header's second word, or a table of features
    /// with a column `class`; - is standard input
    #[arg(default_value = "-", value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// default, nrc, nrc-paper, or a TOML file
    #[arg(long, default_value = "default")]
    pub recipe: PathBuf,

    /// A table of ids and classes, in place of the files' own classes
    #[arg(long, value_name = "FILE")]
    pub labels: Option<PathBuf>,
}

impl Args {
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().chain([&self.recipe]).chain(&self.labels)
    }
}

pub fn run(args: &Args, out: &mut Output, context: Context) -> anyhow::Result<()> {
    if !out.is_named() {
        return Err(Usage("name the model's file with -o".to_owned()).into());
    }
    let recipe = inputs::recipe(&args.recipe, Recipe::find)?;
    let table = inputs::label_table(args.labels.as_deref())?;
    let data = Dataset::open(&args.files, table.as_ref(), context.progress)?;
    context.progress.start("training", 0);
    Ok(Model::train(&recipe, &data, context)?.write(out)?)
}
