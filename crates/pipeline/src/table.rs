//! Fitting a classifier on features that the user gives.

mod stored;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use ribolearn_core::{
    Context, Fit, Labels, Names, Predict, Probabilities, SparseMatrix, Storage, Transform,
};
use ribolearn_expr::SampleTable;
use ribolearn_select::{Scaler, Scaling};
use serde::{Deserialize, Serialize};
use sprs::{CsMat, CsVec, CsVecView};

use crate::{Error, FittedClassifier, Precision, Recipe};

/// What is done to a table's columns before a classifier sees them. A missing value always becomes
/// the mean of its column's training values.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Table {
    /// Whether each column gets unit variance. A table of only 0 and 1 is never scaled.
    pub scale: bool,
}

impl Default for Table {
    fn default() -> Self {
        Self { scale: true }
    }
}

/// Everything that a recipe learns from the training rows of a table.
pub struct FittedTable {
    pub(crate) features: Names,
    means: Vec<f32>,
    scaler: Option<Scaler>,
    pub(crate) classifier: FittedClassifier,
}

impl Fit<SparseMatrix> for Recipe {
    type Fitted = FittedTable;
    type Error = Error;

    fn fit(
        &self,
        table: &SparseMatrix,
        labels: &Labels,
        context: Context,
    ) -> Result<FittedTable, Error> {
        let (features, means) = (table.schema().clone(), means(&table.values().to_sparse()));
        let mut inputs = arranged(table, &features, |column| means[column])?;
        let is_flags =
            table.values().data().iter().all(|&it| it == 0.0 || it == 1.0 || it.is_nan());
        let mut scaler = None;
        if self.table.as_ref().is_none_or(|table| table.scale) && !is_flags {
            // Rounding here rather than on saving means that evaluation scores what is shipped.
            let rounded =
                Scaling::UnitVariance.fit(&inputs, labels, context)?.shifts_and_divisors();
            let rounded = Scaler::from_parts(features.clone(), rounded).expect("it was fitted");
            inputs = scaler.insert(rounded).transform(&inputs)?;
        }
        let mut classifier = self.method().fit(&inputs, labels, context)?;
        if self.precision == Precision::F16 {
            classifier = classifier.in_half_precision(&features)?;
        }
        Ok(FittedTable { features, means, scaler, classifier })
    }
}

impl Predict<SparseMatrix> for FittedTable {
    type Error = Error;

    fn predict(&self, table: &SparseMatrix) -> Result<Probabilities, Error> {
        let inputs = arranged(table, &self.features, |column| self.means[column])?;
        match &self.scaler {
            Some(scaler) => self.classifier.predict(&scaler.transform(&inputs)?),
            None => self.classifier.predict(&inputs),
        }
    }
}

/// The first column whose values are the classes under other names.
pub(crate) fn copy_of_labels<'a>(table: &'a SparseMatrix, labels: &Labels) -> Option<&'a str> {
    let classes = labels.rows_by_class();
    let is_copy = |column: CsVecView<f32>| {
        let value = |&row: &usize| column.get(row).map_or(0, |value| value.to_bits());
        let mut seen = HashSet::new();
        classes.iter().all(|rows| {
            rows.first()
                .map(value)
                .is_none_or(|own| seen.insert(own) && rows.iter().all(|row| value(row) == own))
        })
    };
    Some(&table.schema()[table.values().to_csc().outer_iterator().position(is_copy)?])
}

/// The mean of each column's values, or 0 if all are missing.
fn means(values: &CsMat<f32>) -> Vec<f32> {
    let mut sums = vec![(0.0, values.rows()); values.cols()];
    for (&column, &value) in values.indices().iter().zip(values.data()) {
        let (sum, count) = sums[column];
        sums[column] =
            if value.is_nan() { (sum, count - 1) } else { (sum + f64::from(value), count) };
    }
    sums.into_iter().map(|(sum, count)| (sum / count.max(1) as f64) as f32).collect()
}

/// The columns of `table` that `features` name, in that order, with `fill` for each missing value.
/// Letter case counts only where it tells columns apart.
pub(crate) fn arranged(
    table: &SparseMatrix,
    features: &Names,
    fill: impl Fn(usize) -> f32,
) -> Result<SparseMatrix, Error> {
    let mut columns = HashMap::<_, _>::from_iter(table.schema().iter().zip(0_usize..));
    let exact = Vec::from_iter(features.iter().map(|name| columns.remove(name)));
    let others = columns.into_iter().map(|(name, column)| (name.to_lowercase(), column));
    let mut in_any_case = BTreeMap::from_iter(BTreeSet::from_iter(others));
    let omits_zeros = table.schema().first().is_some_and(|name| SampleTable::is_unnamed(name));
    let (mut places, mut missing) = (vec![None; table.schema().len()], Vec::new());
    for (place, name) in features.iter().enumerate() {
        match exact[place].or_else(|| in_any_case.remove(&name.to_lowercase())) {
            Some(column) => places[column] = Some(place),
            None if omits_zeros && SampleTable::is_unnamed(name) => {}
            None => missing.push(name),
        }
    }
    if let Some(&first) = missing.first() {
        return Err(Error::MissingColumns { count: missing.len(), first: first.clone() });
    }
    let mut values = CsMat::empty(sprs::CSR, features.len());
    for row in table.values().to_sparse().outer_iterator() {
        let placed = row.iter().filter_map(|(column, &value)| {
            places[column].map(|place| (place, if value.is_nan() { fill(place) } else { value }))
        });
        let (places, data) = placed.filter(|&(_, value)| value != 0.0).unzip();
        let row = CsVec::new_from_unsorted(features.len(), places, data).expect("places differ");
        values = values.append_outer_csvec(row.view());
    }
    Ok(SparseMatrix::new(table.ids().clone(), features.clone(), values)?)
}
