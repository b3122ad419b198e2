//! Logistic regression with an L2 penalty.

pub(crate) mod cholesky;
mod classes;
mod dense;
mod fitted;
pub(crate) mod lanes;
mod margins;
mod matrix;
mod path;
mod preconditioner;
mod products;
mod solver;
mod tile;

use ndarray::Axis;
use ribolearn_core::{
    Context, FeatureMatrix, Fit, FitPrefixes, Labels, Probabilities, SparseMatrix, Storage,
};
use serde::{Deserialize, Serialize};

pub use self::fitted::FittedLogistic;
use self::{matrix::Matrix, solver::Problem};
use crate::{Error, input, softmax::probabilities, values::Values};

/// The intercept of a class that has no training row, and so is never predicted.
const NEVER: f64 = f32::MIN as f64;

/// Logistic regression with scikit-learn's objective: `½‖w‖² + c · Σ log loss`. The intercept is
/// not penalised. With more than two classes, each is fitted against the rest, and their
/// probabilities are scaled to sum to 1.
///
/// The solver is preconditioned nonlinear conjugate gradients (Polak and Ribière 1969). It stops
/// when the duality gap shows that the objective is within `tolerance` of its minimum, and warns
/// through [`Progress::warn`](ribolearn_core::Progress::warn) if it runs out of iterations first.
/// An iteration takes time in proportion to the values that are not zero. With two classes, a
/// matrix that is over a third full is multiplied as a dense one, in parallel.
///
/// A sweep over prefixes runs the same solver on sixteen widths at once, one in each SIMD lane,
/// starting from the last answer before them. It works in single precision, and changes to double
/// precision if that does not converge. It takes two classes only; a single fit of more
/// classes runs them in the lanes in the same way.
///
/// See the [crate's example](crate).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Logistic {
    /// The weight of the data against the penalty, from 1e-12 to 1e12.
    pub c: f64,
    /// How far above its minimum the objective may be, as a share of it; between 0 and 1. Where the
    /// features save little of the loss, it is a share of that saving instead.
    pub tolerance: f64,
    /// The iterations after which a fit gives up with a warning; at least 1.
    pub max_iterations: usize,
}

impl Default for Logistic {
    fn default() -> Self {
        Self { c: 1.0, tolerance: 1e-5, max_iterations: 2000 }
    }
}

impl Logistic {
    /// Fails if a setting is out of its range.
    pub fn validate(&self) -> Result<(), Error> {
        Error::require((1e-12..=1e12).contains(&self.c), "c", "from 1e-12 to 1e12")?;
        let tolerance = self.tolerance > 0.0 && self.tolerance < 1.0;
        Error::require(tolerance, "tolerance", "between 0 and 1")?;
        Error::require(self.max_iterations > 0, "max_iterations", "at least 1")
    }

    fn warn_if_any(&self, unconverged: usize, fits: usize, context: Context) {
        if unconverged > 0 {
            context.progress.warn(&format!(
                "logistic regression did not converge within {} iterations in {unconverged} of \
                 {fits} fits; scale the features, lower `c` or raise `max_iterations`",
                self.max_iterations
            ));
        }
    }
}

impl<S: Storage> Fit<FeatureMatrix<S>> for Logistic {
    type Fitted = FittedLogistic;
    type Error = Error;

    fn fit(
        &self,
        input: &FeatureMatrix<S>,
        labels: &Labels,
        context: Context,
    ) -> Result<FittedLogistic, Error> {
        let (schema, classes) = (input.schema().clone(), labels.classes().clone());
        self.validate()?;
        let values;
        let matrix = if classes.len() == 2 {
            input::require_labels(input, labels)?;
            values = Values::new(input, &schema)?;
            Matrix::single(&values)
        } else {
            Matrix::shared(input::training(input, labels)?)
        };
        let problem = Problem { matrix, codes: labels.codes(), settings: self };
        let sizes = labels.class_sizes();
        let margins = fitted::classes_with_a_margin(classes.len());
        let present = Vec::from_iter(margins.clone().filter(|&class| sizes[class] > 0));
        let fits = classes::fit(&problem, &present, schema.len());
        self.warn_if_any(fits.iter().filter(|fit| !fit.converged).count(), fits.len(), context);

        let mut weights = vec![0.0; margins.len() * schema.len()];
        let mut intercepts = vec![NEVER; margins.len()];
        for (class, fit) in present.into_iter().zip(fits) {
            let margin = class - margins.start;
            weights[margin * schema.len()..][..schema.len()].copy_from_slice(&fit.weights);
            intercepts[margin] = fit.intercept;
        }
        Ok(FittedLogistic { schema, classes, weights, intercepts })
    }
}

impl FitPrefixes for Logistic {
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
        let rows = Values::new(test, train.schema())?;
        self.validate()?;
        let matrix = Matrix::shared(input::training(train, labels)?);
        let problem = Problem { matrix, codes: labels.codes(), settings: self };
        if labels.classes().len() > 2 {
            return Err(Error::TooManyClasses { found: labels.classes().len() });
        }
        let fits = path::sweep(&problem, &rows, widths);
        self.warn_if_any(fits.iter().filter(|fit| !fit.converged).count(), fits.len(), context);
        let margins = fits.iter().map(|fit| fit.margins.view().insert_axis(Axis(1)));
        margins.map(|margins| probabilities(test.ids(), labels.classes(), margins)).collect()
    }
}
