//! `ribolearn merge`

mod form;
mod part;

use std::{collections::HashMap, io::Write, path::PathBuf};

use anyhow::{bail, ensure};
use ribolearn::{core::Progress, pipeline::Entries};

use self::{form::Form, part::Part};
use crate::{inputs, terminal::Terminal};

/// What stands for a shard's number in a path.
const NUMBER: &str = "{}";
/// Each shard has a buffer.
const MAX_SHARDS: i64 = 10_000;

/// Join the shards of `classify` or `fold` into the output of a single run
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  for i in 1 2 3; do ribolearn classify my.fa --shard $i/3 -o calls.$i.tsv; done
  ribolearn merge --shards 3 'calls.{}.tsv' --against my.fa -o calls.tsv")]
pub struct Args {
    /// The shards' files, plain or compressed, with {} in place of the I of --shard I/N
    #[arg(value_parser = pattern)]
    pattern: String,

    /// The N of --shard I/N
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_SHARDS))]
    shards: u16,

    /// Check every record's id against the run's input files, in their order
    #[arg(long, value_name = "FILE", num_args = 1..)]
    against: Vec<PathBuf>,
}

fn pattern(text: &str) -> Result<String, &'static str> {
    let advice = "put {} in place of the shard's number, as in 'calls.{}.tsv'";
    text.contains(NUMBER).then(|| text.to_owned()).ok_or(advice)
}

impl Args {
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.paths().chain(self.against.iter().cloned()).collect()
    }

    fn path(&self, number: u16) -> PathBuf {
        self.pattern.replace(NUMBER, &number.to_string()).into()
    }

    fn paths(&self) -> impl Iterator<Item = PathBuf> {
        (1..=self.shards).map(|number| self.path(number))
    }
}

pub fn run(args: &Args, out: &mut impl Write, terminal: &Terminal) -> anyhow::Result<()> {
    let (is_checked, beyond) = (!args.against.is_empty(), args.path(args.shards + 1));
    ensure!(
        is_checked || !beyond.exists(),
        "{}: there are more than {} shards; if it is from another run, remove it or pass --against",
        beyond.display(),
        args.shards
    );
    let mut parts = args.paths().map(Part::open).collect::<Result<Vec<_>, _>>()?;
    let (form, header) = (parts[0].form, parts[0].header.clone());
    for part in &parts {
        let is_alike = part.form == form || (part.form == Form::Empty && header.is_empty());
        ensure!(
            is_alike && part.header == header,
            "{part}: it does not start as {} does",
            parts[0]
        );
    }
    out.write_all(header.as_bytes())?;

    terminal.start_counting("merged");
    let (mut expected, mut record) =
        (inputs::records(&args.against, Entries::open, terminal), String::new());
    let mut turn = 0;
    while parts[turn].read(&mut record)? {
        if is_checked {
            let part = &parts[turn];
            let Some(next) = expected.next().transpose()?.map(|entry| entry.record) else {
                bail!("{}: the input has ended before this record", part.place());
            };
            ensure!(
                form.is_of(&record, &next.id)?,
                "{}: the input has `{}` here, so this is another shard, or of another run",
                part.place(),
                next.id
            );
        }
        out.write_all(record.as_bytes())?;
        terminal.advance(1);
        turn = (turn + 1) % parts.len();
    }

    let ended = parts[turn].to_string();
    if let Some(next) = expected.next().transpose()? {
        bail!("{ended}: it ends before `{}`, so it is cut short", next.record.id);
    }
    for part in &mut parts {
        let goes_on = part.read(&mut record)?;
        ensure!(!goes_on, "{ended}: it ends before {part}, so it is cut short, or of another run");
    }
    if is_checked { Ok(()) } else { require_distinct(&parts) }
}

/// Only the input can tell one shard run twice from records that really repeat.
fn require_distinct(parts: &[Part]) -> anyhow::Result<()> {
    let mut seen = HashMap::new();
    for part in parts {
        if let Some(twin) = part.digest().and_then(|digest| seen.insert(digest, part)) {
            bail!("{part}: it is the same as {twin}; if the input repeats itself, pass --against");
        }
    }
    Ok(())
}
