//! Labelled matrices.

mod files;

use std::{fmt, path::PathBuf};

use ndarray::Array2;
use rand::RngExt;
use ribolearn::{
    core::{Context, Fit, Labels, Silent, SparseMatrix, Storage, Transform, seeded},
    fold::Folder,
    pipeline::{
        Dataset,
        genes::{GeneData, GeneFiles, GeneRecipe},
    },
    seq::Input,
    subgraph::Miner,
};
use serde::Serialize;
use sprs::CsMat;

pub use self::files::{FOLDS, Labelled, WIDTHS};
use super::{grouped, stem};

#[derive(Clone, PartialEq, Serialize)]
pub enum Matrix {
    Random {
        rows: usize,
        columns: usize,
        cells: Cells,
    },
    /// The features of genes, as a recipe scales them.
    Genes {
        labels: PathBuf,
        tables: Vec<PathBuf>,
        transcripts: Vec<PathBuf>,
        recipe: PathBuf,
    },
    /// The frequent subgraphs of labelled sequences.
    Subgraphs(PathBuf),
}

/// What a random matrix is like.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub enum Cells {
    /// Expression, in two classes.
    Dense,
    /// Scaled 8-mers, in two classes.
    Sparse,
    /// Subgraphs, in 13 classes.
    Bits,
}

impl Matrix {
    pub fn make(&self) -> anyhow::Result<Labelled> {
        let context = Context::silent(1);
        match self.clone() {
            Self::Random { rows, columns, cells } => random(rows, columns, cells),
            Self::Genes { labels, tables, transcripts, recipe } => {
                let files = GeneFiles { labels, tables, transcripts, negatives: None };
                let recipe = GeneRecipe::find(&recipe)?;
                let GeneData { features, labels, .. } = GeneData::read(&files, &recipe, &Silent)?;
                let scaler = recipe.column_scaling.fit(&features, &labels, context)?;
                Ok(Labelled { matrix: scaler.transform(&features)?, labels })
            }
            Self::Subgraphs(path) => {
                let data = Dataset::read(Input::open(&path)?, None, &Silent)?;
                let (structures, labels) =
                    (Folder::default().transform(data.sequences())?, data.labels());
                let bits =
                    Miner::default().fit(&structures, labels, context)?.transform(&structures)?;
                let values = bits.values().to_sparse().into_owned();
                let matrix = SparseMatrix::new(bits.ids().clone(), bits.schema().clone(), values)?;
                Ok(Labelled { matrix, labels: labels.clone() })
            }
        }
    }
}

impl fmt::Display for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Random { rows, columns, cells } => {
                let cells = ["dense", "sparse", "bits"][*cells as usize];
                write!(f, "{} × {} {cells}", grouped(*rows), grouped(*columns))
            }
            Self::Genes { labels, .. } => write!(f, "genes of {}", stem(labels)),
            Self::Subgraphs(path) => write!(f, "bits of {}", stem(path)),
        }
    }
}

/// In a few columns, each class has its own factor: enough to be learnt, but not perfectly.
fn random(rows: usize, columns: usize, cells: Cells) -> anyhow::Result<Labelled> {
    let (classes, density, informative) = match cells {
        Cells::Dense => (2, 1.0, 30),
        Cells::Sparse => (2, 0.04, 2_000),
        Cells::Bits => (13, 0.45, 400),
    };
    let (rng, step) = (&mut seeded(1), columns.div_ceil(informative));
    let factor =
        |(_, column)| if column % step == 0 { rng.random_range(0.4..1.0) } else { 0.7_f32 };
    let factors = Array2::from_shape_fn((classes, columns), factor);
    let (mut starts, mut places, mut values) = (vec![0], Vec::new(), Vec::new());
    for row in 0..rows {
        let mut next = 0;
        loop {
            // The gaps between entries are geometric.
            let column = next + ((1.0 - rng.random::<f32>()).log(1.0 - density) as usize);
            let Some(&factor) = factors.get((row % classes, column)) else { break };
            let draw = rng.random::<f32>();
            let value = match cells {
                Cells::Dense => draw.powf(factor.recip()),
                Cells::Sparse => (factor - draw).max(0.0),
                Cells::Bits => f32::from(draw < factor),
            };
            if value > 0.0 {
                places.push(column);
                values.push(value);
            }
            next = column + 1;
        }
        starts.push(places.len());
    }
    let labels = Labels::from_iter((0..rows).map(|row| (row % classes).to_string()));
    Labelled::new(CsMat::new((rows, columns), starts, places, values), labels)
}
