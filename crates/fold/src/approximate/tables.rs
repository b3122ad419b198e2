//! Zuker's recurrences with candidate lists (Wexler et al. 2007), a vector of 3′ ends at a time.

use fearless_simd::{i16x16, prelude::*};
use ribolearn_core::Base;

use super::{IMPOSSIBLE, LOOP_COSTS, SMALL_LOOPS, score_pair};
use crate::scores::MIN_HAIRPIN;

pub(super) const LANES: usize = 16;
const MIN_SPAN: usize = MIN_HAIRPIN + 1;

/// The best scores of each segment `i..=j`. Cells past the sequence's end hold stale values, which
/// are harmless because no cell depends on a larger `j`.
#[derive(Default)]
pub(super) struct Tables {
    stride: usize,
    /// Over structures in which `i` pairs with `j`.
    paired: Vec<i16>,
    /// Over all structures, the empty one included.
    best: Vec<i16>,
}

impl Tables {
    #[inline(always)]
    fn get_index(&self, i: usize, j: usize) -> usize {
        i * self.stride + 2 * LANES + j
    }

    #[inline(always)]
    pub(super) fn fill<S: Simd>(&mut self, simd: S, bases: &[Option<Base>]) {
        let length = bases.len();
        self.stride = length + 3 * LANES;
        let size = self.paired.len().max((length + 1) * self.stride);
        self.paired.resize(size, 0);
        self.best.resize(size, 0);
        // A row for each 5′ base, and a last one for an ambiguous letter.
        let pair_scores = [0, 1, 2, 3, 4].map(|code| {
            let five_prime = Base::ALL.get(code).copied();
            let scores = bases.iter().map(|&three_prime| score_pair(five_prime, three_prime));
            Vec::from_iter(scores.chain([IMPOSSIBLE; LANES]))
        });
        let loop_costs = &LOOP_COSTS[..];
        // The 3′ ends of the pairs from `i` that beat every other structure of their segment.
        let mut candidates = Vec::<(usize, i16)>::new();

        for i in (0..=length).rev() {
            self.initialize_short_segments(i);
            candidates.clear();
            let code = bases.get(i).copied().flatten().map_or(4, |base| base as usize);
            for j in (i + MIN_SPAN..length).step_by(LANES) {
                let mut enclosed = load(simd, &self.best, self.get_index(i + 1, j - 1))
                    - load(simd, loop_costs, j - i);
                for (five_prime, three_prime, cost) in SMALL_LOOPS {
                    let inner = self.get_index(i + 1 + five_prime, j - 1 - three_prime);
                    enclosed = enclosed.max(load(simd, &self.paired, inner) - cost);
                }
                let paired = enclosed + load(simd, &pair_scores[code], j);
                let index = self.get_index(i, j);
                paired.store_slice(&mut self.paired[index..index + LANES]);

                let mut best = load(simd, &self.best, self.get_index(i + 1, j));
                for &(end, score) in &candidates {
                    best = best.max(load(simd, &self.best, self.get_index(end + 1, j)) + score);
                }
                loop {
                    let lane = paired.simd_gt(best).to_bitmask().trailing_zeros() as usize;
                    if lane >= LANES.min(length - j) {
                        break;
                    }
                    let (end, score) = (j + lane, self.paired[index + lane]);
                    candidates.push((end, score));
                    best = best.max(load(simd, &self.best, self.get_index(end + 1, j)) + score);
                }
                best.store_slice(&mut self.best[index..index + LANES]);
            }
        }
    }

    /// Sets the cells of row `i` that are too short to pair. The segment that ends at `i - 1` is
    /// empty, and those before it are impossible, which masks the lanes before a candidate's end.
    #[inline(always)]
    fn initialize_short_segments(&mut self, i: usize) {
        let diagonal = self.get_index(i, i);
        self.paired[diagonal - LANES..diagonal + MIN_SPAN].fill(IMPOSSIBLE);
        self.best[diagonal - LANES..diagonal - 1].fill(IMPOSSIBLE);
        self.best[diagonal - 1..diagonal + MIN_SPAN].fill(0);
    }

    /// The best score of the whole sequence, and the pairs of a structure that has it.
    pub(super) fn trace_back(&self, bases: &[Option<Base>]) -> (i16, Vec<(usize, usize)>) {
        let get_paired = |i, j| self.paired[self.get_index(i, j)];
        // Segments are half-open here, so that they can be empty.
        let get_best = |start, end| self.best[self.get_index(start, end) - 1];
        let (mut pairs, mut segments) = (Vec::new(), vec![(0, bases.len())]);
        while let Some((start, end)) = segments.pop() {
            let score = get_best(start, end);
            if score == 0 {
                continue;
            }
            let i = (start..end).find(|&i| get_best(i + 1, end) < score).expect("a pair scores");
            let j = (i + MIN_SPAN..end).find(|&j| get_paired(i, j) + get_best(j + 1, end) == score);
            let (mut i, mut j) = (i, j.expect("position `i` is paired"));
            segments.push((j + 1, end));
            loop {
                pairs.push((i, j));
                let enclosed = get_paired(i, j) - score_pair(bases[i], bases[j]);
                let inner = SMALL_LOOPS.iter().find_map(|&(five_prime, three_prime, cost)| {
                    let (i, j) = (i + 1 + five_prime, j - 1 - three_prime);
                    (get_paired(i, j) - cost == enclosed).then_some((i, j))
                });
                let Some(inner) = inner else {
                    segments.push((i + 1, j));
                    break;
                };
                (i, j) = inner;
            }
        }
        (get_best(0, bases.len()), pairs)
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, values: &[i16], index: usize) -> i16x16<S> {
    i16x16::from_slice(simd, &values[index..index + LANES])
}
