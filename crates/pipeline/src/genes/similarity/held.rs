//! The profiles that a cross-validation fits and scores.

use std::borrow::Cow;

use ndarray::Array2;
use ribolearn_core::{DenseMatrix, Labels, Names, Probabilities, Split};

use super::{Profiles, Similarity};
use crate::{
    Error,
    genes::{GeneData, Genome, genome::Learner},
    trial::shuffle,
};

pub(in crate::genes) struct Held<'a> {
    how: Similarity,
    profiles: Cow<'a, Profiles>,
    ids: &'a Names,
    /// The profile of each gene that is scored.
    rows: Vec<usize>,
    /// Those that train every fold, and their labels.
    unscored: (Vec<usize>, Labels),
    seed: u64,
}

impl<'a> Held<'a> {
    pub fn new(
        how: &Similarity,
        data: &'a GeneData,
        shuffled: Option<usize>,
        seed: u64,
    ) -> Result<Self, Error> {
        let (ids, schema) = (data.features.ids(), data.features.schema());
        let (profiles, rows) = match &data.genome {
            Some((Genome { learner: Some(Learner::Similarity(profiles)), .. }, rows)) => {
                (Cow::Borrowed(&**profiles), rows.clone())
            }
            _ => {
                let mut values = Array2::zeros((ids.len(), schema.len()));
                data.features.values().iter().for_each(|(&value, at)| values[at] = value);
                let table = DenseMatrix::new(ids.clone(), schema.clone(), values)?;
                (Cow::Owned(Profiles::of_table(&table, how)?), (0..ids.len()).collect())
            }
        };
        let (others, labels) = data.unscored();
        let unscored = (others, shuffle(&labels, shuffled, seed.wrapping_add(1)));
        Ok(Self { how: how.clone(), profiles, ids, rows, unscored, seed })
    }

    pub fn predict(
        &self,
        labels: &Labels,
        split: &Split,
        fit: usize,
    ) -> Result<Probabilities, Error> {
        let of = |all: &[usize], part: &[usize]| Vec::from_iter(part.iter().map(|&at| all[at]));
        let train = [&of(&self.rows, split.train()), &self.unscored.0[..]].concat();
        let codes = [&of(labels.codes(), split.train()), self.unscored.1.codes()].concat();
        let (test, seed) = (of(&self.rows, split.test()), self.seed.wrapping_add(fit as u64));
        let log_odds = self.how.score(&self.profiles, &train, &codes, &test, seed).log_odds;
        let values = Array2::from_shape_fn((test.len(), 2), |(row, class)| {
            (1.0 + (log_odds[row] * [1.0, -1.0][class]).exp()).recip() as f32
        });
        Ok(DenseMatrix::new(self.ids.select(split.test()), labels.classes().clone(), values)?)
    }
}
