//! What each subset of a sweep is worth on genes that its ranking has not seen.

use ribolearn_core::{
    Context, Fit, FitPrefixes, Labels, Progress, Rows, SparseMatrix, Split, Transform,
};
use ribolearn_eval::{Ranking, RepeatedFolds};
use ribolearn_select::{Columns, Scaling, chi_squared};

use super::{GeneData, GeneRecipe, SweepSettings};
use crate::{Error, Outcome, Trial, trial::shuffle};

/// A [`Trial`] with one fit for each fold of a recipe's sweep. Unlike the sweep itself, it scales
/// and ranks the features on the fold's training genes alone.
pub struct LeakFreeSweep<'a> {
    scaling: Scaling,
    settings: SweepSettings,
    features: &'a SparseMatrix,
    labels: Labels,
    splits: Vec<Split>,
    seed: u64,
}

impl<'a> LeakFreeSweep<'a> {
    /// None if the recipe has no sweep, or one of other features than those of `data`.
    pub fn new(
        recipe: &GeneRecipe,
        data: &'a GeneData,
        shuffle_labels: bool,
        seed: u64,
    ) -> Result<Option<Self>, Error> {
        recipe.validate()?;
        let first = recipe.autoencoder.is_none() && recipe.importance.is_none();
        let Some(settings) = recipe.selection.clone().filter(|_| first) else { return Ok(None) };
        let (features, labels) =
            (&data.features, shuffle(&data.labels, shuffle_labels.then_some(0), seed));
        let splits =
            RepeatedFolds { folds: settings.folds, repeats: 1 }.splits(&labels, seed)?.concat();
        Ok(Some(Self { scaling: recipe.column_scaling, settings, features, labels, splits, seed }))
    }

    /// The size and mean ROC AUC of each subset, from the outcome of each fit.
    pub fn curve(outcomes: &[Outcome]) -> Vec<(usize, f64)> {
        let mut mean = outcomes.first().map_or(Vec::new(), |first| first.curve.clone());
        for (at, (_, area)) in mean.iter_mut().enumerate() {
            let areas = outcomes.iter().filter_map(|one| one.curve.get(at)).map(|subset| subset.1);
            *area = areas.sum::<f64>() / outcomes.len() as f64;
        }
        mean
    }
}

impl Trial for LeakFreeSweep<'_> {
    fn fit_count(&self) -> usize {
        self.splits.len()
    }

    fn fit(&self, index: usize, progress: &dyn Progress) -> Result<Outcome, Error> {
        let (split, context) = (&self.splits[index], Context { seed: self.seed, progress });
        let [train, test] = [split.train(), split.test()].map(|rows| self.features.select(rows));
        let [labels, truth] = [split.train(), split.test()].map(|rows| self.labels.select(rows));

        let scaler = self.scaling.fit(&train, &labels, context)?;
        let (train, test) = (scaler.transform(&train)?, scaler.transform(&test)?);
        let statistics = chi_squared(&train, &labels)?;
        let widths = self.settings.sweep().widths(statistics.len());
        let ranked = Columns::highest(train.schema(), &statistics, widths[widths.len() - 1])?;
        let (train, test) = (ranked.transform(&train)?, ranked.transform(&test)?);

        let predicted =
            self.settings.scorer.predict_prefixes(&train, &labels, &test, &widths, context)?;
        let subset = |(&width, predicted)| Ok((width, Ranking::of(predicted, &truth)?.roc_auc()));
        widths.iter().zip(&predicted).map(subset).collect::<Result<_, _>>().map(Outcome::of_curve)
    }
}
