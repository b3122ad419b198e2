//! The features that a recipe scores genes by.

use rayon::prelude::*;
use ribolearn_core::{
    Context, DenseMatrix, Fit, Labels, Names, Predict, Progress, Rows, SparseMatrix,
};
use ribolearn_expr::Census;

use crate::{
    Error,
    featuriser::sparse,
    genes::{
        GeneRecipe,
        inputs::Inputs,
        similarity::{Profiles, Scores},
    },
};

#[derive(Clone, Debug)]
pub(in crate::genes) enum Learner {
    Similarity(Box<Profiles>),
    /// Of any other recipe, for the `rows` that have no gap.
    Steps {
        features: SparseMatrix,
        rows: Vec<usize>,
    },
}

impl Learner {
    pub(super) fn steps(
        inputs: &Inputs,
        census: &Census,
        tables: &[(String, DenseMatrix)],
        recipe: &GeneRecipe,
        progress: &dyn Progress,
    ) -> Result<Self, Error> {
        let is_whole = |&row: &usize| {
            tables.iter().all(|(_, table)| !table.values().row(row).iter().any(|x| x.is_nan()))
                && (inputs.transcripts.is_none() || !census.transcripts[row].is_empty())
        };
        let rows = Vec::from_iter((0..census.genes.len()).filter(is_whole));
        if let lacking @ 1.. = census.genes.len() - rows.len() {
            progress.warn(&format!(
                "{lacking} genes that some file lacks get no score; the recipe `default` gives them one"
            ));
        }
        let tables = Vec::from_iter(tables.iter().map(|(_, table)| table.select(&rows)));
        let records = Vec::from_iter(rows.iter().map(|&row| census.transcripts[row].clone()));
        let genes = census.genes.select(&rows);
        Ok(Self::Steps {
            features: inputs.features(recipe, &genes, &tables, &records, progress)?,
            rows,
        })
    }

    pub fn can_score(&self, row: usize) -> bool {
        match self {
            Self::Similarity(_) => true,
            Self::Steps { rows, .. } => rows.binary_search(&row).is_ok(),
        }
    }

    /// Of the `wanted` among all `genes`, which can all be scored.
    pub fn features(&self, genes: &Names, wanted: &[usize]) -> Result<SparseMatrix, Error> {
        match self {
            Self::Similarity(profiles) => {
                let values = profiles.filled.select(wanted);
                sparse(&DenseMatrix::new(genes.select(wanted), profiles.names(), values)?)
            }
            Self::Steps { features, rows } => {
                let at = |row: &usize| rows.partition_point(|other| other < row);
                Ok(features.select(&Vec::from_iter(wanted.iter().map(at))))
            }
        }
    }

    /// Fits each task's training rows, and scores its other rows.
    pub fn score(
        &self,
        recipe: &GeneRecipe,
        genes: &Names,
        tasks: &[(Vec<usize>, Labels, Vec<usize>, u64)],
        progress: &dyn Progress,
    ) -> Result<Vec<Scores>, Error> {
        if let (Self::Similarity(profiles), Some(how)) = (self, &recipe.similarity) {
            progress.start("Fitting", tasks.len());
            let scores = tasks.par_iter().with_max_len(1).map(|(train, labels, test, seed)| {
                let scores = how.score(profiles, train, labels.codes(), test, *seed);
                progress.advance(1);
                scores
            });
            return Ok(scores.collect());
        }
        let scores = tasks.iter().map(|(train, labels, test, seed)| {
            let context = Context { seed: *seed, progress };
            let fitted = recipe.fit(&self.features(genes, train)?, labels, context)?;
            Ok(Scores::of(&fitted.predict(&self.features(genes, test)?)?))
        });
        scores.collect()
    }
}
