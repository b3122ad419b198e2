//! What the sides are given.

pub mod brainspan;
pub mod matrix;
pub mod records;

use std::{fmt, path::Path};

use serde::Serialize;

pub use self::{
    matrix::{Cells, Matrix},
    records::Records,
};
use super::exchange::Folder;

#[derive(Clone, PartialEq, Serialize)]
pub enum Input {
    Records(Records),
    Matrix(Matrix),
    /// The columns that a sweep tries, best first.
    Ranked(Matrix),
    BrainSpan {
        genes: usize,
    },
}

impl Input {
    pub fn write(&self, folder: &Folder) -> anyhow::Result<()> {
        match self {
            Self::Records(records) => records.write(folder),
            Self::Matrix(matrix) => matrix.make()?.save(folder),
            Self::Ranked(matrix) => matrix.make()?.save_ranked(folder),
            Self::BrainSpan { genes } => Ok(brainspan::write(*genes, &folder.0)?),
        }
    }

    /// Makes a generated input tiny.
    pub fn shrink(&mut self) {
        match self {
            Self::Records(
                Records::Hairpins { count, length } | Records::Random { count, length },
            ) => {
                // Long enough for two windows.
                *length = (*length).min(820);
                *count = 1_000 / *length;
            }
            Self::Records(Records::Relatives { count }) | Self::BrainSpan { genes: count } => {
                *count = 100;
            }
            Self::Matrix(Matrix::Random { rows, columns, .. })
            | Self::Ranked(Matrix::Random { rows, columns, .. }) => (*rows, *columns) = (1_024, 80),
            _ => {}
        }
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Records(records) => records.fmt(f),
            Self::Matrix(matrix) | Self::Ranked(matrix) => matrix.fmt(f),
            Self::BrainSpan { genes } => write!(f, "{} × {}", grouped(*genes), brainspan::SAMPLES),
        }
    }
}

/// With commas between the thousands.
pub fn grouped(number: usize) -> String {
    indicatif::HumanCount(number as u64).to_string()
}

/// A file's name without its extensions.
fn stem(path: &Path) -> impl fmt::Display {
    path.file_prefix().unwrap_or_default().display()
}
