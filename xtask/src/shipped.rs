//! The fitted files that are compiled into the crates.

mod corpus;
mod files;
pub mod ncypred;
pub mod negatives;
pub mod rfam;

use std::{collections::HashSet, path::Path};

use anyhow::ensure;
use ribolearn::{
    core::{Context, Progress},
    fold::Scores,
    pipeline::{Model, Recipe},
    structure::Structure,
};

pub use self::{corpus::Corpus, files::Files};
use crate::read_structures;

/// The most that the crate registry takes.
const MAX_MODEL_BYTES: usize = 10_000_000;
pub const CONTEXT: Context = Context { seed: 1, progress: &Notes };

struct Notes;

impl Progress for Notes {
    fn start(&self, _: &str, _: usize) {}
    fn advance(&self, _: usize) {}
    fn note(&self, message: &str) {
        eprintln!("{message}");
    }
}

pub fn model(folder: &Path) -> anyhow::Result<Vec<u8>> {
    let recipe = Recipe::find("default")?;
    let data = Corpus::read(&Files::find(folder, Corpus::FILES)?)?.dataset(&recipe.records);
    let sizes = data.labels().classes().iter().zip(data.labels().class_sizes());
    sizes.for_each(|(class, records)| eprintln!("{class}: {records} records"));
    let mut bytes = Vec::new();
    Model::train(&recipe, &data, CONTEXT)?.write(&mut bytes)?;
    ensure!(bytes.len() <= MAX_MODEL_BYTES, "{} bytes is too large to ship", bytes.len());
    Ok(bytes)
}

pub fn fold_scores(training: &Path, exclude: &Path) -> anyhow::Result<Vec<u8>> {
    let excluded = read_structures(exclude)?;
    let excluded = HashSet::<_>::from_iter(excluded.iter().map(Structure::sequence));
    let mut structures = read_structures(training)?;
    structures.retain(|structure| !excluded.contains(structure.sequence()));
    Ok(Scores::fit(&structures, CONTEXT)?.to_bytes())
}
