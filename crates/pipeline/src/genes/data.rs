//! Labelled genes with their features.

use std::path::Path;

use ribolearn_core::{Labels, Mismatch, Progress, Rows, SparseMatrix};
use ribolearn_expr::{Cohort, Dropped, Reason};

use super::{GeneFiles, GeneRecipe, Genome, Loss, genome::Learner, inputs::Inputs};
use crate::Error;

/// The labelled genes that an evaluation scores, before anything is fitted on their labels.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GeneData {
    /// A row for each gene: the columns of each table, then the k-mers. For a recipe with
    /// `[similarity]`, it is the gene's profile.
    pub features: SparseMatrix,
    /// Whether each is `negative` or `positive`.
    pub labels: Labels,
    /// The labelled genes that have no row.
    pub dropped: Vec<Dropped>,
    /// Whether no file named negatives, so that the genes of the background stand in.
    pub negatives_assumed: bool,
    /// Every gene of the files, and the place of each row's among them.
    pub(super) genome: Option<(Genome, Vec<usize>)>,
}

impl GeneData {
    /// Genes whose features were made elsewhere. The class that sorts last is the positive one.
    pub fn new(features: SparseMatrix, labels: Labels) -> Result<Self, Mismatch> {
        Mismatch::require_count("labels", features.row_count(), labels.row_count())?;
        Ok(Self { features, labels, dropped: Vec::new(), negatives_assumed: false, genome: None })
    }

    /// The labelled genes that every file covers. Warns of how many of each class are left out.
    pub fn read(
        files: &GeneFiles,
        recipe: &GeneRecipe,
        progress: &dyn Progress,
    ) -> Result<Self, Error> {
        let inputs = Inputs::read(files, recipe, progress)?;
        let (cohort, census) = Cohort::with_census(inputs.sources(), progress)?;
        let genome = Genome::of(&inputs, census, recipe, false, progress)?;
        let is_outside = |one: &&Dropped| {
            one.reason == Reason::OutsideBackground && cohort.genes.binary_search(&one.gene).is_ok()
        };
        let outside = genome.dropped().iter().filter(is_outside);
        let mut dropped = Vec::from_iter(cohort.dropped.iter().chain(outside).cloned());
        dropped.sort();
        Loss::count(&dropped).iter().for_each(|loss| progress.warn(&loss.to_string()));
        // With assumed negatives, both classes come from the background alone.
        let place = |(at, gene): (usize, &String)| {
            let row = genome.census.genes.binary_search(gene).ok()?;
            genome.training[row].map(|_| (at, row))
        };
        let (kept, rows): (Vec<_>, Vec<_>) =
            cohort.genes.iter().enumerate().filter_map(place).unzip();
        let features = match &genome.learner {
            Some(learner) => learner.features(&genome.census.genes, &rows)?,
            None => {
                let Cohort { genes, tables, transcripts, .. } = &cohort;
                inputs.features(recipe, genes, tables, transcripts, progress)?.select(&kept)
            }
        };
        let Cohort { labels, negatives_assumed, .. } = cohort;
        let (labels, genome) = (labels.select(&kept), Some((genome, rows)));
        Ok(Self { features, labels, dropped, negatives_assumed, genome })
    }

    /// Every gene that `genome` trains on, whether or not all files cover it.
    pub fn of_genome(genome: Genome) -> Result<Self, Error> {
        let (rows, labels) = genome.labelled();
        Ok(Self {
            features: genome.learner().features(&genome.census.genes, &rows)?,
            labels,
            dropped: genome.census.dropped.clone(),
            negatives_assumed: genome.census.negatives_assumed,
            genome: Some((genome, rows)),
        })
    }

    /// As [`Genome::compare_with`]. It does nothing to genes that were not read from files.
    pub fn compare_with(&mut self, scores: &Path, progress: &dyn Progress) -> Result<(), Error> {
        self.genome.iter_mut().try_for_each(|(genome, _)| genome.compare_with(scores, progress))
    }

    /// The labelled genes that are not scored, as some file lacks them, and yet train every fold.
    pub fn training_only(&self) -> usize {
        self.unscored().0.len()
    }

    pub(super) fn unscored(&self) -> (Vec<usize>, Labels) {
        let Some((genome @ Genome { learner: Some(Learner::Similarity(_)), .. }, scored)) =
            &self.genome
        else {
            return (Vec::new(), self.labels.select(&[]));
        };
        let (rows, labels) = genome.labelled();
        let is_unscored = |(_, row): &(usize, usize)| scored.binary_search(row).is_err();
        let (at, rows): (Vec<_>, _) = rows.into_iter().enumerate().filter(is_unscored).unzip();
        (rows, labels.select(&at))
    }
}

impl GeneRecipe {
    /// Whether [`GeneData::read`] makes the same of any files for both recipes.
    pub fn reads_like(&self, other: &Self) -> bool {
        let settings = |of: &Self| (of.features, of.row_scaling, of.haar, of.kmers.clone());
        settings(self) == settings(other) && self.similarity == other.similarity
    }
}
