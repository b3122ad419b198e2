//! How well a recipe or a model does on records that it was not fitted on.

use ribolearn_core::{Context, Labels, Progress, Rows};
use ribolearn_eval::{Confusion, Metrics, Predictions};
use serde::Serialize;

use crate::{
    CrossValidation, Dataset, Error, Folded, Grouping, Model, Recipe, Trial, grouping::Scorable,
    held_out,
};

/// The outcome of an evaluation.
///
/// Each record gets its most probable class. That may be `none` only if some are labelled so, or if
/// the model's classifier has such a class. One that fails the recipe's screen is called
/// [`NO_CLASS`](crate::NO_CLASS), which is an error unless that is its class.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Assessment {
    /// Which records were scored by what.
    pub protocol: Protocol,
    /// Every scored record, once.
    pub confusion: Confusion,
    /// The probabilities behind those calls.
    pub predictions: Predictions,
    /// The group of each of those records, if groups were held out.
    pub groups: Option<Labels>,
}

/// How records were kept from the models that scored them.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Protocol {
    /// Folds, with everything that is fitted refitted in each.
    #[non_exhaustive]
    CrossValidation {
        /// The [name](Grouping::name) of what was held out together.
        grouping: &'static str,
        /// The number of groups in the folds; with no grouping, of records.
        groups: usize,
        /// The classes that were neither trained on nor scored, for being a single group.
        left_out: Vec<String>,
        /// The figures of each fold, over the records that pass the screen.
        folds: Vec<Metrics>,
    },
    /// One model, scored on a second data set.
    #[non_exhaustive]
    HeldOut {
        /// How many of the test sequences are also training sequences.
        copies_of_training: usize,
        /// How many others are nearly identical to one.
        near_copies_of_training: usize,
        /// How many are neither.
        novel_records: usize,
        /// The accuracy on those, if there are any.
        novel_accuracy: Option<f64>,
    },
    /// A given model, whose training records are not known.
    GivenModel,
}

impl Assessment {
    /// Cross-validates `recipe`, holding out each group whole.
    ///
    /// A class of a single group is left out, and there are at most as many folds as groups; a
    /// warning tells of either. Structures are computed once, since folding learns nothing here.
    pub fn cross_validate(
        recipe: &Recipe,
        data: &Dataset,
        folds: usize,
        grouping: &Grouping,
        context: Context,
    ) -> Result<Self, Error> {
        let recipe = &recipe.suited_to(data.batch())?;
        let Scorable { data, folds, groups, left_out } =
            Scorable::new(recipe, data, folds, grouping, context.progress)?;
        let folded = Folded::new(recipe, &data, context)?;
        let trial = CrossValidation::new(recipe, &folded, folds.clone())?;
        let predictions = trial.predictions(&trial.run(context.progress)?)?;
        let of_fold = |index| predictions.select(&trial.tested(index)).confusion().metrics();
        let protocol = Protocol::CrossValidation {
            grouping: folds.groups.as_ref().map_or(Grouping::None.name(), |_| grouping.name()),
            groups,
            left_out,
            folds: (0..folds.count).map(of_fold).collect(),
        };
        Ok(Self { protocol, confusion: predictions.confusion(), predictions, groups: folds.groups })
    }

    /// Trains `recipe` on `train` and scores it on `test`.
    pub fn held_out(
        recipe: &Recipe,
        train: &Dataset,
        test: &Dataset,
        context: Context,
    ) -> Result<Self, Error> {
        let (absent, novel) = (test.rows_absent_from(train).len(), test.rows_unlike(train)?);
        let scored =
            Self::of_model(&Model::train(recipe, train, context)?, test, context.progress)?;
        let accuracy = || scored.predictions.select(&novel).confusion().metrics().accuracy;
        let protocol = Protocol::HeldOut {
            copies_of_training: test.row_count() - absent,
            near_copies_of_training: absent - novel.len(),
            novel_records: novel.len(),
            novel_accuracy: (!novel.is_empty()).then(accuracy),
        };
        Ok(Self { protocol, ..scored })
    }

    /// Scores a trained model.
    pub fn of_model(model: &Model, test: &Dataset, progress: &dyn Progress) -> Result<Self, Error> {
        let outcome = held_out::score(model, test, progress)?;
        let predictions = held_out::predictions(model.recipe(), test, &outcome)?;
        let confusion = predictions.confusion();
        Ok(Self { protocol: Protocol::GivenModel, confusion, predictions, groups: None })
    }
}
