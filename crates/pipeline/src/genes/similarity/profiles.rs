//! A short row of numbers for every gene, made without labels.

use std::collections::BTreeMap;

use ndarray::{Array2, ArrayView1, Axis};
use rayon::prelude::*;
use ribolearn_core::{DenseMatrix, Names};
use ribolearn_expr::Census;
use ribolearn_select::{Imputer, normal_scores};

use super::{
    Similarity, family,
    kinship::Kin,
    paralogs,
    summary::{self, Feature},
};
use crate::{
    Error,
    genes::{Features, GeneRecipe, genome::measures, inputs::Inputs},
};

const MAX_FEATURES: usize = 1_000;

#[derive(Clone, Debug)]
pub(in crate::genes) struct Profiles {
    /// Normal scores, with NaN for what is missing.
    pub(super) measured: Array2<f32>,
    /// With estimates in the gaps.
    pub filled: Array2<f32>,
    pub(super) imputer: Imputer,
    pub(super) weights: Vec<f32>,
    /// The name and the features of each group. The last is the gene family, which has none.
    pub(super) groups: Vec<(String, Vec<usize>)>,
    pub(super) kin: Vec<Kin>,
    /// SFARI's scores, if any. They are no feature: a bag reads only those of its own positives.
    pub(super) grades: Vec<Option<f32>>,
}

/// A group of features, and how it moves a gene's score.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reason {
    /// Such as `constraint`, `length` or `pattern in brainspan`.
    pub features: String,
    /// What they add to the log-odds, next to a gene that is typical in all features.
    pub effect: f32,
    /// Whether the gene has no value for them, so that they were estimated from its others.
    pub is_estimated: bool,
}

impl Profiles {
    /// The `usual` rows set every scale.
    pub fn read(
        inputs: &Inputs,
        census: &Census,
        tables: &[(String, DenseMatrix)],
        usual: &[usize],
        recipe: &GeneRecipe,
    ) -> Result<Self, Error> {
        let components = recipe.similarity.as_ref().map_or(0, |how| how.components);
        let tables = if recipe.features.overlap(Features::Tables) { tables } else { &[] };
        let of_table =
            |(name, table): &(String, _)| summary::of_table(name, table, usual, components);
        let mut features: Vec<_> = tables.par_iter().flat_map_iter(of_table).collect();
        let transcripts = inputs.transcripts_for(recipe);
        let lengths = transcripts.map(|all| all.lengths(&census.transcripts));
        if let Some((transcripts, lengths)) = transcripts.zip(lengths.clone()) {
            let all = census.transcripts.iter().cloned().enumerate();
            let (rows, records): (Vec<_>, Vec<_>) = all.filter(|gene| !gene.1.is_empty()).unzip();
            let kmers = transcripts.kmers(&recipe.kmers, &census.genes.select(&rows), &records)?;
            features.extend(summary::of_transcripts(lengths, &kmers, usual, 3 * components / 2));
        }
        let families = family::families(&census.names);
        let mut kin = Vec::from_iter(families.iter().map(|&family| Kin { family, paralogs: None }));
        if recipe.similarity.as_ref().is_some_and(|how| how.family > 0.0) {
            features.extend(family::features(&families, &measures::find(tables, lengths), usual));
            let protein =
                |&row: &usize| Some((row, transcripts?.protein(&census.transcripts[row])?));
            let (rows, proteins): (Vec<_>, Vec<_>) = usual.par_iter().filter_map(protein).unzip();
            for (&row, found) in rows.iter().zip(paralogs::find(&proteins)) {
                kin[row].paralogs = Some(found.into_iter().map(|at| rows[at]).collect());
            }
        }
        Ok(Self { grades: census.grades.clone(), ..Self::new(&features, kin, usual)? })
    }

    pub(super) fn of_table(table: &DenseMatrix, how: &Similarity) -> Result<Self, Error> {
        let all = Vec::from_iter(0..table.ids().len());
        Self::new(
            &summary::of_table("features", table, &all, how.components),
            vec![Kin::default(); all.len()],
            &all,
        )
    }

    fn new(features: &[Feature], kin: Vec<Kin>, usual: &[usize]) -> Result<Self, Error> {
        if features.len() > MAX_FEATURES {
            return Err(Error::WideProfile(features.len()));
        }
        let shape = (kin.len(), features.len());
        let mut measured = Array2::from_shape_fn(shape, |(gene, at)| features[at].values[gene]);
        normal_scores(&mut measured, usual);
        let (imputer, mut filled) =
            (Imputer::fit(&measured.select(Axis(0), usual)), measured.clone());
        imputer.fill(&mut filled);

        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (at, feature) in features.iter().enumerate() {
            groups.entry(feature.group.clone()).or_default().push(at);
        }
        let groups = groups.into_iter().chain([("gene family".to_owned(), Vec::new())]).collect();
        let weights = summary::weights(features);
        Ok(Self { measured, filled, imputer, weights, groups, kin, grades: vec![None; shape.0] })
    }

    /// Of the features.
    pub fn names(&self) -> Names {
        let mut names = vec![String::new(); self.weights.len()];
        for (group, features) in &self.groups {
            (1..).zip(features).for_each(|(number, &at)| names[at] = format!("{group} {number}"));
        }
        names.into_iter().collect()
    }

    /// The groups that have `effects` on the gene of this `row`, the greatest first.
    pub fn reasons(&self, row: usize, effects: ArrayView1<f32>) -> Vec<Reason> {
        let mut order =
            Vec::from_iter(effects.iter().zip(&self.groups).filter(|one| *one.0 != 0.0));
        order.sort_by(|a, b| b.0.abs().total_cmp(&a.0.abs()));
        let reasons = order.into_iter().map(|(&effect, (name, features))| Reason {
            features: name.clone(),
            effect,
            is_estimated: !features.is_empty()
                && features.iter().all(|&at| self.measured[[row, at]].is_nan()),
        });
        reasons.collect()
    }
}
