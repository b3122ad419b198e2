//! Creating each distinct job once, and connecting those that share a preparation.

use anyhow::Context;
use ribolearn::pipeline::{
    CrossValidation, Folds, HeldOut,
    genes::{Design, GeneProtocol, GeneTrial, LeakFreeSweep},
};

use super::{Arm, Job, JobSpec, Work};
use crate::reproduce::{digest, inputs::Inputs, recipes::AnyRecipe, study::Data};

pub struct JobBuilder<'a> {
    pub inputs: Inputs<'a>,
    pub jobs: Vec<Job>,
}

impl<'a> JobBuilder<'a> {
    pub fn new(inputs: Inputs<'a>) -> Self {
        Self { inputs, jobs: Vec::new() }
    }

    /// The index of the job for `spec`, which is created unless it exists.
    pub fn add(&mut self, spec: JobSpec, label: String) -> anyhow::Result<usize> {
        let key = self.compute_key(&spec)?;
        let is_same = |job: &Job| (&job.key, job.spec.repeats) == (&key, spec.repeats);
        if let Some(index) = self.jobs.iter().position(is_same) {
            return Ok(index);
        }
        let (mut work, index) = (self.create_work(&spec)?, self.jobs.len());
        let shared = self.jobs.iter_mut().position(|job| work.share_preparation(&mut job.work));
        let one_epoch_work = match spec.recipe.get_epoch_count() {
            Some(2..) if spec.data != Data::Genes => {
                let recipe = spec.recipe.with_settings(&"cnn.training.epochs = 1".parse()?)?;
                Some(self.create_work(&JobSpec { recipe, ..spec })?)
            }
            _ => None,
        };
        let preparation_owner = shared.unwrap_or(index);
        self.jobs.push(Job { key, label, spec, work, preparation_owner, one_epoch_work });
        Ok(index)
    }

    /// The number of repeats is not part of it: further repeats leave the earlier fits unchanged.
    fn compute_key(&mut self, spec: &JobSpec) -> anyhow::Result<String> {
        let JobSpec { data, recipe, arm, folds, repeats: _ } = spec;
        let rows = self.inputs.get_subject(*data, recipe)?.digest_rows();
        let files = self.inputs.sources.of(data.roles()).into_iter().map(|file| &file.sha256);
        let causes =
            (self.inputs.get_seed(), data, Vec::from_iter(files), rows, recipe, arm, folds);
        Ok(digest::of_text(&serde_json::to_string(&causes)?))
    }

    fn create_work(&mut self, spec: &JobSpec) -> anyhow::Result<Work> {
        let (&JobSpec { data, arm, folds, repeats, .. }, seed) = (spec, self.inputs.get_seed());
        let folds = folds.context("the profile sets no folds");
        let (leak_free, shuffle_labels) = (arm == Arm::LeakFree, arm == Arm::Shuffled);
        Ok(match (&spec.recipe, arm) {
            (AnyRecipe::Sequences(recipe), Arm::TestSets) => {
                let sets = self.inputs.sequences(data)?;
                Work::TestSets(Box::new(HeldOut::new(recipe, &sets[0], &sets[1..], seed)))
            }
            (AnyRecipe::Sequences(recipe), _) => {
                let mut folds = Folds::new(folds?);
                if leak_free && data == Data::Families {
                    folds.groups = Some(self.inputs.sequences(data)?[0].families()?);
                }
                (folds.mine_on_all, folds.shuffle_labels) = (!leak_free, shuffle_labels);
                let folded = self.inputs.folded(data, recipe)?;
                Work::Sequences(Box::new(CrossValidation::new(recipe, folded, folds)?))
            }
            (AnyRecipe::Genes(recipe), Arm::Sweep) => {
                let sweep = LeakFreeSweep::new(recipe, self.inputs.genes(recipe)?, false, seed)?;
                Work::Sweep(sweep.context("the recipe has no sweep to draw")?)
            }
            (AnyRecipe::Genes(recipe), _) => {
                let protocol =
                    if leak_free { GeneProtocol::Nested } else { GeneProtocol::Published };
                let design =
                    Design { protocol, folds: folds?, repeats, shuffle_labels, permutations: 0 };
                let genes = self.inputs.genes(recipe)?;
                Work::Genes(Box::new(GeneTrial::new(recipe, genes, design, seed)?))
            }
        })
    }
}
