//! The fitted part of a recipe: from structures to class probabilities.

use ribolearn_core::{
    Augmented, BitMatrix, Context, Fit, Labels, Predict, Probabilities, Rows, Samples, Transform,
};
use ribolearn_structure::Structure;
use ribolearn_subgraph::Matcher;

use crate::{Error, FittedClassifier, Precision, Recipe, verdict::Verdict};

/// Everything that a recipe learns from its training rows.
pub struct FittedRecipe {
    pub(crate) matcher: Matcher,
    pub(crate) classifier: FittedClassifier,
    /// A record with fewer of the subgraphs is unlike anything trained on.
    pub(crate) min_features: usize,
}

impl Fit<Augmented<Samples<Structure>>> for Recipe {
    type Fitted = FittedRecipe;
    type Error = Error;

    fn fit(
        &self,
        structures: &Augmented<Samples<Structure>>,
        labels: &Labels,
        context: Context,
    ) -> Result<FittedRecipe, Error> {
        let matcher = self.mine(&structures.original, labels, context)?;
        self.fit_mined(matcher, structures, labels, context)
    }
}

impl Recipe {
    /// The first half of fitting: the subgraphs that become features.
    pub(crate) fn mine(
        &self,
        structures: &Samples<Structure>,
        labels: &Labels,
        context: Context,
    ) -> Result<Matcher, Error> {
        let matcher = self.subgraphs.fit(structures, labels, context)?;
        context.progress.note(&format!("{} subgraphs", matcher.schema().len()));
        Ok(matcher)
    }

    /// The second half: the classifier, on the subgraphs of `matcher`.
    pub(crate) fn fit_mined(
        &self,
        matcher: Matcher,
        structures: &Augmented<Samples<Structure>>,
        labels: &Labels,
        context: Context,
    ) -> Result<FittedRecipe, Error> {
        let features = structures.try_map(|structures| matcher.transform(structures))?;
        let mut classifier = self.method().fit(&features, labels, context)?;
        if self.precision == Precision::F16 {
            // Rounding here rather than on saving means that evaluation scores what is shipped.
            classifier = classifier.in_half_precision(matcher.schema())?;
        }
        // A percentile, so that a stray repeat among the training records does not lower the bar.
        let mut counts = Vec::from_iter(feature_counts(&features.original));
        let percentile = counts.len() / 100;
        let min_features = *counts.select_nth_unstable(percentile).1 / 2;
        Ok(FittedRecipe { matcher, classifier, min_features })
    }
}

impl Predict<Augmented<Samples<Structure>>> for FittedRecipe {
    type Error = Error;

    fn predict(&self, structures: &Augmented<Samples<Structure>>) -> Result<Probabilities, Error> {
        self.probabilities(&structures.original)
    }
}

impl FittedRecipe {
    pub(crate) fn probabilities(
        &self,
        structures: &Samples<Structure>,
    ) -> Result<Probabilities, Error> {
        self.classifier.predict(&self.matcher.transform(structures)?)
    }

    /// A record is rejected if it has too few subgraphs, or if `none` is its most probable class.
    pub(crate) fn judge(&self, structures: &Samples<Structure>) -> Result<Vec<Verdict>, Error> {
        let features = self.matcher.transform(structures)?;
        let probabilities = self.classifier.predict(&features)?;
        let mut verdicts = Verdict::of_classifier(&probabilities);
        let each = verdicts.iter_mut().zip(feature_counts(&features));
        for (verdict, _) in each.filter(|&(_, present)| present < self.min_features) {
            verdict.limit = f32::NEG_INFINITY;
        }
        Ok(verdicts)
    }
}

/// How many features each row has.
fn feature_counts(features: &BitMatrix) -> impl Iterator<Item = usize> {
    let count =
        |row| features.values().row(row).iter().map(|word| word.count_ones() as usize).sum();
    (0..features.row_count()).map(count)
}
