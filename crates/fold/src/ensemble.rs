//! Pair probabilities of a sequence of any length.

use rayon::prelude::*;

use crate::{
    Error, WINDOW,
    partition::{Observer, Partition},
    scores::Site,
};

/// The probability that positions `i < j`, counted from 0, pair.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PairProbability {
    /// The 5′ position.
    pub i: usize,
    /// The 3′ position.
    pub j: usize,
    /// The probability.
    pub probability: f32,
}

/// A summary of all nested structures of a sequence.
///
/// It is exact up to [`WINDOW`] nucleotides. A longer sequence is folded in windows that overlap
/// by half, which is linear in its length: pairs span less than a window, and their probabilities
/// are averages that trust a window less near its cuts.
#[derive(Clone, Debug, PartialEq)]
pub struct Ensemble {
    /// The natural logarithm of the partition function; for several windows, the sum of what each
    /// adds to the part that it shares with the one before.
    pub log_partition: f64,
    /// The pairs above the cut-off, by ascending `i` and then `j`.
    pub pairs: Vec<PairProbability>,
}

#[derive(Clone)]
struct Above {
    cutoff: f64,
    pairs: Vec<PairProbability>,
}

impl Observer for Above {
    #[inline(always)]
    fn pair(&mut self, i: usize, j: usize, probability: f64) {
        if probability > self.cutoff {
            self.pairs.push(PairProbability { i, j, probability: probability as f32 });
        }
    }
}

impl Ensemble {
    pub(crate) fn new(partition: &Partition, sites: &[Site], cutoff: f32) -> Result<Self, Error> {
        let length = sites.len();
        let windows = Windows::new(length);
        let observer = Above { cutoff: cutoff.into(), pairs: Vec::new() };
        let (mut log_partition, mut pairs, mut covered) = (0.0, Vec::new(), 0);
        let fold = |window| partition.run(&sites[windows.range(window)], &observer);
        let folded: Vec<_> = match windows.count {
            // Spares a caller outside rayon's pool the hand-over to it.
            1 => vec![fold(0)],
            count => (0..count).into_par_iter().map(fold).collect(),
        };
        for (window, folded) in folded.into_iter().enumerate() {
            let range = windows.range(window);
            let (prefixes, seen) = folded?;
            log_partition += prefixes[range.len()] - prefixes[covered - range.start];
            covered = range.end;
            pairs.extend(seen.pairs.into_iter().map(|pair| {
                let (i, j) = (range.start + pair.i, range.start + pair.j);
                PairProbability {
                    i,
                    j,
                    probability: pair.probability * windows.share(window, i, j),
                }
            }));
        }
        pairs.sort_by_key(|pair| (pair.i, pair.j));
        pairs.dedup_by(|next, kept| {
            let same = (next.i, next.j) == (kept.i, kept.j);
            kept.probability += if same { next.probability } else { 0.0 };
            same
        });
        cap_at_one(&mut pairs, length);
        pairs.retain(|pair| pair.probability > cutoff);
        Ok(Self { log_partition, pairs })
    }
}

/// Windows that disagree, or rounding, can give a position more than certainty.
fn cap_at_one(pairs: &mut [PairProbability], length: usize) {
    let mut paired = vec![0.0_f32; length];
    for pair in &*pairs {
        paired[pair.i] += pair.probability;
        paired[pair.j] += pair.probability;
    }
    for pair in pairs {
        pair.probability /= paired[pair.i].max(paired[pair.j]).max(1.0);
    }
}

/// Evenly spaced windows that cover a sequence and overlap by at least half.
struct Windows {
    length: usize,
    count: usize,
}

impl Windows {
    fn new(length: usize) -> Self {
        Self { length, count: length.saturating_sub(WINDOW).div_ceil(WINDOW / 2) + 1 }
    }

    fn range(&self, window: usize) -> std::ops::Range<usize> {
        let start = window * self.length.saturating_sub(WINDOW) / (self.count - 1).max(1);
        start..self.length.min(start + WINDOW)
    }

    /// How far a pair is from the nearer place where the window cuts the sequence; 0 if outside.
    fn margin(&self, window: usize, i: usize, j: usize) -> usize {
        let range = self.range(window);
        let before = if range.start == 0 { WINDOW } else { (i + 1).saturating_sub(range.start) };
        let after = if range.end == self.length { WINDOW } else { range.end.saturating_sub(j) };
        before.min(after)
    }

    /// The weight of one window in the average for a pair inside it.
    fn share(&self, window: usize, i: usize, j: usize) -> f32 {
        // Windows start more than a quarter of their length apart, unless there are only two.
        let overlapping = window.saturating_sub(3)..self.count.min(window + 4);
        self.margin(window, i, j) as f32
            / overlapping.map(|other| self.margin(other, i, j)).sum::<usize>() as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shares_of_a_pair_within_half_a_window_sum_to_one() {
        for length in [WINDOW, WINDOW + 1, WINDOW * 3 / 2 + 1, 2 * WINDOW + 1, 5_000] {
            let windows = Windows::new(length);
            for (i, span) in (0..length).step_by(7).flat_map(|i| [(i, 4), (i, WINDOW / 2 - 1)]) {
                let j = (i + span).min(length - 1);
                let total: f32 = (0..windows.count)
                    .filter(|&window| {
                        windows.range(window).contains(&i) && windows.range(window).contains(&j)
                    })
                    .map(|window| windows.share(window, i, j))
                    .sum();
                assert!((total - 1.0).abs() < 1e-6, "({i}, {j}) of {length}");
            }
        }
    }
}
