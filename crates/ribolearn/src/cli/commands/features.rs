//! `ribolearn features`

use std::path::PathBuf;

use ribolearn::{core::Context, expr::SampleFormat, pipeline::Featuriser};

use crate::{Usage, inputs, output::Output};

/// Write the features of each record for pandas, SciPy or scikit-learn
#[derive(clap::Args)]
#[command(after_help = "\
The ending of -o picks the format: .parquet, .npz or .svm

Examples:
  ribolearn features my.fa -o descriptors.parquet
  ribolearn features train.dbn --recipe nrc -o subgraphs.npz
  ribolearn features test.dbn --model my.model -o test.npz
  ribolearn features transcripts.fa --recipe deepasdpred -o kmers.svm")]
pub struct Args {
    /// Sequences, or structures in dot-bracket notation or BPSEQ; - is standard input
    #[arg(default_value = "-", value_name = "FILE")]
    files: Vec<PathBuf>,

    /// default for descriptors, nrc for the subgraphs that are frequent in FILE, a recipe for genes
    /// for its k-mers, or a TOML file
    #[arg(long, default_value = "default")]
    recipe: PathBuf,

    /// Write this model's columns, as held-out records need
    #[arg(long, value_name = "FILE", conflicts_with = "recipe")]
    model: Option<PathBuf>,

    /// A table of ids and classes, in place of the headers' classes
    #[arg(long, value_name = "FILE")]
    labels: Option<PathBuf>,
}

impl Args {
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().chain([&self.recipe]).chain(&self.model).chain(&self.labels)
    }
}

pub fn run(args: &Args, out: &mut Output, context: Context) -> anyhow::Result<()> {
    let format = match out.extension().map(str::to_lowercase).as_deref() {
        Some("parquet") => SampleFormat::Parquet,
        Some("npz") => SampleFormat::Npz,
        Some("svm" | "libsvm") => SampleFormat::Libsvm,
        _ => return Err(Usage("name a .parquet, .npz or .svm file with -o".to_owned()).into()),
    };
    let featuriser = match &args.model {
        Some(path) => Featuriser::Model(inputs::model(Some(path))?.into()),
        None => inputs::recipe(&args.recipe, Featuriser::find)?,
    };
    let labels = inputs::label_table(args.labels.as_deref())?;
    let table = featuriser.table(&args.files, labels.as_ref(), context)?;
    context.progress.start("writing", 0);
    table.write(format, out)?;
    let (rows, columns) = table.matrix().values().shape();
    context.progress.note(&format!("{rows} records with {columns} features"));
    Ok(())
}
