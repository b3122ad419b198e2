//! Rejecting clear negatives before they are folded.
//!
//! The network and the meta-model score descriptors that are estimated from an approximate
//! structure. A record is folded only if the resulting probability of `none` is at most a threshold.

use ribolearn_core::Rows;

use super::{Committee, Examples, regression::DescriptorRegression};

/// Fewer training records give too few held-out calls to estimate the threshold from.
const MIN_RECORD_COUNT: usize = 2_000;
/// The fraction of each group's correct held-out calls that the prefilter may reject.
const MAX_FALSE_NEGATIVE_RATE: f64 = 0.005;

pub struct Prefilter {
    pub regression: DescriptorRegression,
    /// A record is rejected if its estimated probability of `none` is above this.
    pub threshold: f32,
}

impl Prefilter {
    /// Whether a model of this training set gets a prefilter.
    pub fn is_applicable(committee: &Committee, examples: &Examples) -> bool {
        committee.uses_folding()
            && committee.sure < 1.0
            && examples.row_count() >= MIN_RECORD_COUNT
            && examples.items().iter().all(|example| example.structure.is_none())
    }
}

/// The lowest threshold that meets [`MAX_FALSE_NEGATIVE_RATE`] in each of `groups` and is at least
/// `rejection_limit`. A group holds the estimated probabilities of `none` of correct held-out calls.
pub fn select_threshold(
    groups: impl IntoIterator<Item = Vec<f32>>,
    rejection_limit: f32,
) -> Option<f32> {
    let quantiles = groups.into_iter().filter_map(|mut probabilities| {
        probabilities.sort_unstable_by(|a, b| b.total_cmp(a));
        probabilities.get((MAX_FALSE_NEGATIVE_RATE * probabilities.len() as f64) as usize).copied()
    });
    quantiles.reduce(f32::max).map(|threshold| threshold.max(rejection_limit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threshold_meets_the_false_negative_rate_of_the_hardest_group() {
        let hard_group = Vec::from_iter((0..1_000).map(|index| index as f32 / 1_000.0));
        let groups = [vec![0.0; 50_000], hard_group.clone(), Vec::new()];
        let threshold = select_threshold(groups, 0.1).unwrap();
        let rejected_count = hard_group.iter().filter(|&&value| value > threshold).count();
        assert_eq!(rejected_count as f64, MAX_FALSE_NEGATIVE_RATE * 1_000.0);
        assert_eq!(select_threshold([vec![0.01]], 0.1), Some(0.1));
        assert_eq!(select_threshold([Vec::new()], 0.1), None);
    }
}
