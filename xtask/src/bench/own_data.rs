//! Cases on inputs that the command line names.

use std::{num::NonZero, path::PathBuf};

use anyhow::bail;

use super::{
    case::{Case, Stage},
    cases,
    input::{Cells, Matrix, Records},
};

#[derive(clap::Args, Default, PartialEq)]
pub struct OwnData {
    /// Dot-bracket files, whose folding is timed and scored
    #[arg(long, value_name = "FILE", num_args = 1..)]
    references: Vec<PathBuf>,
    /// Sequences to fold, or for `classifiers` labelled ones whose subgraphs are the features
    #[arg(long, value_name = "FILE", num_args = 1..)]
    sequences: Vec<PathBuf>,
    /// Fold every Nth record of the sequence files
    #[arg(long, value_name = "N", requires = "sequences")]
    every: Option<NonZero<usize>>,
    /// The labels of genes, for `sweep` or `classifiers`
    #[arg(long, value_name = "FILE")]
    labels: Option<PathBuf>,
    /// A table of those genes
    #[arg(long, value_name = "FILE", requires = "labels")]
    table: Vec<PathBuf>,
    /// Their transcripts
    #[arg(long, value_name = "FILE", requires = "labels")]
    transcripts: Vec<PathBuf>,
    /// The recipe that scales their features [default: deepasdpred for `sweep`, else logistic]
    #[arg(long, requires = "labels")]
    recipe: Option<PathBuf>,
    /// The rows of an epoch of the CNN ∥ LSTM, for `network` [default: 1250]
    #[arg(long, value_name = "N")]
    rows: Option<NonZero<usize>>,
    /// Its features [default: 6800]
    #[arg(long, value_name = "N")]
    features: Option<NonZero<usize>>,
}

impl OwnData {
    /// No case if no input is named.
    pub fn cases(&self, stages: &[Stage]) -> anyhow::Result<Vec<Case>> {
        if *self == Self::default() {
            return Ok(Vec::new());
        }
        let or = |number: Option<NonZero<usize>>, default| number.map_or(default, NonZero::get);
        let sequences = self.sequences.iter().cloned();
        let cases = match stages {
            [] | [Stage::Fold] => {
                let known = self.references.iter().cloned().map(Records::Known);
                let sample = |path| Records::Sample { path, every: or(self.every, 1) };
                known.chain(sequences.map(sample)).map(cases::fold).collect()
            }
            [Stage::Sweep] => Vec::from_iter(self.genes("deepasdpred").map(cases::sweep)),
            [Stage::Classifiers] => {
                let matrices = sequences.map(Matrix::Subgraphs).chain(self.genes("logistic"));
                cases::classifiers(&Vec::from_iter(matrices))
            }
            [Stage::Network] if self.rows.or(self.features).is_some() => {
                let (rows, columns) = (or(self.rows, 1_250), or(self.features, 6_800));
                let matrix = Matrix::Random { rows, columns, cells: Cells::Sparse };
                vec![cases::training(cases::cnn_lstm(), matrix)]
            }
            _ => Vec::new(),
        };
        if cases.is_empty() {
            bail!("name the one stage that takes these inputs; --help says which");
        }
        Ok(cases)
    }

    fn genes(&self, recipe: &str) -> Option<Matrix> {
        Some(Matrix::Genes {
            labels: self.labels.clone()?,
            tables: self.table.clone(),
            transcripts: self.transcripts.clone(),
            recipe: self.recipe.clone().unwrap_or(recipe.into()),
        })
    }
}
