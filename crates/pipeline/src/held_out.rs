//! Scoring one model on test sets.

use std::sync::OnceLock;

use ribolearn_core::{Context, Mismatch, Progress, Rows};
use ribolearn_eval::Predictions;

use crate::{Dataset, Error, Model, NO_CLASS, Outcome, Recipe, Rejection, Trial, trial::once};

/// A [`Trial`] with one fit for each test set, all of which share one model.
pub struct HeldOut<'a> {
    recipe: Recipe,
    train: &'a Dataset,
    tests: &'a [Dataset],
    seed: u64,
    model: OnceLock<Model>,
}

impl<'a> HeldOut<'a> {
    /// The model is trained on `train` when a fit first needs it.
    pub fn new(recipe: &Recipe, train: &'a Dataset, tests: &'a [Dataset], seed: u64) -> Self {
        Self { recipe: recipe.clone(), train, tests, seed, model: OnceLock::new() }
    }

    /// The predictions for each test set, from the outcome of each fit in turn. A record that fails
    /// the screen is called [`NO_CLASS`].
    pub fn predictions(&self, outcomes: &[Outcome]) -> Result<Vec<Predictions>, Error> {
        Mismatch::require_count("fits", self.tests.len(), outcomes.len())?;
        let of_test = |(test, outcome)| predictions(&self.recipe, test, outcome);
        self.tests.iter().zip(outcomes).map(of_test).collect()
    }

    fn get_model(&self, progress: &dyn Progress) -> Result<&Model, Error> {
        let context = Context { seed: self.seed, progress };
        once(&self.model, || Model::train(&self.recipe, self.train, context))
    }
}

impl Trial for HeldOut<'_> {
    fn fit_count(&self) -> usize {
        self.tests.len()
    }

    fn prepare(&self, progress: &dyn Progress) -> Result<(), Error> {
        self.get_model(progress).map(drop)
    }

    fn fit(&self, index: usize, progress: &dyn Progress) -> Result<Outcome, Error> {
        score(self.get_model(progress)?, &self.tests[index], progress)
    }
}

/// What `model` makes of the records that pass its screen.
pub(crate) fn score(
    model: &Model,
    test: &Dataset,
    progress: &dyn Progress,
) -> Result<Outcome, Error> {
    let mut unknown = test
        .labels()
        .classes()
        .iter()
        .filter(|&class| class != NO_CLASS && !model.classes().contains(class));
    if let Some(first) = unknown.next() {
        progress.warn(&format!("classes that the model lacks, so that their records count as errors: {}, the first `{first}`", 1 + unknown.count()));
    }
    let (usable, _) = model.recipe().records.partition(test.batch());
    model.caution(test.batch()).into_iter().for_each(|caution| progress.warn(caution));
    let rejection = Rejection::in_scoring(test.labels().classes());
    let predicted = model.probabilities(&test.batch().select(&usable), rejection)?;
    Ok(Outcome::new(&predicted, Some(model.features().len())))
}

pub(crate) fn predictions(
    recipe: &Recipe,
    test: &Dataset,
    outcome: &Outcome,
) -> Result<Predictions, Error> {
    let (usable, _) = recipe.records.partition(test.batch());
    let parts = [(&usable[..], &outcome.probabilities()?)];
    Ok(Predictions::new(test.labels().clone(), parts, NO_CLASS)?)
}
