//! Naive Bayes.

mod bernoulli;
mod by_class;
mod fitted;
mod gaussian;
mod terms;

use ribolearn_core::{Context, FeatureMatrix, Fit, Labels, Storage};
use serde::{Deserialize, Serialize};

pub use self::fitted::FittedNaiveBayes;
use self::{bernoulli::Bernoulli, fitted::Likelihood, gaussian::Gaussian};
use crate::{Error, input};

/// Naive Bayes, as scikit-learn's `BernoulliNB` and `GaussianNB`, in time proportional to the
/// values that are not zero. Probabilities under 1e-13 are [kept apart](crate#long-odds).
///
/// ```
/// use ndarray::array;
/// use ribolearn_classic::NaiveBayes;
/// use ribolearn_core::{Context, DenseMatrix, Fit, Labels, Names, Predict};
///
/// let ids = Names::from_iter(["a", "b", "c", "d"]);
/// let rnas = DenseMatrix::new(ids, Names::from_iter(["hairpin"]), array![[0.], [0.], [1.], [1.]])?;
/// let labels = Labels::from_iter(["IRES", "IRES", "miRNA", "miRNA"]);
///
/// let model = NaiveBayes::default().fit(&rnas, &labels, Context::silent(0))?;
/// assert_eq!(model.predict(&rnas)?.values()[[3, 1]], 0.75);
/// # Ok::<(), ribolearn_classic::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NaiveBayes {
    /// How a feature varies within a class.
    pub distribution: Distribution,
    /// What is added to each Bernoulli count; from 1e-30 to 1e9.
    pub alpha: f64,
    /// The share of the largest variance of any feature that is added to each Gaussian variance;
    /// from 1e-30 to 1e9.
    pub variance_smoothing: f64,
}

/// How a feature varies within a class, in [`NaiveBayes`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Distribution {
    /// Bernoulli if every training value is 0 or 1, else Gaussian.
    #[default]
    Auto,
    /// It is present, which is to say above zero, or not.
    Bernoulli,
    /// It is normal.
    Gaussian,
}

impl Default for NaiveBayes {
    fn default() -> Self {
        Self { distribution: Distribution::Auto, alpha: 1.0, variance_smoothing: 1e-9 }
    }
}

impl NaiveBayes {
    /// Fails if a setting is out of its range.
    pub fn validate(&self) -> Result<(), Error> {
        for (name, value) in
            [("alpha", self.alpha), ("variance_smoothing", self.variance_smoothing)]
        {
            Error::require((1e-30..=1e9).contains(&value), name, "from 1e-30 to 1e9")?;
        }
        Ok(())
    }
}

impl<S: Storage> Fit<FeatureMatrix<S>> for NaiveBayes {
    type Fitted = FittedNaiveBayes;
    type Error = Error;

    fn fit(
        &self,
        input: &FeatureMatrix<S>,
        labels: &Labels,
        _: Context,
    ) -> Result<FittedNaiveBayes, Error> {
        self.validate()?;
        input::require_labels(input, labels)?;
        let (features, likelihood) = match Bernoulli::fit(self, input, labels)? {
            Some((features, model)) => (features, Likelihood::Bernoulli(model)),
            None => {
                let (features, model) = Gaussian::fit(input, labels, self.variance_smoothing)?;
                (features, Likelihood::Gaussian(model))
            }
        };
        Ok(FittedNaiveBayes {
            schema: input.schema().clone(),
            classes: labels.classes().clone(),
            sizes: labels.class_sizes().into_iter().map(|rows| rows as u32).collect(),
            features,
            likelihood,
        })
    }
}
