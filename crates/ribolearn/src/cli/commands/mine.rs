//! `ribolearn mine`

use std::{io::Write, path::PathBuf};

use anyhow::{Context, ensure};
use ribolearn::{
    core::Progress,
    seq::Input,
    structure::Reader,
    subgraph::{Frequent, Miner, write_nel},
};

use crate::{Usage, terminal::Terminal};

/// List the frequent subgraphs of a set of structures
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ribolearn mine my.dbn --min-size 3 --max-size 5
  ribolearn fold my.fa | ribolearn mine --format nel")]
pub struct Args {
    /// Dot-bracket records, as `ribolearn fold` writes them, or BPSEQ; - is standard input
    #[arg(default_value = "-", value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// The fewest nucleotides in a subgraph
    #[arg(long, value_name = "N", default_value_t = Miner::default().min_size)]
    min_size: usize,

    /// The most nucleotides in a subgraph, up to 8
    #[arg(long, value_name = "N", default_value_t = Miner::default().max_size)]
    max_size: usize,

    /// The least share of the structures that must hold a subgraph
    #[arg(long, value_name = "SHARE", default_value_t = Miner::default().support)]
    support: f64,

    /// List every frequent subgraph, not only the closed ones
    #[arg(long)]
    all: bool,

    /// The form of the output; nel is MoSS's
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Tsv)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Tsv,
    Nel,
}

pub fn run(args: &Args, out: &mut impl Write, terminal: &Terminal) -> anyhow::Result<()> {
    let miner = Miner {
        min_size: args.min_size,
        max_size: args.max_size,
        support: args.support,
        closed: !args.all,
    };
    miner.validate().map_err(|error| Usage(error.to_string()))?;

    let mut structures = Vec::new();
    for file in &args.files {
        let input = Input::open(file)?;
        let (name, before) = (input.name().to_owned(), structures.len());
        for record in Reader::new(input) {
            let record = record.with_context(|| name.clone())?;
            if record.structure.is_empty() {
                terminal
                    .warn(&format!("{name}: `{}` has no sequence, and is left out", record.header));
            } else {
                structures.push(record.structure);
            }
        }
        ensure!(structures.len() > before, "{name}: there are no records");
    }

    terminal.start("mining", 0);
    let patterns = miner.mine(&structures)?;
    terminal.finish();
    match args.format {
        Format::Nel => write_nel(&patterns, structures.len(), out)?,
        Format::Tsv => {
            writeln!(out, "pattern\tvertices\tedges\tsupport")?;
            for Frequent { pattern, support } in &patterns {
                writeln!(
                    out,
                    "{pattern}\t{}\t{}\t{support}",
                    pattern.vertex_count(),
                    pattern.edge_count()
                )?;
            }
        }
    }
    Ok(())
}
