//! The cross-validation loop.

use rand::RngExt;
use ribolearn_core::{Context, Fit, Labels, Mismatch, Predict, Probabilities, Rows, Split, seeded};
use serde::Serialize;

use crate::{Confusion, Metrics, predictions::most_probable};

/// How an estimator did on rows that it was not fitted on.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Evaluation {
    /// The predictions of all splits, pooled.
    pub confusion: Confusion,
    /// The figures of each split.
    pub folds: Vec<Metrics>,
}

/// For each split, fits `estimator` on the training rows alone and scores it on the test rows.
///
/// A held-out test set is a single split. Each fit has its own seed, derived from the context's. A
/// row counts as predicted to be of its most probable class.
pub fn evaluate_splits<I: Rows, F: Fit<I>>(
    estimator: &F,
    input: &I,
    labels: &Labels,
    splits: &[Split],
    context: Context,
) -> Result<Evaluation, F::Error>
where
    F::Fitted: Predict<I, Error = F::Error>,
    F::Error: From<Mismatch>,
{
    let mut evaluation = Evaluation::default();
    for (number, fold) in (1..).zip(cut(input, labels, splits, context)?) {
        let (_, probabilities) = fold.fit_and_predict(estimator)?;
        let calls = most_probable(&probabilities, fold.truth.row_count())?;
        let confusion = Confusion::from_pairs(fold.truth.names().zip(calls));

        let metrics = confusion.metrics();
        let note = format!("fold {number} of {}: accuracy {:.4}", splits.len(), metrics.accuracy);
        context.progress.note(&note);
        evaluation.confusion.merge(&confusion);
        evaluation.folds.push(metrics);
    }
    Ok(evaluation)
}

/// The fit that [`evaluate_splits`] makes for `splits[index]`, with its predictions for the test
/// rows. No fit depends on another, so they can run in any order, or in different processes.
///
/// # Panics
///
/// If there is no such split.
pub fn fit_split<I: Rows, F: Fit<I>>(
    estimator: &F,
    input: &I,
    labels: &Labels,
    splits: &[Split],
    index: usize,
    context: Context,
) -> Result<(F::Fitted, Probabilities), F::Error>
where
    F::Fitted: Predict<I, Error = F::Error>,
    F::Error: From<Mismatch>,
{
    let (split, context) = seeded_splits(input, labels, splits, context)?.swap_remove(index);
    Fold::new(input, labels, split, context).fit_and_predict(estimator)
}

/// One split's rows, copied apart so that a fit cannot reach those that score it.
pub(crate) struct Fold<'a, I> {
    pub train: I,
    pub labels: Labels,
    pub test: I,
    pub truth: Labels,
    pub context: Context<'a>,
}

/// The folds of `splits`, each copied only when it is reached.
pub(crate) fn cut<'a, I: Rows>(
    input: &I,
    labels: &Labels,
    splits: &[Split],
    context: Context<'a>,
) -> Result<impl Iterator<Item = Fold<'a, I>>, Mismatch> {
    let splits = seeded_splits(input, labels, splits, context)?.into_iter();
    Ok(splits.map(|(split, context)| Fold::new(input, labels, split, context)))
}

/// Each split with a seed of its own, once all are known to fit the rows.
pub(crate) fn seeded_splits<'a, 's>(
    input: &impl Rows,
    labels: &Labels,
    splits: &'s [Split],
    context: Context<'a>,
) -> Result<Vec<(&'s Split, Context<'a>)>, Mismatch> {
    Mismatch::require_count("labels", input.row_count(), labels.row_count())?;
    for split in splits {
        let rows = split.train().len() + split.test().len();
        Mismatch::require_count("rows in a split", input.row_count(), rows)?;
    }
    let mut seeds = seeded(context.seed);
    Ok(splits.iter().map(|split| (split, Context { seed: seeds.random(), ..context })).collect())
}

impl<'a, I: Rows> Fold<'a, I> {
    pub fn new(input: &I, labels: &Labels, split: &Split, context: Context<'a>) -> Self {
        Self {
            train: input.select(split.train()),
            labels: labels.select(split.train()),
            test: input.select(split.test()),
            truth: labels.select(split.test()),
            context,
        }
    }

    pub fn fit_and_predict<F: Fit<I>>(
        &self,
        estimator: &F,
    ) -> Result<(F::Fitted, Probabilities), F::Error>
    where
        F::Fitted: Predict<I, Error = F::Error>,
    {
        let fitted = estimator.fit(&self.train, &self.labels, self.context)?;
        let probabilities = fitted.predict(&self.test)?;
        Ok((fitted, probabilities))
    }
}
