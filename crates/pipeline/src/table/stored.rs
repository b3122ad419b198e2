//! What was fitted on a table, as the tensors of a model file.

use ndarray::arr1;
use ribolearn_core::{Names, Tensors};
use ribolearn_select::Scaler;

use super::FittedTable;
use crate::{
    Classifier, FileError, FittedClassifier,
    model::{damaged, unloadable},
};

const MEANS: &str = "table.means";
/// Both are absent if the columns are not scaled.
const SCALE: [&str; 2] = ["table.shifts", "table.divisors"];

impl FittedTable {
    pub(crate) fn tensors(&self) -> Tensors {
        let scale =
            self.scaler.iter().flat_map(|it| SCALE.into_iter().zip(it.shifts_and_divisors()));
        let own = scale.chain([(MEANS, self.means.clone())]);
        let own = own.map(|(name, values)| (name.to_owned(), arr1(&values).into_dyn()));
        own.chain(self.classifier.tensors()).collect()
    }

    pub(crate) fn from_stored(
        how: &Classifier,
        features: Names,
        classes: &Names,
        mut tensors: Tensors,
    ) -> Result<Self, FileError> {
        let unfit = || damaged("its means or scale do not match its features");
        let mut take = |name| tensors.remove(name).map(Vec::from_iter);
        let means = take(MEANS).filter(|means| means.len() == features.len()).ok_or_else(unfit)?;
        let scaler = match SCALE.map(take) {
            [None, None] => None,
            parts => {
                let parts = parts.map(Option::unwrap_or_default);
                Some(Scaler::from_parts(features.clone(), parts).ok_or_else(unfit)?)
            }
        };
        let classifier =
            FittedClassifier::from_tensors(how, &features, classes, tensors).map_err(unloadable)?;
        Ok(Self { features, means, scaler, classifier })
    }
}
