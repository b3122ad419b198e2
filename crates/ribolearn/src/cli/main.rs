//! The `ribolearn` command.

mod batches;
mod commands;
mod inputs;
mod output;
mod provenance;
mod table;
#[cfg(test)]
mod tests;

use std::{
    io::{self, Write},
    num::NonZero,
    path::PathBuf,
    process::ExitCode,
};

use clap::Parser;
use ribolearn::{nn::Device, terminal};

use crate::{commands::Command, output::Output, terminal::Terminal};

/// Machine learning on RNA: fold and classify sequences, and rank disease genes
#[derive(Parser)]
#[command(
    version,
    after_help = "\
Examples:
  ribolearn classify my.fa
  ribolearn fold my.fa | ribolearn mine
  ribolearn train labelled.fa -o my.model
  ribolearn genes rank --labels labels.csv --table expression.tsv"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Write to this file, which is replaced only on success [default: standard output]
    #[arg(short, long, global = true, value_name = "FILE", help_heading = "Common options")]
    output: Option<PathBuf>,

    /// The most threads to use; results do not depend on it [default: all cores]
    #[arg(long, global = true, value_name = "N", help_heading = "Common options")]
    threads: Option<NonZero<usize>>,

    /// Where networks run: auto, cpu, gpu, or the backend flex, ndarray or wgpu [default: auto, which
    /// uses a GPU only for long training runs]
    #[arg(long, global = true, value_name = "NAME", help_heading = "Common options")]
    device: Option<Device>,

    /// The seed of all randomness
    #[arg(
        long,
        global = true,
        default_value_t = 1,
        value_name = "N",
        help_heading = "Common options"
    )]
    seed: u64,

    /// Print no progress, only warnings and errors
    #[arg(short, long, global = true, help_heading = "Common options")]
    quiet: bool,
}

/// A fault in the command line rather than in the data.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Usage(String);

fn run(cli: Cli) -> anyhow::Result<()> {
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    let threads = cli.threads.map_or(cores, NonZero::get).min(4 * cores);
    rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?;
    cli.device.map(Device::select).transpose()?;

    let inputs = cli.command.inputs();
    let inputs = Vec::from_iter(inputs.iter().map(PathBuf::as_path));
    inputs::check(&inputs)?;
    // Opened first, so that a bad path is not found after an hour's training.
    let mut output = Output::create(cli.output.as_deref(), &inputs)?;
    let beside = cli.command.open_beside(&output, &inputs)?;
    cli.command.run(&mut output, beside, &Terminal::new(cli.quiet), cli.seed)?;
    Ok(output.commit()?)
}

fn main() -> ExitCode {
    let Err(error) = run(Cli::parse()) else { return ExitCode::SUCCESS };
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    // There is nowhere left to report a failure to write this.
    let _ = writeln!(io::stderr(), "error: {error:#}");
    ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
}
