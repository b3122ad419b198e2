//! Features that are present or not.

use fearless_simd::{Level, dispatch};
use ndarray::Array2;
use ribolearn_core::{FeatureMatrix, Labels, Storage};

use super::{
    Distribution, NaiveBayes, by_class,
    terms::{self, LANES, lanes},
};
use crate::{Error, input::is_flag, posterior::log_priors, values::Values};

/// How often each feature is present in each class.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Bernoulli {
    pub alpha: f64,
    /// By feature and then by class.
    pub counts: Vec<u32>,
}

impl Bernoulli {
    /// The features that are ever present, and their counts, unless the model is to be Gaussian.
    pub fn fit<S: Storage>(
        settings: &NaiveBayes,
        matrix: &FeatureMatrix<S>,
        labels: &Labels,
    ) -> Result<Option<(Vec<usize>, Self)>, Error> {
        if settings.distribution == Distribution::Gaussian {
            return Ok(None);
        }
        let classes = by_class::each(labels, |rows| count(settings.distribution, matrix, rows))?;
        let Some(classes) = Option::<Vec<_>>::from_iter(classes) else { return Ok(None) };
        let (features, counts) = by_class::by_feature(&classes, matrix.schema().len());
        Ok(Some((features, Self { alpha: settings.alpha, counts })))
    }

    /// The joint log likelihoods of each row. `places` has each column's place among the fitted
    /// features, or the one after them if it was empty.
    pub fn logs(&self, rows: &Values, places: &[usize], sizes: &[u32]) -> Array2<f64> {
        let classes = sizes.len();
        let (fitted, never) = (self.counts.len() / classes, vec![0; classes]);
        // A row starts with nothing present, and each entry adds its log odds.
        let (mut absent, mut odds) = (log_priors(sizes), Vec::new());
        for (place, counts) in self.counts.chunks(classes).chain([&never[..]]).enumerate() {
            let columns = if place < fitted { 1 } else { places.len() - fitted };
            for ((&count, &size), absent) in counts.iter().zip(sizes).zip(&mut absent) {
                let [with, without] =
                    [count, size - count].map(|rows| f64::from(rows) + self.alpha);
                *absent += columns as f64 * (without / (with + without)).ln();
                odds.push((with / without).ln());
            }
        }
        odds.extend([0.0; LANES]);
        rows.map_rows(&absent, |entries, _, logs| {
            dispatch!(Level::new(), simd => terms::add(simd, entries, places, logs, |value, at| {
                lanes(simd, &odds, at) * f64::from(value > 0.0)
            }));
        })
    }
}

/// Each feature that some of `rows` have, and how many do; or `None` if it is left to the values to
/// choose the distribution, and one is neither 0 nor 1.
fn count<S: Storage>(
    distribution: Distribution,
    matrix: &FeatureMatrix<S>,
    rows: &[usize],
) -> Result<Option<Vec<(usize, u32)>>, Error> {
    let mut counts = vec![0; matrix.schema().len()];
    let is_chosen = distribution == Distribution::Bernoulli;
    let accepted = move |value| is_chosen | is_flag(value);
    let add = |count: &mut u32, value| *count += u32::from(value > 0.0);
    let is_whole = by_class::accumulate(matrix, rows, &mut counts, accepted, add)?;
    Ok(is_whole.then(|| counts.into_iter().enumerate().filter(|&(_, count)| count > 0).collect()))
}
