//! The scaling and selection of each training fold, shared among classifiers.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, PoisonError},
};

use ribolearn_core::{Context, Fit, Labels, SparseMatrix};

use super::{
    GeneRecipe,
    fit::{FittedRecipe, Preparation, Prepared},
};
use crate::Error;

/// The most folds that are kept: three repeats of ten.
const CAPACITY: usize = 30;

/// The most recently prepared folds, each with the index of its fit.
#[derive(Default)]
pub(super) struct PreparationCache(Mutex<VecDeque<(usize, Arc<Prepared>)>>);

impl PreparationCache {
    /// No lock is held during `fit`: a rayon thread that waits inside it may start another fit.
    fn get_or_fit(
        &self,
        index: usize,
        fit: impl FnOnce() -> Result<Prepared, Error>,
    ) -> Result<Arc<Prepared>, Error> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let find = |entries: &VecDeque<(usize, Arc<Prepared>)>| {
            entries.iter().find(|entry| entry.0 == index).map(|entry| entry.1.clone())
        };
        if let Some(prepared) = find(&lock()) {
            return Ok(prepared);
        }
        let prepared = Arc::new(fit()?);
        let mut entries = lock();
        if find(&entries).is_none() {
            entries.truncate(CAPACITY - 1);
            entries.push_front((index, prepared.clone()));
        }
        Ok(prepared)
    }
}

/// `recipe` for the fit `index`, with the steps before its classifier taken from `cache`, if any.
pub(super) struct CachedRecipe<'a> {
    pub recipe: &'a GeneRecipe,
    pub cache: Option<&'a PreparationCache>,
    pub index: usize,
}

impl Fit<SparseMatrix> for CachedRecipe<'_> {
    type Fitted = FittedRecipe;
    type Error = Error;

    fn fit(
        &self,
        features: &SparseMatrix,
        labels: &Labels,
        context: Context,
    ) -> Result<FittedRecipe, Error> {
        let Some(cache) = self.cache else { return self.recipe.fit(features, labels, context) };
        let fit = || Preparation::fit(self.recipe, features, labels, context);
        let prepared = cache.get_or_fit(self.index, fit)?;
        FittedRecipe::fit_classifier(&self.recipe.classifier, &prepared, labels, context)
    }
}
