//! The files of a run, read and not yet joined.

use std::path::PathBuf;

use ribolearn_core::{DenseMatrix, Names, Progress, SparseMatrix, Transform};
use ribolearn_expr::{GeneLabels, GeneTable, Sources};
use ribolearn_select::{Haar, RowScaling};

use super::{Features, GeneRecipe, features::join, transcripts::Transcripts};
use crate::{Error, featuriser::sparse};

/// Where genes, labels and features come from. `-` is standard input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GeneFiles {
    /// Genes with their labels, or a list of positives.
    pub labels: PathBuf,
    /// A list of negatives.
    pub negatives: Option<PathBuf>,
    /// Tables of genes × columns, or BrainSpan's download.
    pub tables: Vec<PathBuf>,
    /// Sequences whose headers name their genes. A file should be all coding or all lncRNA.
    pub transcripts: Vec<PathBuf>,
}

pub(super) struct Inputs {
    labels: GeneLabels,
    negatives: Option<GeneLabels>,
    pub tables: Vec<GeneTable>,
    pub transcripts: Option<Transcripts>,
}

impl Inputs {
    pub fn read(
        files: &GeneFiles,
        recipe: &GeneRecipe,
        progress: &dyn Progress,
    ) -> Result<Self, Error> {
        recipe.validate()?;
        recipe.features.require(files)?;
        let read = || Transcripts::read(&files.transcripts, recipe.kmers.k, progress);
        Ok(Self {
            labels: GeneLabels::open(&files.labels)?,
            negatives: files.negatives.as_deref().map(GeneLabels::open).transpose()?,
            tables: files.tables.iter().map(|at| GeneTable::open(at)).collect::<Result<_, _>>()?,
            transcripts: (!files.transcripts.is_empty()).then(read).transpose()?,
        })
    }

    pub fn sources(&self) -> Sources<'_> {
        Sources {
            labels: &self.labels,
            negatives: self.negatives.as_ref(),
            tables: &self.tables,
            transcripts: self.transcripts.as_ref().map(|all| (all.name.as_str(), &all.genes[..])),
        }
    }

    /// The scaled `tables` and the k-mers of the `records` of `genes`, none of which has a gap.
    pub fn features(
        &self,
        recipe: &GeneRecipe,
        genes: &Names,
        tables: &[DenseMatrix],
        records: &[Vec<usize>],
        progress: &dyn Progress,
    ) -> Result<SparseMatrix, Error> {
        let mut blocks = Vec::new();
        for table in tables.iter().filter(|_| recipe.features.overlap(Features::Tables)) {
            let scaled = row_scaling(recipe, table.schema(), progress).transform(table)?;
            blocks.push(sparse(&if recipe.haar { Haar.transform(&scaled)? } else { scaled })?);
        }
        if let Some(transcripts) = self.transcripts_for(recipe) {
            blocks.push(transcripts.kmers(&recipe.kmers, genes, records)?);
        }
        Ok(join(&Vec::from_iter(&blocks))?)
    }

    /// The transcripts, if `recipe` makes features of them.
    pub fn transcripts_for(&self, recipe: &GeneRecipe) -> Option<&Transcripts> {
        self.transcripts.as_ref().filter(|_| recipe.features.overlap(Features::Transcripts))
    }
}

/// The recipe's, unless that is min-max and would leave a table nothing but zeros and ones.
fn row_scaling(recipe: &GeneRecipe, columns: &Names, progress: &dyn Progress) -> RowScaling {
    if recipe.row_scaling != RowScaling::MinMax || columns.len() > 2 {
        return recipe.row_scaling;
    }
    let columns = columns.join("` and `");
    progress
        .warn(&format!("`{columns}`: too few columns to scale within each gene; kept as given"));
    RowScaling::None
}
