//! `cargo xtask card`: the figures of the model card.
//!
//! The built-in model has seen Rfam, so it is never scored. Its recipe is retrained on each split.

mod benchmarks;
pub mod docs;
mod folds;
mod rejection;
mod scored;
mod small;
mod split;
mod variants;

use std::{fs, path::PathBuf, time::Instant};

use anyhow::Context;
use clap::builder::PossibleValuesParser;
use ribolearn::{pipeline::Recipe, report::Table};

use crate::{
    in_workspace, replace,
    reproduce::of_content,
    shipped::{
        Files,
        rfam::{FAMILIES, NRC, SEED},
    },
};

const CARD: &str = "docs/model-card.md";

/// What can be measured alone.
struct Part {
    name: &'static str,
    files: &'static [&'static str],
    measure: fn(&Recipe, &Files) -> anyhow::Result<Vec<Table>>,
}

const PARTS: [Part; 6] = [
    Part { name: "benchmarks", files: benchmarks::FILES, measure: benchmarks::measure },
    Part { name: "families", files: &[NRC], measure: folds::families },
    Part { name: "clans", files: &[SEED, FAMILIES], measure: folds::clans },
    Part { name: "rejection", files: rejection::FILES, measure: rejection::measure },
    Part { name: "small", files: &[NRC], measure: small::measure },
    Part { name: "ablation", files: &[NRC], measure: folds::ablation },
];

#[derive(clap::Args)]
pub struct Args {
    /// The folder of Rfam's seed, the benchmarks and the negatives
    #[arg(long, value_name = "DIR")]
    data: PathBuf,

    /// Measure only these tables
    #[arg(long, value_name = "NAME", num_args = 1..)]
    #[arg(value_parser = PossibleValuesParser::new(PARTS.map(|part| part.name)))]
    only: Vec<String>,

    /// Also replace them in docs/model-card.md, between `<!-- NAME -->` and `<!-- /NAME -->`
    #[arg(long)]
    docs: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let wanted =
        |part: &&Part| args.only.is_empty() || args.only.iter().any(|one| one == part.name);
    let parts = Vec::from_iter(PARTS.iter().filter(wanted));
    let files = Vec::from_iter(parts.iter().flat_map(|part| part.files).copied());
    let (files, recipe) = (Files::find(&args.data, &files)?, Recipe::find("default")?);
    if args.docs {
        // A missing marker is better found before the fits.
        parts.iter().try_for_each(|part| card_with(part, "").map(drop))?;
    }
    for part in parts {
        let started = Instant::now();
        let text = part.markdown(&recipe, &files).context(part.name)?;
        eprintln!("{}: {:.0?}", part.name, started.elapsed());
        println!("{text}");
        if args.docs {
            replace(CARD, card_with(part, &text)?.as_bytes())?;
        }
    }
    Ok(())
}

fn card_with(part: &Part, text: &str) -> anyhow::Result<String> {
    let card = fs::read_to_string(in_workspace(CARD)).context(CARD)?;
    docs::between_markers(&card, part.name, text).context(CARD)
}

impl Part {
    /// The tables, and a comment that says which data they are of.
    fn markdown(&self, recipe: &Recipe, files: &Files) -> anyhow::Result<String> {
        let mut text = String::new();
        for table in (self.measure)(recipe, files)? {
            text += &(table.markdown()? + "\n");
        }
        text += &format!("<!-- From `cargo xtask card`, table {}. SHA-256, unpacked:\n", self.name);
        for name in self.files {
            text += &format!("{:.12} {name}\n", of_content(files.path(name))?);
        }
        Ok(text + "-->\n")
    }
}
