//! The features of records, for other programs.

use std::path::{Path, PathBuf};

use ribolearn_core::{Context, FeatureMatrix, Labels, Rows, SparseMatrix, Storage, Transform};
use ribolearn_expr::SampleTable;
use ribolearn_fold::Folder;
use ribolearn_kmer::Kmers;
use ribolearn_seq::LabelTable;

use crate::{
    Batch, Error, Model, Recipe, RecipeError, Screen,
    dataset::read_alike,
    genes::{Features, GeneRecipe},
    prepare,
};

/// What turns sequences or structures into the columns that a classifier would get.
#[non_exhaustive]
pub enum Featuriser {
    /// A committee's descriptors, or the subgraphs that are frequent in the records themselves.
    Recipe(Box<Recipe>),
    /// The k-mers of each record.
    Kmers(Kmers),
    /// The descriptors or subgraphs of a model, which owe nothing to the records.
    Model(Box<Model>),
}

impl Featuriser {
    /// That of a recipe for sequences, or else the k-mers of a recipe for genes.
    pub fn find(name_or_path: impl AsRef<Path>) -> Result<Self, RecipeError> {
        let error = match Recipe::find(&name_or_path) {
            Ok(recipe) => return Ok(Self::Recipe(recipe.into())),
            Err(error) => error,
        };
        match GeneRecipe::find(&name_or_path) {
            Ok(GeneRecipe { features: Features::Tables, .. }) => Err(RecipeError::setting(
                "kmers",
                "the recipe has `features = \"tables\"`, so it counts none",
            )),
            Ok(recipe) => Ok(Self::Kmers(recipe.kmers)),
            Err(RecipeError::Syntax(_) | RecipeError::UnknownForGenes) => Err(error),
            Err(of_genes) => Err(of_genes),
        }
    }

    /// The features of the records in `files` that pass the recipe's screen, with their classes
    /// from `labels`, or else from their headers.
    pub fn table(
        &self,
        files: &[PathBuf],
        labels: Option<&LabelTable>,
        context: Context,
    ) -> Result<SampleTable, Error> {
        let entries = read_alike(files, context.progress)?.into_iter().flat_map(|file| file.1);
        let (classes, entries): (Vec<_>, Vec<_>) = entries
            .map(|entry| (entry.class(labels).unwrap_or_default().to_owned(), entry))
            .unzip();
        if labels.is_some() && classes.iter().all(String::is_empty) {
            context.progress.warn("the label table has none of these records' ids");
        }
        let batch = Batch::of(entries);
        let screen = match self {
            Self::Recipe(recipe) => &recipe.records,
            Self::Model(model) => &model.recipe().records,
            Self::Kmers(how) => {
                &Screen { min_length: how.k, max_length: usize::MAX, max_ambiguous: 1.0 }
            }
        };
        let rows = prepare::passing(screen, &batch, "have features", context.progress)?;
        let classes = rows.iter().map(|&row| classes[row].clone()).collect();
        Ok(SampleTable::new(self.features(&batch.select(&rows), context)?, classes)?)
    }

    /// A row for each record.
    pub fn features(&self, batch: &Batch, context: Context) -> Result<SparseMatrix, Error> {
        let recipe = match self {
            Self::Recipe(recipe) => Some(&**recipe),
            Self::Model(model) => Some(model.recipe()),
            Self::Kmers(_) => None,
        };
        if batch.features().is_some() || recipe.is_some_and(|recipe| recipe.table.is_some()) {
            return Err(Error::AlreadyFeatures);
        }
        if batch.structures().is_some() && !recipe.is_some_and(Recipe::reads_structures) {
            context.progress.warn("these features take no account of the structures");
        }
        match self {
            Self::Kmers(how) => Ok(how.transform(batch.sequences())?),
            Self::Model(model) => model.features_of(batch, context.progress),
            Self::Recipe(recipe) => {
                let folder = Folder::default();
                if let Some(committee) = &recipe.committee {
                    return sparse(&committee.describe_all(&folder, batch, context.progress)?);
                }
                let structures = prepare::structures(&folder, batch, context.progress)?;
                let matcher = recipe.mine(&structures, &Labels::from_iter([""; 0]), context)?;
                sparse(&matcher.transform(&structures)?)
            }
        }
    }
}

pub(crate) fn sparse(matrix: &FeatureMatrix<impl Storage>) -> Result<SparseMatrix, Error> {
    let values = matrix.values().to_sparse().into_owned();
    Ok(SparseMatrix::new(matrix.ids().clone(), matrix.schema().clone(), values)?)
}
