//! Cross-validating a recipe for genes.

use std::{
    ptr,
    sync::{Arc, OnceLock},
};

use ribolearn_core::{Context, Labels, Progress, Rows, SparseMatrix, Split};
use ribolearn_eval::{OutOfFold, Ranking, RepeatedFolds, fit_split};

use super::{
    Design, GeneData, GeneProtocol, GeneRecipe,
    fit::{Preparation, Prepared},
    preparation_cache::{CachedRecipe, PreparationCache},
    similarity::Held,
};
use crate::{
    Error, Outcome, Trial,
    trial::{once, shuffle},
};

/// A [`Trial`] with one fit for each fold of each repeat.
///
/// Under the published protocol, the first outcome holds the curve of the recipe's sweep.
pub struct GeneTrial<'a> {
    recipe: GeneRecipe,
    features: &'a SparseMatrix,
    labels: Labels,
    folds: RepeatedFolds,
    splits: Vec<Split>,
    seed: u64,
    /// Present under the published protocol.
    prepared_on_all: Option<Arc<OnceLock<Prepared>>>,
    /// Present if another trial shares the preparation of each training fold.
    prepared_by_fold: Option<Arc<PreparationCache>>,
    /// For a recipe with `[similarity]`, which selects nothing under either protocol.
    held: Option<Held<'a>>,
}

impl<'a> GeneTrial<'a> {
    /// Draws the folds. The design's permutations play no part.
    pub fn new(
        recipe: &GeneRecipe,
        data: &'a GeneData,
        design: Design,
        seed: u64,
    ) -> Result<Self, Error> {
        Self::shuffled(recipe, data, design, design.shuffle_labels.then_some(0), seed)
    }

    /// On the shuffle of the labels that has this number, if any.
    pub(super) fn shuffled(
        recipe: &GeneRecipe,
        data: &'a GeneData,
        design: Design,
        number: Option<usize>,
        seed: u64,
    ) -> Result<Self, Error> {
        recipe.validate()?;
        let labels = shuffle(&data.labels, number, seed);
        let folds = RepeatedFolds { folds: design.folds, repeats: design.repeats };
        Ok(Self {
            recipe: recipe.clone(),
            held: recipe
                .similarity
                .as_ref()
                .map(|how| Held::new(how, data, number, seed))
                .transpose()?,
            features: &data.features,
            splits: folds.splits(&labels, seed)?.concat(),
            labels,
            folds,
            seed,
            prepared_on_all: (design.protocol == GeneProtocol::Published).then(Arc::default),
            prepared_by_fold: None,
        })
    }

    /// Makes this trial reuse the scaling and selection of `other`, if they are fitted with the same
    /// settings on the same rows. Returns whether they are. No outcome changes.
    pub fn share_preparation(&mut self, other: &mut Self) -> bool {
        let is_published = self.prepared_on_all.is_some();
        let is_same = ptr::eq(self.features, other.features)
            && (self.seed, &self.labels) == (other.seed, &other.labels)
            && is_published == other.prepared_on_all.is_some()
            && (is_published || self.folds == other.folds)
            && self.held.is_none()
            && self.recipe.has_same_preparation(&other.recipe);
        if is_same && is_published {
            self.prepared_on_all = other.prepared_on_all.clone();
        } else if is_same {
            self.prepared_by_fold = Some(other.prepared_by_fold.get_or_insert_default().clone());
        }
        is_same
    }

    /// Under the published protocol, the steps before the classifier, fitted on all genes.
    fn prepare_on_all(&self, progress: &dyn Progress) -> Result<Option<&Prepared>, Error> {
        let context = Context { seed: self.seed, progress };
        let fit = || Preparation::fit(&self.recipe, self.features, &self.labels, context);
        let cell = self.prepared_on_all.as_ref().filter(|_| self.held.is_none());
        cell.map(|cell| once(cell, fit)).transpose()
    }

    /// Every gene's scores, from the outcome of each fit in turn.
    pub fn scores(&self, outcomes: &[Outcome]) -> Result<OutOfFold, Error> {
        let predicted = Outcome::all_probabilities(outcomes, self)?;
        Ok(self.folds.collect(&self.labels, self.seed, &predicted)?)
    }
}

impl Trial for GeneTrial<'_> {
    fn fit_count(&self) -> usize {
        self.splits.len()
    }

    fn prepare(&self, progress: &dyn Progress) -> Result<(), Error> {
        self.prepare_on_all(progress).map(drop)
    }

    fn fit(&self, index: usize, progress: &dyn Progress) -> Result<Outcome, Error> {
        let Self { recipe, features, labels, splits, .. } = self;
        let context = Context { seed: self.seed, progress };
        let (predicted, selected, tried) = match (&self.held, self.prepare_on_all(progress)?) {
            (Some(held), _) => (held.predict(labels, &splits[index], index)?, None, &[][..]),
            (None, None) => {
                let cached =
                    CachedRecipe { recipe, cache: self.prepared_by_fold.as_deref(), index };
                let (fitted, predicted) =
                    fit_split(&cached, *features, labels, splits, index, context)?;
                (predicted, fitted.preparation().selected(), &[][..])
            }
            (None, Some((steps, prepared))) => {
                let (_, predicted) =
                    fit_split(&recipe.classifier, prepared, labels, splits, index, context)?;
                (predicted, steps.selected(), if index == 0 { steps.curve() } else { &[] })
            }
        };
        let area = Ranking::of(&predicted, &labels.select(splits[index].test()))?.roc_auc();
        progress.note(&format!("fold {} of {}: ROC AUC {area:.4}", index + 1, splits.len()));
        let mut outcome = Outcome::new(&predicted, selected);
        outcome.curve.extend(tried.iter().map(|subset| (subset.features, subset.score)));
        Ok(outcome)
    }
}
