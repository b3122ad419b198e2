//! Seeded fuzzing of the parsers.
//!
//! Mutations know the shape of each format, and a mutant with a new outcome is mutated further.
//! That needs no instrumented build of burn or polars.

mod bytes;
mod checks;
mod model;
mod seeds;
mod tree;

use std::{
    collections::HashSet,
    fs::{self, File},
    io::{Seek, Write},
    panic,
    path::{Path, PathBuf},
};

use anyhow::ensure;
use clap::ValueEnum;
use rand::{RngExt, seq::IndexedRandom};
use ribolearn::core::{Rng, seeded};

#[derive(clap::Args)]
pub struct Args {
    /// The parsers [default: all]
    targets: Vec<Target>,
    /// The number of inputs for each
    #[arg(long, default_value_t = 10_000)]
    runs: usize,
    /// The seed of the mutations
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Where inputs that panic are kept; `last` is the one that hangs or aborts
    #[arg(long, value_name = "DIR", default_value = "target/fuzz")]
    out: PathBuf,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Target {
    Structures,
    Sequences,
    Tables,
    Recipes,
    Models,
}

impl Target {
    fn mutate(self, input: &[u8], donor: &[u8], rng: &mut Rng) -> Vec<u8> {
        let shaped = match self {
            Self::Models => model::mutate(input, donor, rng),
            Self::Recipes if rng.random_bool(0.7) => tree::mutate_toml(input, donor, rng),
            _ => None,
        };
        shaped.unwrap_or_else(|| bytes::mutate(input, donor, rng))
    }

    fn check(self, input: &[u8]) -> Result<(), String> {
        match self {
            Self::Structures => checks::structures(input),
            Self::Sequences => checks::sequences(input),
            Self::Tables => checks::tables(input),
            Self::Recipes => checks::recipes(input),
            Self::Models => model::check(input),
        }
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    fs::create_dir_all(&args.out)?;
    let all = Target::value_variants();
    let mut panics = 0;
    for &target in if args.targets.is_empty() { all } else { &args.targets } {
        panics += fuzz(target, args.runs, &mut seeded(args.seed), &args.out)?;
    }
    ensure!(panics == 0, "{panics} inputs panic, and are in {}", args.out.display());
    Ok(())
}

/// Returns the number of inputs that panic.
fn fuzz(target: Target, runs: usize, rng: &mut Rng, out: &Path) -> anyhow::Result<usize> {
    let seeds = seeds::of(target)?;
    let (mut corpus, mut outcomes) = (seeds.clone(), HashSet::new());
    let (mut accepted, mut panics) = (0, 0);
    let mut last = File::create(out.join("last"))?;
    for run in 0..runs {
        let pool = if rng.random() { &seeds } else { &corpus };
        let [input, donor] = [pool, &corpus].map(|from| from.choose(rng).expect("there are seeds"));
        let input = target.mutate(input, donor, rng);
        last.rewind()?;
        last.write_all(&input)?;
        last.set_len(input.len() as u64)?;
        let Ok(outcome) = panic::catch_unwind(|| target.check(&input)) else {
            let kept = out.join(format!("{target:?}-{run}").to_lowercase());
            eprintln!("kept {}", kept.display());
            fs::write(kept, input)?;
            panics += 1;
            continue;
        };
        accepted += usize::from(outcome.is_ok());
        if outcomes.insert(outcome.map_err(|message| wording(&message))) {
            corpus.push(input);
        }
    }
    println!("{target:?}: {runs} runs, {accepted} accepted, {} outcomes", outcomes.len());
    Ok(panics)
}

/// The last line of `message`, without what it quotes and its numbers.
fn wording(message: &str) -> String {
    let unquoted = message.lines().last().unwrap_or_default().split(['`', '"']).step_by(2);
    unquoted.flat_map(str::chars).filter(char::is_ascii_alphabetic).take(60).collect()
}
