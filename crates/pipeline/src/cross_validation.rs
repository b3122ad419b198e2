//! Cross-validating a recipe for sequences or for a table of features.

use std::sync::OnceLock;

use ribolearn_core::{
    Augmented, Context, Fit, Labels, Mismatch, Probabilities, Progress, Rows, Samples, Split,
};
use ribolearn_eval::{Predictions, fit_split, grouped_folds, stratified_folds};
use ribolearn_fold::Folder;
use ribolearn_structure::Structure;
use ribolearn_subgraph::Matcher;

use crate::{
    Dataset, Error, NO_CLASS, Outcome, Recipe, Trial,
    committee::{Examples, Trainee},
    fitted::FittedRecipe,
    prepare,
    trial::{once, shuffle},
};

type Structures = Augmented<Samples<Structure>>;

/// How sequences are cross-validated.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Folds {
    /// The number of folds.
    pub count: usize,
    /// The [group](crate::Grouping::groups) of every record, screened out or not. Each is held out
    /// whole; without any, folds are stratified.
    pub groups: Option<Labels>,
    /// Whether subgraphs are mined on all records, those scored included, as in the nRC paper.
    pub mine_on_all: bool,
    /// Whether the classes are shuffled first, so that there is nothing to find.
    pub shuffle_labels: bool,
}

impl Folds {
    /// Stratified folds in which nothing is fitted on a record that it scores.
    pub fn new(count: usize) -> Self {
        Self { count, groups: None, mine_on_all: false, shuffle_labels: false }
    }
}

/// A data set as a recipe's screen, variants and folding leave it. These learn nothing, so any
/// number of cross-validations may share one.
pub struct Folded {
    recipe: Recipe,
    seed: u64,
    all: Labels,
    /// The rows of `all` that pass the screen.
    rows: Vec<usize>,
    usable: Dataset,
    folder: Folder,
    structures: OnceLock<Structures>,
    examples: OnceLock<Examples>,
}

impl Folded {
    /// Screens the records. They are folded when a fit first needs them.
    pub fn new(recipe: &Recipe, data: &Dataset, context: Context) -> Result<Self, Error> {
        let (recipe, all) = (recipe.suited_to(data.batch())?, data.labels().clone());
        let (usable, rows) = prepare::screen(&recipe, data, context.progress)?;
        let (folder, structures, examples) = Default::default();
        Ok(Self { recipe, seed: context.seed, all, rows, usable, folder, structures, examples })
    }

    /// Whether `recipe` screens and varies records as the one that made this does.
    pub fn suits(&self, recipe: &Recipe) -> bool {
        let alike = match (&recipe.committee, &self.recipe.committee) {
            (Some(one), Some(other)) => one.prepares_like(other),
            (None, None) => recipe.variants == self.recipe.variants,
            _ => false,
        };
        alike && recipe.records == self.recipe.records
    }
}

/// A [`Trial`] with one fit for each fold.
pub struct CrossValidation<'a> {
    recipe: Recipe,
    data: &'a Folded,
    /// Of every record, and of those that pass the screen.
    truth: Labels,
    labels: Labels,
    splits: Vec<Split>,
    mined_on_all: Option<OnceLock<Matcher>>,
}

impl<'a> CrossValidation<'a> {
    /// Draws the folds. Fails unless `data` [suits](Folded::suits) the recipe.
    pub fn new(recipe: &Recipe, data: &'a Folded, folds: Folds) -> Result<Self, Error> {
        let recipe = recipe.suited_to(data.usable.batch())?;
        if !data.suits(&recipe) {
            return Err(Error::FoldedOtherwise);
        }
        let truth = shuffle(&data.all, folds.shuffle_labels.then_some(0), data.seed);
        let labels = truth.select(&data.rows).names().collect();
        let splits = if let Some(groups) = &folds.groups {
            Mismatch::require_count("groups", data.all.row_count(), groups.row_count())?;
            grouped_folds(&labels, &groups.select(&data.rows), folds.count, data.seed)?
        } else {
            stratified_folds(&labels, folds.count, data.seed)?
        };
        let mined_on_all = folds.mine_on_all.then(OnceLock::new);
        Ok(Self { recipe, data, truth, labels, splits, mined_on_all })
    }

    /// Every record's prediction, from the outcome of each fit in turn. A record that fails the
    /// screen is called [`NO_CLASS`].
    pub fn predictions(&self, outcomes: &[Outcome]) -> Result<Predictions, Error> {
        let predicted = Outcome::all_probabilities(outcomes, self)?;
        let tested = Vec::from_iter((0..self.fit_count()).map(|index| self.tested(index)));
        let parts = tested.iter().map(Vec::as_slice).zip(&predicted);
        Ok(Predictions::new(self.truth.clone(), parts, NO_CLASS)?)
    }

    /// The number of features of one fit, and what it makes of the records that it holds out.
    fn predict(&self, index: usize, context: Context) -> Result<(usize, Probabilities), Error> {
        let Self { recipe, data, labels, splits, .. } = self;
        if let Some(table) = data.usable.batch().features() {
            let (fitted, predicted) = fit_split(recipe, table, labels, splits, index, context)?;
            return Ok((fitted.features.len(), predicted));
        }
        if let Some(committee) = &recipe.committee {
            let prepare = || committee.prepare(&data.folder, &data.usable, context);
            let examples = once(&data.examples, prepare)?;
            let trainee = Trainee { committee, folder: &data.folder };
            let (trained, predicted) =
                fit_split(&trainee, examples, labels, splits, index, context)?;
            return Ok((trained.committee.descriptors().len(), predicted));
        }
        let fold = || prepare::fold(recipe, &data.folder, &data.usable, context);
        let structures = once(&data.structures, fold)?;
        let (fitted, predicted) = match &self.mined_on_all {
            None => fit_split(recipe, structures, labels, splits, index, context)?,
            Some(cell) => {
                let matcher = once(cell, || recipe.mine(&structures.original, labels, context))?;
                fit_split(&Mined(recipe, matcher), structures, labels, splits, index, context)?
            }
        };
        Ok((fitted.matcher.schema().len(), predicted))
    }

    /// The records that a fit scores.
    pub(crate) fn tested(&self, index: usize) -> Vec<usize> {
        self.splits[index].test().iter().map(|&row| self.data.rows[row]).collect()
    }
}

impl Trial for CrossValidation<'_> {
    fn fit_count(&self) -> usize {
        self.splits.len()
    }

    fn fit(&self, index: usize, progress: &dyn Progress) -> Result<Outcome, Error> {
        let Self { data, labels, splits, .. } = self;
        let (features, predicted) = self.predict(index, Context { seed: data.seed, progress })?;
        let truth = labels.select(splits[index].test());
        let rows = Vec::from_iter(0..truth.row_count());
        let calls = Predictions::new(truth, [(&rows[..], &predicted)], NO_CLASS)?.confusion();
        let (number, all, accuracy) = (index + 1, splits.len(), calls.metrics().accuracy);
        progress.note(&format!("fold {number} of {all}: accuracy {accuracy:.4}"));
        Ok(Outcome::new(&predicted, Some(features)))
    }
}

/// A recipe whose subgraphs are given.
struct Mined<'a>(&'a Recipe, &'a Matcher);

impl Fit<Structures> for Mined<'_> {
    type Fitted = FittedRecipe;
    type Error = Error;

    fn fit(
        &self,
        input: &Structures,
        labels: &Labels,
        context: Context,
    ) -> Result<FittedRecipe, Error> {
        self.0.fit_mined(self.1.clone(), input, labels, context)
    }
}
