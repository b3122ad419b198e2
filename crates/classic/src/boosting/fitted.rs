//! Fitted boosting: applying it, storing it and loading it.

use ribolearn_core::{FeatureMatrix, Names, Predict, Probabilities, Storage, Tensors};

use super::rounds::Rounds;
use crate::{Boosting, Error, softmax::probabilities, values::Values};

/// A fitted [`Boosting`].
///
/// # Stored form
///
/// Each tensor is a [list of numbers](crate#stored-numbers). Two classes have one margin, the log
/// odds of the second, and more have one each. Each round has a tree for each margin.
///
/// | Tensor | Type | Holds |
/// |---|---|---|
/// | `priors` | `f64` | The margins before any tree |
/// | `trees.nodes`, `nodes.left`, `splits.feature`, `splits.threshold` | | The trees, round after round, as in [a forest](crate::FittedForest#stored-form) |
/// | `leaves.value` | `f64` | What each leaf adds to its tree's margin |
#[derive(Clone, Debug, PartialEq)]
pub struct FittedBoosting {
    pub(super) schema: Names,
    pub(super) classes: Names,
    pub(super) rounds: Rounds,
}

impl FittedBoosting {
    /// A copy of every fitted number, in the [stored form](Self#stored-form).
    pub fn tensors(&self) -> Tensors {
        self.rounds.tensors()
    }

    /// Rebuilds a model from the settings it was fitted with and its [`tensors`](Self::tensors).
    pub fn from_tensors(
        settings: &Boosting,
        schema: Names,
        classes: Names,
        tensors: Tensors,
    ) -> Result<Self, Error> {
        settings.validate()?;
        let rounds = Rounds::from_tensors(tensors, settings.trees, schema.len(), classes.len())?;
        Ok(Self { schema, classes, rounds })
    }
}

impl<S: Storage> Predict<FeatureMatrix<S>> for FittedBoosting {
    type Error = Error;

    fn predict(&self, input: &FeatureMatrix<S>) -> Result<Probabilities, Error> {
        let rows = Values::new(input, &self.schema)?;
        probabilities(input.ids(), &self.classes, self.rounds.margins(&rows).view())
    }
}
