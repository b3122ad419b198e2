//! The rounds of boosting: each tree is a Newton step on the loss that the others leave.

use ndarray::{Array2, aview1};
use rand::{RngExt, seq::index::sample};
use ribolearn_core::{Labels, Rng, Tensors, seeded};

use super::{Boosting, bins::Binned, gain::Derivatives, grow::grow};
use crate::{
    Error,
    softmax::softmax,
    stored::{put, require, take},
    tensors::require_empty,
    tree::Tree,
    values::Values,
};

/// The least second derivative, as in XGBoost.
const MIN_CURVATURE: f64 = 1e-16;

/// Trees whose values add up to margins.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Rounds {
    /// The margins before any tree: one for two classes, else one a class.
    priors: Vec<f64>,
    /// A tree for each margin, round after round.
    trees: Vec<Tree<f64>>,
}

impl Rounds {
    /// Boosts on the first `width` features.
    pub fn fit(
        settings: &Boosting,
        binned: &Binned,
        width: usize,
        labels: &Labels,
        seed: u64,
    ) -> Self {
        let (classes, codes) = (labels.classes().len(), labels.codes());
        let logs = Vec::from_iter(labels.class_sizes().into_iter().map(|rows| (rows as f64).ln()));
        // A tree for each class moves all margins at once, so XGBoost halves their steps.
        let (priors, damping) =
            if classes == 2 { (vec![logs[1] - logs[0]], 1.0) } else { (logs, 2.0) };
        let mut margins = Array2::zeros((codes.len(), priors.len())) + aview1(&priors);
        let (mut trees, mut rng) = (Vec::new(), seeded(seed));
        let count = binned.columns.partition_point(|column| column.feature < width);
        for _ in 0..settings.trees {
            let shares = softmax(margins.view(), classes);
            for (class, margins) in (classes - priors.len()..).zip(margins.columns_mut()) {
                let rows = shares.column(class).into_iter().zip(codes).map(|(&share, &code)| {
                    if settings.row_share < 1.0 && !rng.random_bool(settings.row_share) {
                        return Derivatives::default();
                    }
                    let second = (damping * share * (1.0 - share)).max(MIN_CURVATURE);
                    Derivatives { first: share - f64::from(code == class), second }
                });
                let derivatives = Vec::from_iter(rows);
                let allowed = draw(count, settings.column_share, &mut rng);
                trees.push(grow(settings, binned, &allowed, &derivatives, margins));
            }
        }
        Self { priors, trees }
    }

    /// The margins of each row.
    pub fn margins(&self, rows: &Values) -> Array2<f64> {
        rows.map_rows(&self.priors, |_, row, margins| {
            for (tree, output) in self.trees.iter().zip((0..self.priors.len()).cycle()) {
                margins[output] += tree.leaf(row);
            }
        })
    }

    pub fn tensors(&self) -> Tensors {
        let mut tensors = Tensors::new();
        let leaves = Tree::store(&self.trees, &mut tensors);
        put(&mut tensors, "leaves.value", leaves.into_iter().copied());
        put(&mut tensors, "priors", self.priors.clone());
        tensors
    }

    /// Loads `rounds` rounds on `width` features.
    pub fn from_tensors(
        mut tensors: Tensors,
        rounds: usize,
        width: usize,
        classes: usize,
    ) -> Result<Self, Error> {
        // No sum of such values overflows. A class without rows has a prior of minus infinity.
        let is_modest = |value: f64| value.abs() < 1e300;
        let valid = |prior| is_modest(prior) || prior == f64::NEG_INFINITY;
        let outputs = if classes == 2 { 1 } else { classes };
        let priors = take(&mut tensors, "priors", Some(outputs), valid)?;
        require(priors.iter().any(|prior| prior.is_finite()), "priors")?;
        let leaves = |tensors: &mut _, count| take(tensors, "leaves.value", Some(count), is_modest);
        let trees = Tree::load(&mut tensors, rounds * outputs, width, leaves)?;
        require_empty(&tensors)?;
        Ok(Self { priors, trees })
    }
}

/// Marks a random `share` of `count` things, rounded up.
fn draw(count: usize, share: f64, rng: &mut Rng) -> Vec<bool> {
    let mut drawn = vec![true; count];
    for index in sample(rng, count, count - (share * count as f64).ceil() as usize) {
        drawn[index] = false;
    }
    drawn
}
