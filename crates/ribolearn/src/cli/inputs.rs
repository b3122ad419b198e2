//! The files that commands read.

use std::{
    fs::File,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use anyhow::Context;
use ribolearn::{
    core::Progress,
    pipeline::{DatasetError, Entries, Entry, Model, RecipeError, Shard},
    seq::{Input, LabelTable},
};

use crate::{Usage, terminal::Terminal};

/// How a file is opened: as any kind of records, or as sequences alone.
pub type Open = fn(&Path, &dyn Progress) -> Result<Entries, DatasetError>;

/// The records of a command that answers for each record by itself.
#[derive(clap::Args)]
pub struct Source {
    /// FASTA, FASTQ or Stockholm, plain or compressed; - is standard input
    #[arg(default_value = "-", value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// Take only every Nth record, from the Ith; `ribolearn merge` joins the outputs
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

impl Source {
    /// The records of the shard, and any fault in the whole input.
    pub fn records(
        &self,
        open: Open,
        terminal: &Terminal,
    ) -> impl Iterator<Item = anyhow::Result<Entry>> {
        records(&self.files, open, terminal).enumerate().filter_map(|(place, record)| {
            (record.is_err() || self.shard.is_none_or(|shard| shard.holds(place))).then_some(record)
        })
    }
}

pub fn is_stdin(path: &Path) -> bool {
    path == "-"
}

/// Refuses standard input where it would wait on the keyboard or be read twice.
pub fn check(inputs: &[&Path]) -> Result<(), Usage> {
    match inputs.iter().filter(|path| is_stdin(path)).count() {
        1 if io::stdin().is_terminal() => {
            Err(Usage("name an input file, or pipe one in; see --help".to_owned()))
        }
        0 | 1 => Ok(()),
        _ => Err(Usage("standard input can be only one of the inputs".to_owned())),
    }
}

/// The records of all files in order. A file is opened when the one before it has ended.
pub fn records(
    files: &[PathBuf],
    open: Open,
    terminal: &Terminal,
) -> impl Iterator<Item = anyhow::Result<Entry>> {
    let open = move |file: &PathBuf| -> Result<_, DatasetError> {
        let entries = open(file, terminal)?;
        let (name, mut records) = (entries.name().to_owned(), entries.peekable());
        if records.peek().is_none() {
            terminal.warn(&format!("{name}: there are no records"));
        }
        Ok(records)
    };
    let records = files.iter().map(open).flat_map(|opened| {
        let (records, fault) = match opened {
            Ok(records) => (Some(records), None),
            Err(error) => (None, Some(Err(error))),
        };
        records.into_iter().flatten().chain(fault)
    });
    records.map(|record| Ok(record?))
}

/// The model in a file, or the built-in one.
pub fn model(path: Option<&Path>) -> anyhow::Result<Model> {
    let Some(path) = path else { return Ok(Model::builtin()?) };
    let read =
        || if is_stdin(path) { Model::read(io::stdin()) } else { Model::read(File::open(path)?) };
    read().with_context(|| path.display().to_string())
}

pub fn recipe<'a, R>(
    name_or_path: &'a Path,
    find: fn(&'a Path) -> Result<R, RecipeError>,
) -> Result<R, Usage> {
    find(name_or_path).map_err(|error| Usage(format!("recipe {}: {error}", name_or_path.display())))
}

pub fn label_table(path: Option<&Path>) -> anyhow::Result<Option<LabelTable>> {
    Ok(path.map(|path| LabelTable::read(Input::open(path)?)).transpose()?)
}
