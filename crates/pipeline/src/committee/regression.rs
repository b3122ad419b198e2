//! Estimating exact descriptors from those of an approximate structure.

use ndarray::{Array1, Array2, Axis, aview1};
use rand::seq::IndexedRandom;
use rayon::prelude::*;
use ribolearn_core::{Sequence, seeded};

use super::{Committee, descriptors::describe_approximately, examples::Specimen};
use crate::Error;

/// The most specimens that the regression is fitted on.
const MAX_SAMPLE_COUNT: usize = 2_000;
/// A descriptor with a smaller standard deviation counts as constant.
const MIN_DEVIATION: f32 = 1e-4;

/// A line for each descriptor that gives its approximate values the mean and variance of the exact
/// ones (reduced major axis). Least squares would shrink the extreme values that mark a class.
pub struct DescriptorRegression {
    pub slopes: Array1<f32>,
    pub intercepts: Array1<f32>,
}

impl DescriptorRegression {
    /// Fits on a sample of those `specimens` that were folded exactly. There must be one.
    pub fn fit<'a>(
        committee: &Committee,
        specimens: impl Iterator<Item = &'a Specimen>,
        seed: u64,
    ) -> Result<Self, Error> {
        let specimens = Vec::from_iter(specimens.filter(|specimen| !specimen.is_approximate));
        let sample = Vec::from_iter(specimens.sample(&mut seeded(seed), MAX_SAMPLE_COUNT));
        let strands = Vec::from_iter(sample.iter().flat_map(|specimen| &specimen.strands));
        let approximate =
            strands.par_iter().map(|strand| describe_approximately(committee, strand));
        let approximate = approximate.collect::<Result<Vec<_>, _>>()?.concat();
        let exact = sample.iter().flat_map(|specimen| specimen.descriptors.concat()).collect();
        let shape = (strands.len(), approximate.len() / strands.len());
        let [approximate, exact] = [approximate, exact]
            .map(|values| Array2::from_shape_vec(shape, values).expect("a value per descriptor"));
        Ok(Self::from_columns(&approximate, &exact))
    }

    fn from_columns(approximate: &Array2<f32>, exact: &Array2<f32>) -> Self {
        let compute_mean =
            |values: &Array2<f32>| values.mean_axis(Axis(0)).expect("there are rows");
        let mut slopes = exact.std_axis(Axis(0), 0.0);
        slopes.zip_mut_with(&approximate.std_axis(Axis(0), 0.0), |slope, &deviation| {
            *slope = if deviation < MIN_DEVIATION { 0.0 } else { *slope / deviation };
        });
        Self { intercepts: compute_mean(exact) - &slopes * compute_mean(approximate), slopes }
    }

    /// The estimated exact descriptors, given the `approximate` ones.
    pub fn predict(&self, approximate: &[f32]) -> Vec<f32> {
        (&aview1(approximate) * &self.slopes + &self.intercepts).to_vec()
    }

    /// The estimated descriptors of `strand`, computed without its partition function.
    pub fn estimate_descriptors(
        &self,
        committee: &Committee,
        strand: &Sequence,
    ) -> Result<Vec<f32>, Error> {
        Ok(self.predict(&describe_approximately(committee, strand)?))
    }
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    #[test]
    fn regression_recovers_a_line_and_predicts_the_mean_from_a_constant() {
        let approximate = array![[0.0, 7.0], [1.0, 7.0], [2.0, 7.0]];
        let exact = array![[1.0, 2.0], [3.0, 4.0], [5.0, 9.0]];
        let fitted = DescriptorRegression::from_columns(&approximate, &exact);
        assert_eq!(fitted.predict(&[10.0, 8.0]), [21.0, 5.0]);
    }
}
