//! From pair probabilities to one structure with pseudoknots.

mod nested;

use serde::{Deserialize, Serialize};

use self::nested::best_nested;
use crate::{Ensemble, Error, PairProbability, partition::Partition, scores::Site};

/// Pairs at or below this probability are left out of the expected number of pairs.
pub(crate) const NEGLIGIBLE: f32 = 0.01;
/// Only pairs above this are candidates, so a position has fewer than 20.
const CANDIDATE: f32 = 0.05;
/// The threshold of the first of the rounds that settle it.
const FIRST_THRESHOLD: f32 = 0.25;
const ROUNDS: usize = 2;
/// A run of paired positions shrinks to this many for the second level, which halves its cost.
const STUB: usize = 2;

/// Chooses the pairs of maximum expected accuracy on two levels, as IPknot does (Sato et al. 2011).
///
/// Each level is nested, has no lone pair, and maximises the sum of its pairs' probabilities less
/// a threshold. The second is chosen from probabilities that are computed again with the first
/// level's positions taken, and each of its pairs crosses one of the first. Solving the levels in
/// turn, by dynamic programming, bounds the time that IPknot's integer program does not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Decoder {
    /// The first level's threshold, as a share of the structure's expected F1 score. A half would
    /// maximise that score if the probabilities were exact.
    pub threshold_share: f32,
    /// The second level's threshold. At 1 there are no pseudoknots, and folding is faster.
    pub knot_threshold: f32,
}

impl Default for Decoder {
    fn default() -> Self {
        Self { threshold_share: 0.42, knot_threshold: 0.35 }
    }
}

impl Decoder {
    pub(crate) fn validate(&self) -> Result<(), Error> {
        let valid = [self.threshold_share, self.knot_threshold]
            .iter()
            .all(|value| (0.0..=1.0).contains(value));
        if valid { Ok(()) } else { Err(Error::Threshold) }
    }

    /// The structure in dot-bracket notation: `()` for the first level and `[]` for the second.
    pub(crate) fn decode(&self, partition: &Partition, sites: &[Site]) -> Result<String, Error> {
        let first = self.first_level(Ensemble::new(partition, sites, NEGLIGIBLE)?.pairs);
        let mut second = Vec::new();
        if !first.is_empty() && self.knot_threshold < 1.0 {
            second = best_nested(&knot_candidates(partition, sites, &first)?, self.knot_threshold);
        }
        let mut notation = vec!['.'; sites.len()];
        for (level, brackets) in [(first, ('(', ')')), (second, ('[', ']'))] {
            for pair in level {
                (notation[pair.i], notation[pair.j]) = brackets;
            }
        }
        Ok(notation.into_iter().collect())
    }

    pub(crate) fn first_level(&self, mut candidates: Vec<PairProbability>) -> Vec<PairProbability> {
        let expected =
            |pairs: &[PairProbability]| pairs.iter().map(|pair| pair.probability).sum::<f32>();
        let expected_pairs = expected(&candidates);
        candidates.retain(|pair| pair.probability > CANDIDATE);
        let mut chosen = best_nested(&candidates, FIRST_THRESHOLD);
        for _ in 0..ROUNDS {
            let f1 = 2.0 * expected(&chosen)
                / (chosen.len() as f32 + expected_pairs).max(f32::MIN_POSITIVE);
            chosen = best_nested(&candidates, self.threshold_share * f1);
        }
        chosen
    }
}

/// The likely pairs of the positions that `first_level` leaves free, where they cross it.
fn knot_candidates(
    partition: &Partition,
    sites: &[Site],
    first_level: &[PairProbability],
) -> Result<Vec<PairProbability>, Error> {
    let mut partners = vec![None; sites.len()];
    for pair in first_level {
        (partners[pair.i], partners[pair.j]) = (Some(pair.j), Some(pair.i));
    }
    let is_kept = |&i: &usize| i < STUB || partners[i - STUB..=i].contains(&None);
    let kept = Vec::from_iter((0..sites.len()).filter(is_kept));
    let site = |&i: &usize| if partners[i].is_some() { sites[i].blocked() } else { sites[i] };
    let ensemble = Ensemble::new(partition, &Vec::from_iter(kept.iter().map(site)), CANDIDATE)?;

    // Two free positions cross a pair exactly when they lie in different loops.
    let mut open = Vec::new();
    let loops = Vec::from_iter(partners.iter().enumerate().map(|(i, partner)| {
        match partner {
            Some(j) if i < *j => open.push(i),
            Some(_) => drop(open.pop()),
            None => {}
        }
        open.last().copied()
    }));
    let placed = ensemble.pairs.into_iter().map(|pair| PairProbability {
        i: kept[pair.i],
        j: kept[pair.j],
        ..pair
    });
    Ok(placed.filter(|pair| loops[pair.i] != loops[pair.j]).collect())
}
