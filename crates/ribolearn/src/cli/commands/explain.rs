//! `ribolearn explain`

mod page;

use std::{io::Write, path::PathBuf};

use anyhow::{Context, ensure};
use ribolearn::{
    core::Progress,
    pipeline::{Explanation, Model},
    seq::{Input, Reader, Record},
};

use self::page::Entry;
use crate::{Usage, inputs, output::Output, terminal::Terminal};

/// The most records on a page, and the most nucleotides in those that are drawn.
const MAX_RECORDS: usize = 200;
const MAX_NUCLEOTIDES: usize = 20_000;

/// Draw each sequence's structure, marked with what drove its call
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ribolearn explain my.fa -o my.html
  ribolearn explain --model my.model few.fa -o few.html")]
pub struct Args {
    /// FASTA, FASTQ or Stockholm, of up to 200 records and 20,000 nt; - is standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,

    /// A model made by `ribolearn train` [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    pub model: Option<PathBuf>,
}

pub fn run(args: &Args, out: &mut Output, terminal: &Terminal) -> anyhow::Result<()> {
    if !out.is_named() {
        return Err(Usage("name the page's file with -o".to_owned()).into());
    }
    let model = inputs::model(args.model.as_deref())?;
    let records = read(Input::open(&args.file)?, &model)?;
    terminal.start("explaining", records.len());
    let mut entries = Vec::new();
    for Record { id, sequence, .. } in records {
        let explanation = model.explain(&sequence).with_context(|| format!("record `{id}`"))?;
        entries.push(Entry { id, length: sequence.len(), explanation });
        terminal.advance(1);
    }
    Ok(out.write_all(page::document(&model, &entries).html()?.as_bytes())?)
}

/// Stops reading as soon as a limit is passed.
fn read(input: Input, model: &Model) -> anyhow::Result<Vec<Record>> {
    let name = input.name().to_owned();
    let longest = model.recipe().records.max_length.min(Explanation::MAX_LENGTH);
    let (mut records, mut nucleotides) = (Vec::new(), 0);
    for record in Reader::new(input)? {
        let record = record?;
        nucleotides += Some(record.sequence.len()).filter(|&length| length <= longest).unwrap_or(0);
        records.push(record);
        ensure!(
            records.len() <= MAX_RECORDS && nucleotides <= MAX_NUCLEOTIDES,
            "{name}: a page holds at most {MAX_RECORDS} records and {MAX_NUCLEOTIDES} nucleotides, \
             and record {} is past that; split the file, or use `ribolearn classify`",
            records.len()
        );
    }
    ensure!(!records.is_empty(), "{name}: there are no records");
    Ok(records)
}
