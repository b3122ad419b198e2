//! Commands that reproduce the papers, rebuild the shipped files, and measure against peers.

mod bench;
mod card;
mod fixtures;
mod fuzz;
mod reproduce;
mod shipped;

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::Context;
use atomic_write_file::AtomicWriteFile;
use clap::Parser;
use ribolearn::{nn::Device, seq::Input, structure};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
struct Cli {
    #[command(subcommand)]
    task: Task,

    /// Where networks run, as for `ribolearn --device`
    #[arg(long, global = true, value_name = "NAME")]
    device: Option<Device>,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Regenerate the tables and figures of both papers
    Reproduce(reproduce::Args),
    /// Retrain the model inside the binary
    Model {
        /// The folder of Rfam's seed, the nRC training set and the negatives
        #[arg(long, value_name = "DIR")]
        data: PathBuf,
    },
    /// Measure the model card's figures, by retraining the default recipe on each split
    Card(card::Args),
    /// Refit the folding scores
    FoldScores {
        /// Reference structures: bpRNA's TR0
        training: PathBuf,
        /// Structures whose sequences are left out, to be tested on: ArchiveII
        #[arg(long)]
        exclude: PathBuf,
    },
    /// Regenerate fixtures/labelled.fa and fixtures/genes
    Fixtures,
    /// Feed mutated files to the parsers, and keep those that break one
    Fuzz(fuzz::Args),
    /// Time every stage beside its peers, and write the tables of docs/performance.md
    Bench(Box<bench::Args>),
}

fn main() -> anyhow::Result<()> {
    let Cli { task, device } = Cli::parse();
    device.map(Device::select).transpose()?;
    match task {
        Task::Reproduce(args) => reproduce::run(&args),
        Task::Model { data } => {
            replace("crates/pipeline/assets/builtin.model", &shipped::model(&data)?)
        }
        Task::Card(args) => card::run(&args),
        Task::FoldScores { training, exclude } => {
            replace("crates/fold/assets/scores.f32", &shipped::fold_scores(&training, &exclude)?)
        }
        Task::Fixtures => {
            fixtures::all()?.iter().try_for_each(|(path, text)| replace(path, text.as_bytes()))
        }
        Task::Fuzz(args) => fuzz::run(&args),
        Task::Bench(args) => bench::run(&args),
    }
}

/// `path` in the checkout that contains the current directory, or else in the one that was built.
fn in_workspace(path: &str) -> PathBuf {
    let current = std::env::current_dir().unwrap_or_default();
    let is_checkout = |root: &&Path| root.join("xtask/experiments/study.toml").is_file();
    match current.ancestors().find(is_checkout) {
        Some(root) => root.join(path),
        None => Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path),
    }
}

fn replace(path: &str, bytes: &[u8]) -> anyhow::Result<()> {
    save(&in_workspace(path), bytes)?;
    eprintln!("wrote {path}: {} bytes", bytes.len());
    Ok(())
}

/// Writes a whole file or nothing, and makes its folder.
fn save(path: &Path, bytes: impl AsRef<[u8]>) -> anyhow::Result<()> {
    let write = || {
        path.parent().map(std::fs::create_dir_all).transpose()?;
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes.as_ref())?;
        file.commit()
    };
    write().with_context(|| path.display().to_string())
}

fn read_structures(path: &Path) -> anyhow::Result<Vec<structure::Structure>> {
    let structures = structure::Reader::new(Input::open(path)?)
        .map(|record| record.map(|record| record.structure));
    structures.collect::<Result<_, _>>().with_context(|| path.display().to_string())
}
