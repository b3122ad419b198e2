//! The fitted part of a recipe: from joined features to probabilities.

use std::{borrow::Cow, sync::Arc};

use ribolearn_core::{Context, Fit, Labels, Predict, Probabilities, SparseMatrix, Transform};
use ribolearn_nn::FittedAutoencoder;
use ribolearn_select::{Columns, Scaler, Subset};

use super::{Features, GeneRecipe};
use crate::{Classifier, Error, classifier::FittedClassifier, featuriser::sparse};

/// Everything that a recipe learns from its training rows.
pub struct FittedRecipe {
    preparation: Arc<Preparation>,
    classifier: FittedClassifier,
}

/// The steps before the classifier.
pub struct Preparation {
    /// Each with the columns that it reads and replaces.
    steps: Vec<(Features, Step)>,
    selected: Option<usize>,
    curve: Vec<Subset>,
}

/// The steps before the classifier, and their training rows as they transform them.
pub(super) type Prepared = (Arc<Preparation>, SparseMatrix);

enum Step {
    Scale(Scaler),
    Encode(FittedAutoencoder),
    Keep(Columns),
}

impl Step {
    fn apply(&self, among: Features, matrix: &SparseMatrix) -> Result<SparseMatrix, Error> {
        let part = &*among.of(matrix)?;
        let new = match self {
            Self::Scale(scaler) => scaler.transform(part)?,
            Self::Encode(encoder) => sparse(&encoder.transform(part)?)?,
            Self::Keep(columns) => columns.transform(part)?,
        };
        Ok(among.replace(matrix, new)?)
    }
}

impl Preparation {
    /// Also returns `features`, prepared.
    pub(super) fn fit(
        recipe: &GeneRecipe,
        features: &SparseMatrix,
        labels: &Labels,
        context: Context,
    ) -> Result<Prepared, Error> {
        let (mut steps, mut curve, mut matrix) = (Vec::new(), Vec::new(), Cow::Borrowed(features));
        let mut add =
            |among: Features, fit: &mut dyn FnMut(&SparseMatrix) -> Result<Step, Error>| {
                let part = among.of(&matrix)?;
                // A recipe for tables and transcripts also runs on either.
                if among == Features::All || !part.schema().is_empty() {
                    let step = fit(&part)?;
                    matrix = Cow::Owned(step.apply(among, &matrix)?);
                    steps.push((among, step));
                }
                Ok::<_, Error>(())
            };

        let scale =
            &mut |part: &_| Ok(Step::Scale(recipe.column_scaling.fit(part, labels, context)?));
        add(Features::All, scale)?;
        if let Some(how) = &recipe.autoencoder {
            add(Features::Tables, &mut |part| Ok(Step::Encode(how.fit(part, labels, context)?)))?;
            add(Features::Tables, scale)?;
        }
        if let Some(how) = &recipe.importance {
            add(how.among, &mut |part| how.select(part, labels, context).map(Step::Keep))?;
        }
        if let Some(how) = &recipe.selection {
            add(Features::All, &mut |part| {
                let selection = how.sweep().fit(part, labels, context)?;
                curve = selection.curve;
                Ok(Step::Keep(selection.columns))
            })?;
        }
        if let Some(how) = &recipe.wrapper {
            let classifier = &recipe.classifier;
            add(Features::All, &mut |part| {
                how.select(classifier, part, labels, context).map(Step::Keep)
            })?;
        }

        let (kept, all) = (matrix.schema().len(), features.schema().len());
        let selected = steps.iter().any(|(_, step)| matches!(step, Step::Keep(_))).then_some(kept);
        if selected.is_some() {
            context.progress.note(&format!("selected {kept} of {all} features"));
        }
        Ok((Arc::new(Self { steps, selected, curve }), matrix.into_owned()))
    }

    /// The number of features that are kept, if any step selects them by label.
    pub fn selected(&self) -> Option<usize> {
        self.selected
    }

    /// The subsets that the χ² sweep tried, if there was one.
    pub fn curve(&self) -> &[Subset] {
        &self.curve
    }
}

impl FittedRecipe {
    /// Fits `classifier` on rows that are prepared already.
    pub(super) fn fit_classifier(
        classifier: &Classifier,
        (preparation, features): &Prepared,
        labels: &Labels,
        context: Context,
    ) -> Result<Self, Error> {
        let classifier = classifier.fit(features, labels, context)?;
        Ok(Self { preparation: preparation.clone(), classifier })
    }

    /// The steps before the classifier.
    pub fn preparation(&self) -> &Preparation {
        &self.preparation
    }
}

impl Fit<SparseMatrix> for GeneRecipe {
    type Fitted = FittedRecipe;
    type Error = Error;

    fn fit(
        &self,
        features: &SparseMatrix,
        labels: &Labels,
        context: Context,
    ) -> Result<FittedRecipe, Error> {
        let prepared = Preparation::fit(self, features, labels, context)?;
        FittedRecipe::fit_classifier(&self.classifier, &prepared, labels, context)
    }
}

impl Predict<SparseMatrix> for FittedRecipe {
    type Error = Error;

    fn predict(&self, features: &SparseMatrix) -> Result<Probabilities, Error> {
        let mut matrix = Cow::Borrowed(features);
        for (among, step) in &self.preparation.steps {
            matrix = Cow::Owned(step.apply(*among, &matrix)?);
        }
        self.classifier.predict(&*matrix)
    }
}
