//! A fitted forest: applying it, storing it and loading it.

use ribolearn_core::{FeatureMatrix, Names, Predict, Probabilities, Storage, Tensors};

use crate::{
    Error, Forest,
    stored::{put, require, take, total},
    tensors::require_empty,
    tree::Tree,
    values::Values,
};

/// The classes in a leaf, with their shares.
pub(super) type Leaf = Box<[(u32, f32)]>;

/// A fitted [`Forest`].
///
/// # Stored form
///
/// Each tensor is a [list of numbers](crate#stored-numbers). Nodes, splits and leaves are listed
/// tree after tree, and each tree starts with its root.
///
/// | Tensor | Type | Holds |
/// |---|---|---|
/// | `trees.nodes` | `u32` | Each tree's number of nodes |
/// | `nodes.left` | `u32` | 0 for a leaf; for a split, the later place in its tree of its left child, which the right one follows |
/// | `splits.feature` | `u32` | Each split's column |
/// | `splits.threshold` | `f32` | The largest value that goes left |
/// | `leaves.votes` | `u32` | Each leaf's number of votes |
/// | `votes.class`, `votes.share` | `u32`, `f32` | Each vote's class, and its share of the leaf |
/// | `importances` | `f32` | Each feature's [importance](Self::importances) |
#[derive(Clone, Debug, PartialEq)]
pub struct FittedForest {
    pub(super) schema: Names,
    pub(super) classes: Names,
    pub(super) trees: Vec<Tree<Leaf>>,
    pub(super) importances: Vec<f32>,
}

impl FittedForest {
    /// Each feature's mean decrease in Gini impurity. They sum to 1, or are all 0 if no split helped.
    pub fn importances(&self) -> &[f32] {
        &self.importances
    }

    /// A copy of every fitted number, in the [stored form](Self#stored-form).
    pub fn tensors(&self) -> Tensors {
        let mut tensors = Tensors::new();
        let leaves = Tree::store(&self.trees, &mut tensors);
        let votes = leaves.iter().copied().flatten();
        put(&mut tensors, "leaves.votes", leaves.iter().map(|leaf| leaf.len() as u32));
        put(&mut tensors, "votes.class", votes.clone().map(|vote| vote.0));
        put(&mut tensors, "votes.share", votes.map(|vote| vote.1));
        put(&mut tensors, "importances", self.importances.iter().copied());
        tensors
    }

    /// Rebuilds a forest from the settings it was fitted with and its [`tensors`](Self::tensors).
    pub fn from_tensors(
        settings: &Forest,
        schema: Names,
        classes: Names,
        mut tensors: Tensors,
    ) -> Result<Self, Error> {
        settings.validate()?;
        let leaves = |tensors: &mut Tensors, count| load_leaves(tensors, count, classes.len());
        let trees = Tree::load(&mut tensors, settings.trees, schema.len(), leaves)?;
        let importances = take(&mut tensors, "importances", Some(schema.len()), is_share)?;
        require_empty(&tensors)?;
        Ok(Self { schema, classes, trees, importances })
    }
}

fn is_share(share: f32) -> bool {
    (0.0..=1.0).contains(&share)
}

fn load_leaves(tensors: &mut Tensors, count: usize, classes: usize) -> Result<Vec<Leaf>, Error> {
    let sizes = take(tensors, "leaves.votes", Some(count), |size: u32| size > 0)?;
    let count = Some(total(&sizes));
    let voted = take(tensors, "votes.class", count, |class: u32| (class as usize) < classes)?;
    let mut votes = voted.into_iter().zip(take(tensors, "votes.share", count, is_share)?);
    let leaf = |&size: &u32| Leaf::from_iter(votes.by_ref().take(size as usize));
    let leaves = Vec::from_iter(sizes.iter().map(leaf));
    let sum = |leaf: &Leaf| leaf.iter().map(|vote| f64::from(vote.1)).sum::<f64>();
    require(leaves.iter().all(|leaf| (sum(leaf) - 1.0).abs() < 1e-6), "votes.share")?;
    Ok(leaves)
}

impl<S: Storage> Predict<FeatureMatrix<S>> for FittedForest {
    type Error = Error;

    fn predict(&self, input: &FeatureMatrix<S>) -> Result<Probabilities, Error> {
        let rows = Values::new(input, &self.schema)?;
        let sums = rows.map_rows(&vec![0.0; self.classes.len()], |_, row, sums| {
            for &(class, share) in self.trees.iter().flat_map(|tree| tree.leaf(row)) {
                sums[class as usize] += f64::from(share);
            }
        });
        let means = sums.mapv(|sum| (sum / self.trees.len() as f64) as f32);
        Ok(Probabilities::new(input.ids().clone(), self.classes.clone(), means)?)
    }
}
