//! The support-vector machine.

mod fitted;
mod gram;
mod kernel;
mod scan;
mod solver;

use ndarray::{Array2, Axis};
use rayon::prelude::*;
use ribolearn_core::{Context, FeatureMatrix, Fit, Labels, Storage};
use serde::{Deserialize, Serialize};

pub use self::{fitted::FittedSvm, kernel::Kernel};
use self::{
    gram::Gram,
    kernel::{Similarity, narrow},
};
use crate::{Error, input, points::Points};

/// C-support-vector classification, as in scikit-learn's `SVC`: a machine for each pair of classes.
///
/// The solver is sequential minimal optimisation with second-order working sets (Fan, Chen and Lin
/// 2005). It gives up, and warns through [`Progress::warn`](ribolearn_core::Progress::warn), after
/// a million steps and 100 more for each row. A machine computes the rows of its kernel matrix as it
/// needs them, and keeps at most 256 MiB of them. Rows of zeros and ones are compared by counting
/// bits. [`FittedSvm`] says what the probabilities mean.
///
/// ```
/// use ndarray::Array2;
/// use ribolearn_classic::Svm;
/// use ribolearn_core::{Context, DenseMatrix, Fit, Labels, Names, Predict};
///
/// let levels = Array2::from_shape_fn((30, 1), |(row, _)| row as f32);
/// let ids = (0..30).map(|row| row.to_string()).collect();
/// let genes = DenseMatrix::new(ids, Names::from_iter(["level"]), levels)?;
/// let labels = Labels::from_iter((0..30).map(|row| ["other", "risk", "other"][row / 10]));
///
/// let found = Svm::default().fit(&genes, &labels, Context::silent(0))?.predict(&genes)?;
/// assert!(found.values()[[15, 1]] > 0.5 && found.values()[[25, 1]] < 0.5);
/// # Ok::<(), ribolearn_classic::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Svm {
    /// How two rows are compared.
    pub kernel: Kernel,
    /// The cost of a row inside the margin; from 1e-12 to 1e12.
    pub c: f64,
    /// The RBF kernel's γ, as a multiple of scikit-learn's `gamma="scale"`, which is one over the
    /// number of features times the variance of all training values; from 1e-12 to 1e12.
    pub gamma: f64,
    /// Whether `c` is scaled for each class so that all classes weigh the same.
    pub balanced: bool,
    /// How far the optimality conditions may be violated; between 0 and 1.
    pub tolerance: f64,
}

impl Default for Svm {
    fn default() -> Self {
        Self { kernel: Kernel::default(), c: 1.0, gamma: 1.0, balanced: false, tolerance: 1e-3 }
    }
}

impl Svm {
    /// Fails if a setting is out of its range.
    pub fn validate(&self) -> Result<(), Error> {
        for (name, value) in [("c", self.c), ("gamma", self.gamma)] {
            Error::require((1e-12..=1e12).contains(&value), name, "from 1e-12 to 1e12")?;
        }
        Error::require(self.tolerance > 0.0 && self.tolerance < 1.0, "tolerance", "between 0 and 1")
    }
}

impl<S: Storage> Fit<FeatureMatrix<S>> for Svm {
    type Fitted = FittedSvm;
    type Error = Error;

    fn fit(
        &self,
        input: &FeatureMatrix<S>,
        labels: &Labels,
        context: Context,
    ) -> Result<FittedSvm, Error> {
        self.validate()?;
        input::require_labels(input, labels)?;
        let (schema, classes) = (input.schema().clone(), labels.classes().clone());
        let points = Points::new(input, &schema)?;
        let similarity = Similarity::fit(self, &points, schema.len())?;

        let (codes, members) = (labels.codes(), labels.rows_by_class());
        let present = fitted::present(codes);
        let even_size = codes.len() as f64 / present.len() as f64;
        let cost = |class: usize| {
            self.c * if self.balanced { even_size / members[class].len() as f64 } else { 1.0 }
        };
        let solve = |(first, second): (usize, usize)| {
            let rows = [&members[first][..], &members[second]].concat();
            let limit =
                |&row: &usize| if codes[row] == first { cost(first) } else { -cost(second) };
            let (limits, points) = (Vec::from_iter(rows.iter().map(limit)), points.select(&rows));
            let gram = Gram::new(&points, similarity, gram::BUDGET);
            (first, second, rows, solver::solve(gram, &limits, self.tolerance))
        };
        let with_later = |(place, &first): (usize, &usize)| {
            present[place + 1..].iter().map(move |&second| (first, second))
        };
        let pairs = Vec::from_iter(present.iter().enumerate().flat_map(with_later));
        // Within the pool, even a lone machine shares its many small tasks without a wake-up.
        let machines: Vec<_> =
            rayon::scope(|_| pairs.par_iter().copied().with_max_len(1).map(solve).collect());

        let mut coefficients = Array2::zeros((codes.len(), classes.len()));
        let mut intercepts = Array2::zeros((classes.len(), classes.len()));
        let mut unconverged = 0;
        for (first, second, rows, solution) in machines {
            for (row, weight) in rows.into_iter().zip(solution.weights) {
                coefficients[[row, first + second - codes[row]]] = narrow(weight.abs());
            }
            intercepts[[first, second]] = narrow(solution.intercept);
            unconverged += usize::from(!solution.converged);
        }
        if unconverged > 0 {
            context.progress.warn(&format!(
                "the support-vector machine did not converge for {unconverged} of {} pairs of \
                 classes; scale the features, lower `c` or raise `tolerance`",
                pairs.len()
            ));
        }

        let is_support = |&row: &usize| coefficients.row(row).iter().any(|&weight| weight > 0.0);
        let support = Vec::from_iter((0..codes.len()).filter(is_support));
        Ok(FittedSvm {
            schema,
            classes,
            similarity,
            rows: points.select(&support),
            codes: support.iter().map(|&row| codes[row]).collect(),
            coefficients: coefficients.select(Axis(0), &support).into_iter().collect(),
            intercepts: intercepts.into_iter().collect(),
        })
    }
}
