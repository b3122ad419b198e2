//! `ribolearn classify`

use std::{
    collections::BTreeSet,
    io::{self, Write},
    path::PathBuf,
};

use ribolearn::{
    core::Progress,
    pipeline::{Batch, Call, Entries, Entry, NO_CLASS, Rejection},
    report::spreadsheet_text,
};
use serde::Serialize;

use crate::{
    batches,
    inputs::{self, Source},
    table,
    terminal::Terminal,
};

/// Name the ncRNA class of each sequence
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ribolearn classify my.fa
  ribolearn classify --model my.model reads.fq.gz -o classes.tsv
  ribolearn classify reads.fq.gz --shard 3/8 -o classes.3.tsv")]
#[command(mut_arg("files", |files| files.help(
    "FASTA, FASTQ or Stockholm; dot-bracket or BPSEQ; or a table, for a model trained on one; - is standard input"
)))]
pub struct Args {
    #[command(flatten)]
    pub source: Source,

    /// A model made by `ribolearn train` [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    pub model: Option<PathBuf>,

    /// Name the best class even for a record unlike any that the model was trained on
    #[arg(long)]
    no_reject: bool,

    /// The form of the output
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Tsv)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Tsv,
    Jsonl,
}

const COLUMNS: [&str; 9] = [
    "id",
    "class",
    "probability",
    "length",
    "status",
    "strand",
    "runner_up",
    "runner_up_probability",
    "nearest_family",
];

#[derive(Serialize)]
struct Row<'a> {
    id: &'a str,
    class: &'a str,
    probability: Option<f64>,
    length: Option<usize>,
    status: String,
    strand: Option<String>,
    runner_up: Option<&'a str>,
    runner_up_probability: Option<f64>,
    nearest_family: Option<&'a str>,
}

impl<'a> Row<'a> {
    fn new(id: &'a str, length: Option<usize>, call: &'a Call) -> Self {
        let rounded = |probability: f32| (f64::from(probability) * 1e4).round() / 1e4;
        Self {
            id,
            class: call.class.as_deref().unwrap_or(NO_CLASS),
            probability: call.probability.map(rounded),
            length,
            status: call.status.to_string(),
            strand: call.strand.map(|strand| strand.to_string()),
            runner_up: call.runner_up.as_deref(),
            runner_up_probability: call.runner_up_probability.map(rounded),
            nearest_family: call.nearest_family.as_deref(),
        }
    }

    fn push_to(&self, table: &mut table::Rows) -> io::Result<()> {
        let number = |value: Option<f64>| value.map_or("NA".into(), |value| format!("{value:.4}"));
        let text = |value: Option<&'a str>| spreadsheet_text(value.unwrap_or("NA"));
        table.push(&[
            &text(Some(self.id)),
            &text(Some(self.class)),
            &number(self.probability),
            &self.length.map_or("NA".into(), |length| length.to_string()),
            &self.status,
            self.strand.as_deref().unwrap_or("NA"),
            &text(self.runner_up),
            &number(self.runner_up_probability),
            &text(self.nearest_family),
        ])
    }
}

impl Format {
    fn text<'a>(self, rows: impl Iterator<Item = Row<'a>>) -> io::Result<Vec<u8>> {
        let (mut table, mut lines) = (table::Rows::new(), Vec::new());
        for row in rows {
            match self {
                Self::Tsv => row.push_to(&mut table)?,
                Self::Jsonl => writeln!(lines, "{}", serde_json::to_string(&row)?)?,
            }
        }
        if self == Self::Tsv { table.into_bytes() } else { Ok(lines) }
    }
}

pub fn run(args: &Args, out: &mut (impl Write + Send), terminal: &Terminal) -> anyhow::Result<()> {
    let model = inputs::model(args.model.as_deref())?;
    let rejection = if args.no_reject { Rejection::Never } else { Rejection::Allowed };
    // The header waits for the first batch, so that an unreadable file prints nothing.
    let mut header = (args.format == Format::Tsv).then_some(COLUMNS);
    terminal.start_counting("classified");
    let classify = |entries: Vec<Entry>| {
        let (mut text, mut cautions) = (Vec::new(), Vec::new());
        for batch in Batch::runs(entries) {
            let calls = model.classify_batch(&batch, rejection)?;
            terminal.advance(calls.len());
            let rows = batch.ids().iter().zip(batch.sequences().items()).zip(&calls);
            text.extend(args.format.text(rows.map(|((id, sequence), call)| {
                Row::new(id, batch.features().is_none().then_some(sequence.len()), call)
            }))?);
            cautions.extend(model.caution(&batch));
        }
        Ok((text, cautions))
    };
    let mut told = BTreeSet::new();
    batches::stream(args.source.records(Entries::open, terminal), classify, |(text, cautions)| {
        cautions.into_iter().filter(|&it| told.insert(it)).for_each(|it| terminal.warn(it));
        terminal.suspend(|| {
            if let Some(header) = header.take() {
                table::write_row(out, &header)?;
            }
            out.write_all(&text)?;
            Ok(out.flush()?)
        })
    })
}
