//! Features that are normal within each class.

use fearless_simd::{Level, dispatch};
use ndarray::Array2;
use ribolearn_core::{FeatureMatrix, Labels, Storage};

use super::{
    by_class::{self, accumulate},
    terms::{self, LANES, lanes},
};
use crate::{Error, posterior::log_priors, values::Values};

/// The squared distance of zero from a mean, in variances, past which a square is not multiplied
/// out, since its terms would cancel. Nearly all rows of the class then have an entry.
const FAR: f64 = 1e3;

/// A mean and a variance.
type Moments = (f64, f64);

/// The mean and the smoothed variance of each feature in each class, by feature and then by class.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Gaussian {
    pub means: Vec<f64>,
    pub variances: Vec<f64>,
}

impl Gaussian {
    /// The features that are not all zero, and their moments.
    pub fn fit<S: Storage>(
        matrix: &FeatureMatrix<S>,
        labels: &Labels,
        smoothing: f64,
    ) -> Result<(Vec<usize>, Self), Error> {
        let classes = by_class::each(labels, |rows| moments(matrix, rows))?;
        let (features, moments) = by_class::by_feature(&classes, matrix.schema().len());
        let (sizes, rows) = (labels.class_sizes(), labels.codes().len() as f64);
        let overall_variance = |moments: &[Moments]| {
            // Measured from a class that has rows, equal means are exactly no variance.
            let classes = || moments.iter().zip(&sizes).filter(|class| *class.1 > 0);
            let origin = classes().next().map_or(0.0, |class| class.0.0);
            let over_rows = |term: &dyn Fn(f64, f64) -> f64| {
                let terms = classes()
                    .map(|(&(mean, variance), &size)| term(mean - origin, variance) * size as f64);
                terms.sum::<f64>() / rows
            };
            let centre = over_rows(&|mean, _| mean);
            over_rows(&|mean, variance| variance + (mean - centre).powi(2))
        };
        let largest = moments.chunks(sizes.len()).map(overall_variance).fold(0.0, f64::max);
        // If nothing varies, any variance gives the priors.
        let added = if largest > 0.0 { smoothing * largest } else { 1.0 };
        let (means, variances) =
            moments.iter().map(|&(mean, variance)| (mean, variance + added)).unzip();
        Ok((features, Self { means, variances }))
    }

    /// The joint log likelihoods of each row, up to a constant. `places` has each column's place
    /// among the fitted `features`, or the one after them if it was empty and favours no class.
    pub fn logs(
        &self,
        rows: &Values,
        features: &[usize],
        places: &[usize],
        sizes: &[u32],
    ) -> Array2<f64> {
        let classes = sizes.len();
        // A row starts at zero, and each entry adds a linear and a quadratic term.
        let (mut at_zero, mut far) = (log_priors(sizes), Vec::new());
        let [mut slopes, mut curvatures] =
            [(); 2].map(|()| vec![0.0; self.means.len() + classes + LANES]);
        for (index, (&mean, &variance)) in self.means.iter().zip(&self.variances).enumerate() {
            let (class, curvature) = (index % classes, -0.5 / variance);
            at_zero[class] -= 0.5 * variance.ln();
            if mean * mean > FAR * variance {
                far.push((features[index / classes], class, mean, curvature));
            } else {
                at_zero[class] += curvature * mean * mean;
                (slopes[index], curvatures[index]) = (mean / variance, curvature);
            }
        }
        rows.map_rows(&at_zero, |entries, row, logs| {
            dispatch!(Level::new(), simd => terms::add(simd, entries, places, logs, |value, at| {
                (lanes(simd, &slopes, at) + lanes(simd, &curvatures, at) * value) * value
            }));
            for &(feature, class, mean, curvature) in &far {
                logs[class] += curvature * (f64::from(row[feature]) - mean).powi(2);
            }
        })
    }
}

/// Each feature that is not zero in all of `rows`, with its mean and variance there.
fn moments<S: Storage>(
    matrix: &FeatureMatrix<S>,
    rows: &[usize],
) -> Result<Vec<(usize, Moments)>, Error> {
    let (size, mut sums) = (rows.len() as f64, vec![[0.0; 2]; matrix.schema().len()]);
    accumulate(
        matrix,
        rows,
        &mut sums,
        |_| true,
        |[sum, filled], value| {
            *sum += f64::from(value);
            *filled += f64::from(value != 0.0);
        },
    )?;
    let used = Vec::from_iter((0..sums.len()).filter(|&feature| sums[feature][1] > 0.0));
    for &feature in &used {
        let [sum, filled] = sums[feature];
        let mean = sum / size;
        sums[feature] = [mean, (size - filled) * mean * mean];
    }
    accumulate(
        matrix,
        rows,
        &mut sums,
        |_| true,
        |[mean, squares], value| {
            *squares += if value == 0.0 { 0.0 } else { (f64::from(value) - *mean).powi(2) };
        },
    )?;
    Ok(used.into_iter().map(|at| (at, (sums[at][0], sums[at][1] / size))).collect())
}
