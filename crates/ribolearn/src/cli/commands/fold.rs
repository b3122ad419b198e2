//! `ribolearn fold`

use std::io::{self, Read, Write};

use ribolearn::{
    core::Progress,
    fold::{Error, Folder},
    pipeline::{Entries, Entry},
    seq::Input,
};

use crate::{batches, inputs::Source, terminal::Terminal};

/// Predict secondary structures, pseudoknots included
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ribolearn fold my.fa
  ribolearn fold my.fa.gz -o my.dbn
  ribolearn fold my.fa.gz --shard 3/8 -o my.3.dbn")]
pub struct Args {
    #[command(flatten)]
    pub source: Source,
}

pub fn run(args: &Args, out: &mut (impl Write + Send), terminal: &Terminal) -> anyhow::Result<()> {
    let folder = Folder::default();
    terminal.start_counting("folded");
    let fold = |records: Vec<Entry>| {
        let (headers, sequences): (Vec<_>, Vec<_>) = records
            .into_iter()
            .map(|Entry { record, .. }| (record.header(), record.sequence))
            .unzip();
        let structures = folder.fold_each(&sequences, terminal);
        Ok((headers, sequences, structures))
    };
    let records = args.source.records(|path, _| Entries::sequences(Input::open(path)?), terminal);
    batches::stream(records, fold, |(headers, sequences, structures)| {
        for (header, structure) in headers.iter().zip(&structures) {
            if let Err(error @ Error::TooLong(_)) = structure {
                terminal.warn(&format!("`{header}` is written without pairs: {error}"));
            }
        }
        terminal.suspend(|| {
            for ((header, sequence), structure) in headers.iter().zip(sequences).zip(structures) {
                if let Err(Error::TooLong(length)) = structure {
                    writeln!(out, ">{header} status=too_long\n{sequence}")?;
                    io::copy(&mut io::repeat(b'.').take(length as u64), out)?;
                    writeln!(out)?;
                } else {
                    writeln!(out, ">{header}\n{sequence}\n{}", structure?.dot_bracket())?;
                }
            }
            Ok(out.flush()?)
        })
    })
}
