//! Hiding values until a gene's gaps say nothing of its class.

use std::collections::BTreeMap;

use rand::{RngExt, distr::weighted::WeightedIndex};
use ribolearn_core::Rng;

/// Adds gaps so that the rows before `split` and the others have each pattern equally often, by
/// their `weights`, whose mean is 1 in each class.
///
/// As far as a pattern is as common in both classes, its rows stay. Each row of the surplus also
/// takes the gaps of a random row of the other class's surplus, so both end as the same unions.
pub(super) fn equalise(gaps: &mut [Vec<bool>], weights: &[f32], split: usize, rng: &mut Rng) {
    let (class, sizes) = (|row| usize::from(row >= split), [split, gaps.len() - split]);
    let mut shares = BTreeMap::<_, [f64; 2]>::new();
    for (row, pattern) in gaps.iter().enumerate() {
        shares.entry(pattern).or_default()[class(row)] +=
            f64::from(weights[row]) / sizes[class(row)] as f64;
    }
    let mut surplus = [Vec::new(), Vec::new()];
    for (row, pattern) in gaps.iter().enumerate() {
        let [own, other] = [class(row), 1 - class(row)].map(|class| shares[pattern][class]);
        if rng.random::<f64>() * own > other {
            surplus[class(row)].push((row, pattern.clone()));
        }
    }
    for (takers, givers) in surplus.iter().zip(surplus.iter().rev()) {
        let Ok(giver) = WeightedIndex::new(givers.iter().map(|one| weights[one.0])) else {
            continue;
        };
        for (row, _) in takers {
            let (_, given) = &givers[rng.sample(&giver)];
            gaps[*row].iter_mut().zip(given).for_each(|(gap, given)| *gap |= given);
        }
    }
}

#[cfg(test)]
mod tests {
    use ribolearn_core::seeded;

    use super::*;

    #[test]
    fn both_classes_end_with_each_pattern_equally_often_and_no_gap_is_closed() {
        let mut rng = seeded(1);
        let mut pattern = |row| {
            let rates = if row < 6_000 { [0.1, 0.7, 0.3] } else { [0.6, 0.2, 0.3] };
            Vec::from(rates.map(|rate| rng.random_bool(rate)))
        };
        let before = Vec::from_iter((0..9_000).map(&mut pattern));
        let mut after = before.clone();
        // Rows with the last gap count more in one class, and less in the other.
        let weight =
            |row: usize| [[0.4, 2.4], [1.3, 0.3]][row / 6_000][usize::from(before[row][2])];
        let weights = Vec::from_iter((0..9_000).map(weight));
        equalise(&mut after, &weights, 6_000, &mut rng);
        for bits in 0..8 {
            let pattern = [1, 2, 4].map(|bit| bits & bit != 0);
            let share = |rows: std::ops::Range<usize>| {
                let count = rows.len() as f32;
                rows.filter(|&row| after[row] == pattern).map(weight).sum::<f32>() / count
            };
            assert!((share(0..6_000) - share(6_000..9_000)).abs() < 0.03, "{pattern:?}");
        }
        assert!(before.concat().iter().zip(after.concat()).all(|(&was, is)| is || !was));
        // The rarer class of the pattern without gaps keeps it, and the other keeps as much.
        let whole = |rows: &[Vec<bool>]| rows.iter().filter(|row| !row.contains(&true)).count();
        assert_eq!(whole(&after[..6_000]), whole(&before[..6_000]));
        assert!(whole(&after[6_000..]) > 120);
    }
}
