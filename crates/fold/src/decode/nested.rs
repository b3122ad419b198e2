//! The best set of candidate pairs with no crossing and no lone pair.
//!
//! Only candidates are visited, so the work is O(m·k) for m candidates of which at most k lie
//! inside any one.

use std::ops::Range;

use crate::PairProbability;

/// Maximises the sum of `probability - threshold` over the chosen pairs.
pub(super) fn best_nested(candidates: &[PairProbability], threshold: f32) -> Vec<PairProbability> {
    let mut solver = Solver::new(candidates);
    for index in (0..candidates.len()).rev() {
        solver.close(index, threshold);
    }
    solver.trace()
}

struct Solver<'a> {
    /// By ascending `i` and then `j`.
    candidates: &'a [PairProbability],
    /// For each candidate, the first one that starts after its 3′ end.
    after: Vec<usize>,
    /// For each candidate, the one that stacks directly inside it.
    inner: Vec<Option<usize>>,
    /// The best gain of a candidate and what it encloses, if it stacks on the next pair in.
    stacked: Vec<f32>,
    /// The same, whether it stacks or not.
    any: Vec<f32>,
    /// The best gain from each candidate on, in the range last scanned.
    rest: Vec<f32>,
}

impl<'a> Solver<'a> {
    fn new(candidates: &'a [PairProbability]) -> Self {
        let after = |pair: &PairProbability| candidates.partition_point(|other| other.i <= pair.j);
        let inner = |pair: &PairProbability| {
            candidates
                .binary_search_by_key(&(pair.i + 1, pair.j - 1), |other| (other.i, other.j))
                .ok()
        };
        Self {
            candidates,
            after: candidates.iter().map(after).collect(),
            inner: candidates.iter().map(inner).collect(),
            stacked: vec![f32::NEG_INFINITY; candidates.len()],
            any: vec![f32::NEG_INFINITY; candidates.len()],
            rest: vec![0.0; candidates.len() + 1],
        }
    }

    /// The candidates that start inside one.
    fn enclosed(&self, index: usize) -> Range<usize> {
        let i = self.candidates[index].i;
        let same_start = self.candidates[index..].iter().take_while(|other| other.i == i).count();
        index + same_start..self.after[index]
    }

    fn close(&mut self, index: usize, threshold: f32) {
        let pair = self.candidates[index];
        let gain = pair.probability - threshold;
        if let Some(inner) = self.inner[index] {
            self.stacked[index] = gain + self.any[inner];
        }
        self.any[index] = self.stacked[index].max(gain + self.scan(self.enclosed(index), pair.j));
    }

    /// The best gain of side-by-side helices among `range` that end before position `end`.
    fn scan(&mut self, range: Range<usize>, end: usize) -> f32 {
        let mut best = 0.0;
        self.rest[range.end] = best;
        for index in range.rev() {
            if self.candidates[index].j < end {
                best = f32::max(best, self.stacked[index] + self.rest[self.after[index]]);
            }
            self.rest[index] = best;
        }
        best
    }

    fn trace(mut self) -> Vec<PairProbability> {
        let mut chosen = Vec::new();
        let mut loops = vec![(0..self.candidates.len(), usize::MAX)];
        while let Some((range, end)) = loops.pop() {
            self.scan(range.clone(), end);
            let mut index = range.start;
            while index < range.end {
                if self.rest[index] == self.rest[index + 1] {
                    index += 1;
                    continue;
                }
                let mut last = index;
                chosen.push(self.candidates[last]);
                while let Some(inner) = self.inner[last]
                    .filter(|_| last == index || self.any[last] == self.stacked[last])
                {
                    last = inner;
                    chosen.push(self.candidates[last]);
                }
                loops.push((self.enclosed(last), self.candidates[last].j));
                index = self.after[index];
            }
        }
        chosen
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use rand::RngExt;
    use ribolearn_core::seeded;

    use super::*;

    fn is_valid(pairs: &[PairProbability]) -> bool {
        let compatible = |a: &PairProbability, b: &PairProbability| {
            a == b || a.j < b.i || b.j < a.i || (a.i < b.i && b.j < a.j) || (b.i < a.i && a.j < b.j)
        };
        let stacks = |a: &PairProbability, b: &PairProbability| {
            a.i.abs_diff(b.i) == 1 && a.i + a.j == b.i + b.j
        };
        pairs
            .iter()
            .all(|a| pairs.iter().all(|b| compatible(a, b)) && pairs.iter().any(|b| stacks(a, b)))
    }

    #[test]
    fn the_choice_is_as_good_as_the_best_of_all_subsets() {
        let mut rng = seeded(1);
        let gain = |pairs: &[PairProbability]| {
            pairs.iter().map(|pair| pair.probability - 0.3).sum::<f32>()
        };
        for _ in 0..300 {
            let mut stems = BTreeMap::new();
            while stems.len() < 10 {
                let i = rng.random_range(0..20);
                let j = i + rng.random_range(6..20);
                stems.extend(
                    (0..rng.random_range(1..4)).map(|step| ((i + step, j - step), rng.random())),
                );
            }
            let candidates =
                Vec::from_iter(stems.into_iter().map(|((i, j), probability)| PairProbability {
                    i,
                    j,
                    probability,
                }));
            let subset = |mask: usize| {
                Vec::from_iter(
                    (0..candidates.len())
                        .filter(|bit| mask >> bit & 1 == 1)
                        .map(|bit| candidates[bit]),
                )
            };
            let best = (0..1 << candidates.len())
                .map(subset)
                .filter(|pairs| is_valid(pairs))
                .map(|pairs| gain(&pairs))
                .fold(0.0, f32::max);

            let chosen = best_nested(&candidates, 0.3);
            assert!(is_valid(&chosen));
            assert!((gain(&chosen) - best).abs() < 1e-5);
        }
    }
}
