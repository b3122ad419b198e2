//! Gradient-boosted trees.

mod bins;
mod dense;
mod fitted;
mod gain;
mod grow;
mod rounds;
mod sparse;

use rayon::prelude::*;
use ribolearn_core::{
    Context, FeatureMatrix, Fit, FitPrefixes, Labels, Probabilities, SparseMatrix, Storage,
};
use serde::{Deserialize, Serialize};

pub use self::fitted::FittedBoosting;
use self::{bins::Binned, rounds::Rounds};
use crate::{Error, input, softmax::probabilities, values::Values};

/// Second-order boosting of the log loss, with the objective and defaults of XGBoost (Chen and
/// Guestrin 2016). More than two classes get a tree each in every round, joined by softmax.
///
/// Each feature is cut into at most 256 bins. A well-filled column is searched through histograms,
/// and a sparse one by walking only its entries. An absent entry is the value zero, not a missing
/// value. A sweep over prefixes bins once and fits the widths in parallel.
///
/// ```
/// use ndarray::Array2;
/// use ribolearn_classic::Boosting;
/// use ribolearn_core::{Context, DenseMatrix, Fit, Labels, Names, Predict};
///
/// // No straight line tells the middle from the ends.
/// let lengths = Array2::from_shape_fn((90, 1), |(row, _)| row as f32);
/// let labels = Labels::from_iter((0..90).map(|row| ["end", "middle", "end"][row / 30]));
/// let ids = (0..90).map(|row| row.to_string()).collect();
/// let genes = DenseMatrix::new(ids, Names::from_iter(["length"]), lengths)?;
///
/// let settings = Boosting { depth: 2, ..Boosting::default() };
/// let model = settings.fit(&genes, &labels, Context::silent(0))?;
/// assert!(model.predict(&genes)?.values()[[45, 1]] > 0.9);
/// # Ok::<(), ribolearn_classic::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Boosting {
    /// The number of rounds; from 1 to 100,000.
    pub trees: usize,
    /// The most splits between a root and a leaf; from 1 to 100,000.
    pub depth: usize,
    /// The share of its best value that a leaf takes; above 0 and at most 1.
    pub learning_rate: f64,
    /// The L2 penalty on leaf values; from 0 to 1e9.
    pub lambda: f64,
    /// The least sum of the loss's second derivatives in a leaf; from 0 to 1e9.
    pub min_child_weight: f64,
    /// The chance that a tree sees a row; above 0 and at most 1.
    pub row_share: f64,
    /// The share of the features that a tree sees; above 0 and at most 1.
    pub column_share: f64,
}

impl Default for Boosting {
    fn default() -> Self {
        Self {
            trees: 100,
            depth: 6,
            learning_rate: 0.3,
            lambda: 1.0,
            min_child_weight: 1.0,
            row_share: 1.0,
            column_share: 1.0,
        }
    }
}

impl Boosting {
    /// Fails if a setting is out of its range.
    pub fn validate(&self) -> Result<(), Error> {
        for (name, count) in [("trees", self.trees), ("depth", self.depth)] {
            Error::require((1..=100_000).contains(&count), name, "from 1 to 100000")?;
        }
        for (name, weight) in [("lambda", self.lambda), ("min_child_weight", self.min_child_weight)]
        {
            Error::require((0.0..=1e9).contains(&weight), name, "from 0 to 1e9")?;
        }
        for (name, share) in [
            ("learning_rate", self.learning_rate),
            ("row_share", self.row_share),
            ("column_share", self.column_share),
        ] {
            Error::require(share > 0.0 && share <= 1.0, name, "above 0 and at most 1")?;
        }
        Ok(())
    }

    fn bin<S: Storage>(&self, input: &FeatureMatrix<S>, labels: &Labels) -> Result<Binned, Error> {
        self.validate()?;
        Ok(Binned::new(&input::training(input, labels)?))
    }
}

impl<S: Storage> Fit<FeatureMatrix<S>> for Boosting {
    type Fitted = FittedBoosting;
    type Error = Error;

    fn fit(
        &self,
        input: &FeatureMatrix<S>,
        labels: &Labels,
        context: Context,
    ) -> Result<FittedBoosting, Error> {
        let (binned, schema) = (self.bin(input, labels)?, input.schema().clone());
        let rounds = Rounds::fit(self, &binned, schema.len(), labels, context.seed);
        Ok(FittedBoosting { schema, classes: labels.classes().clone(), rounds })
    }
}

impl FitPrefixes for Boosting {
    type Error = Error;

    fn predict_prefixes(
        &self,
        train: &SparseMatrix,
        labels: &Labels,
        test: &SparseMatrix,
        widths: &[usize],
        context: Context,
    ) -> Result<Vec<Probabilities>, Error> {
        input::require_prefixes(train, widths)?;
        let (binned, rows) = (self.bin(train, labels)?, Values::new(test, train.schema())?);
        let predict = |&width: &usize| {
            let rounds = Rounds::fit(self, &binned, width, labels, context.seed);
            probabilities(test.ids(), labels.classes(), rounds.margins(&rows).view())
        };
        widths.par_iter().with_max_len(1).map(predict).collect()
    }
}
