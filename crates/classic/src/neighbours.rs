//! The vote of the nearest training rows.

use std::collections::BinaryHeap;

use fearless_simd::{Level, dispatch};
use ribolearn_core::{
    Context, FeatureMatrix, Fit, Labels, Names, Predict, Probabilities, Storage, Tensors,
};
use serde::{Deserialize, Serialize};

use crate::{
    Error, input,
    points::{Points, Products},
    tensors,
};

/// The rows that are passed over at once when none is near enough.
const RUN: usize = 32;

/// k-nearest neighbours by Euclidean distance, as in scikit-learn's `KNeighborsClassifier`. A
/// class's probability is its share of the vote. Of rows equally far, the earlier is the nearer.
///
/// The search is exhaustive and holds one row of distances a thread. Rows of zeros and ones are
/// compared by counting bits.
///
/// ```
/// use ndarray::array;
/// use ribolearn_classic::Neighbours;
/// use ribolearn_core::{Context, DenseMatrix, Fit, Labels, Names, Predict};
///
/// let (ids, schema) = (Names::from_iter(["a", "b", "c"]), Names::from_iter(["length"]));
/// let rnas = DenseMatrix::new(ids, schema, array![[22.], [70.], [76.]])?;
/// let labels = Labels::from_iter(["miRNA", "tRNA", "tRNA"]);
///
/// let settings = Neighbours { k: 2, ..Neighbours::default() };
/// let found = settings.fit(&rnas, &labels, Context::silent(0))?.predict(&rnas)?;
/// assert_eq!(found.values(), array![[0.5, 0.5], [0., 1.], [0., 1.]]);
/// # Ok::<(), ribolearn_classic::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Neighbours {
    /// The number of rows that vote; at least 1. If there are fewer, all vote.
    pub k: usize,
    /// What each vote counts for.
    pub weights: Weights,
}

/// What a neighbour's vote counts for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Weights {
    /// The same as any other.
    #[default]
    Uniform,
    /// The inverse of its distance. If some neighbours equal the row, they alone vote.
    Distance,
}

impl Default for Neighbours {
    fn default() -> Self {
        Self { k: 5, weights: Weights::default() }
    }
}

impl Neighbours {
    /// Fails if a setting is out of its range.
    pub fn validate(&self) -> Result<(), Error> {
        Error::require(self.k > 0, "k", "at least 1")
    }
}

impl<S: Storage> Fit<FeatureMatrix<S>> for Neighbours {
    type Fitted = FittedNeighbours;
    type Error = Error;

    fn fit(
        &self,
        input: &FeatureMatrix<S>,
        labels: &Labels,
        context: Context,
    ) -> Result<FittedNeighbours, Error> {
        self.validate()?;
        input::require_labels(input, labels)?;
        if self.k >= labels.codes().len() {
            let (k, rows) = (self.k, labels.codes().len());
            context
                .progress
                .warn(&format!("`k` is {k}, so all {rows} training rows vote on every call"));
        }
        let (schema, classes) = (input.schema().clone(), labels.classes().clone());
        let (rows, codes) = (Points::new(input, &schema)?, labels.codes().to_vec());
        Ok(FittedNeighbours { settings: self.clone(), schema, classes, rows, codes })
    }
}

/// A fitted [`Neighbours`].
///
/// # Stored form
///
/// The training rows, as `rows.classes` and either `rows.bits` or the other three.
///
/// | Tensor | Shape | Holds |
/// |---|---|---|
/// | `rows.classes` | rows | Each row's index into the classes |
/// | `rows.bits` | rows × ⌈features / 16⌉ | Feature `f` as bit `f % 16` of whole number `f / 16` |
/// | `rows.lengths` | rows | The number of entries in each row |
/// | `rows.columns` | entries | Each entry's feature, row by row and ascending within a row |
/// | `rows.values` | entries | Each entry's value |
#[derive(Clone, Debug, PartialEq)]
pub struct FittedNeighbours {
    settings: Neighbours,
    schema: Names,
    classes: Names,
    rows: Points,
    codes: Vec<usize>,
}

impl FittedNeighbours {
    /// Rebuilds a model from its settings, names and [`Self::tensors`].
    pub fn from_tensors(
        settings: &Neighbours,
        schema: Names,
        classes: Names,
        mut tensors: Tensors,
    ) -> Result<Self, Error> {
        settings.validate()?;
        let (rows, codes) = Points::load(&mut tensors, schema.len(), classes.len())?;
        tensors::require_empty(&tensors)?;
        Ok(Self { settings: settings.clone(), schema, classes, rows, codes })
    }

    /// A copy of every fitted number, in the [stored form](Self#stored-form).
    pub fn tensors(&self) -> Tensors {
        self.rows.store(&self.codes)
    }

    /// Adds to `shares` each class's share of the vote, given the squared distance to every row.
    #[inline(always)]
    fn vote(&self, squares: &[f64], shares: &mut [f64]) {
        // Numbers that are not negative are in the order of their bits.
        let (first, rest) = squares.split_at(self.settings.k.min(squares.len()));
        let mut nearest =
            BinaryHeap::from_iter(first.iter().map(|square| square.to_bits()).zip(0..));
        for (start, run) in (first.len()..).step_by(RUN).zip(rest.chunks(RUN)) {
            let least = run.iter().fold(u64::MAX, |least, square| least.min(square.to_bits()));
            if nearest.peek().is_some_and(|farthest| farthest.0 <= least) {
                continue;
            }
            for row in run.iter().map(|square| square.to_bits()).zip(start..) {
                if let Some(mut farthest) = nearest.peek_mut().filter(|farthest| row.0 < farthest.0)
                {
                    *farthest = row;
                }
            }
        }
        let nearest = nearest.into_sorted_vec();
        let has_twin = squares[nearest[0].1] == 0.0;
        for (_, row) in nearest {
            shares[self.codes[row]] += match self.settings.weights {
                Weights::Uniform => 1.0,
                Weights::Distance if has_twin => f64::from(squares[row] == 0.0),
                Weights::Distance => squares[row].sqrt().recip(),
            };
        }
        let total: f64 = shares.iter().sum();
        shares.iter_mut().for_each(|share| *share /= total);
    }
}

impl<S: Storage> Predict<FeatureMatrix<S>> for FittedNeighbours {
    type Error = Error;

    fn predict(&self, input: &FeatureMatrix<S>) -> Result<Probabilities, Error> {
        let queries = Points::new(input, &self.schema)?;
        let products = Products::new(&queries, &self.rows);
        let shares = products.map(self.classes.len(), |query, squares, shares| {
            dispatch!(Level::new(), _ => {
                products.square_distances(query, squares);
                self.vote(squares, shares);
            });
        });
        let shares = shares.mapv(|share| share as f32);
        Ok(Probabilities::new(input.ids().clone(), self.classes.clone(), shares)?)
    }
}
