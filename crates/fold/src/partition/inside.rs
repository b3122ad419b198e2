//! The weight of every segment's structures, from short segments to long.

use std::array::from_fn;

use fearless_simd::Simd;

use super::{
    BLOCK, MIN_SPAN, Real,
    plane::{PAD, Plane},
    simd::{BlockSums, dot, sum_cells},
    sums::{Forks, InnerPairs},
    weights::Weights,
};
use crate::scores::{Role, SMALL_LOOPS, Site};

/// The weight of the structures that one possible pair closes.
#[derive(Clone, Copy)]
pub(super) struct Closed<T> {
    pub(super) i: u32,
    /// Those in which it stacks on the next pair in.
    pub(super) stacked: T,
    /// Those in which it closes a loop.
    pub(super) looped: T,
    /// The part of `looped` from large interior loops, before the pair's own factors.
    pub(super) interior: T,
}

/// The inside tables. Each structure is counted once.
#[derive(Default)]
pub(super) struct Inside<T> {
    /// The possible pairs, by span and then position.
    pairs: Vec<Closed<T>>,
    /// Where each span starts in `pairs`.
    pair_starts: Vec<usize>,
    /// The ends pair, and stack on the next pair out.
    pub(super) in_helix: Plane<T>,
    /// The ends pair, as the outermost pair of a helix.
    pub(super) helix: Plane<T>,
    /// `helix`, as the inner end of a large interior loop.
    pub(super) enclosed: Plane<T>,
    /// One multiloop branch that starts at the first position.
    pub(super) branch: Plane<T>,
    /// One or more branches.
    pub(super) branches: Plane<T>,
    /// Two or more branches.
    pub(super) fork: Plane<T>,
    /// `helix` in the exterior loop, by last position and then first.
    exterior: Vec<T>,
    /// All structures of the first `i` nucleotides.
    pub(super) prefix: Vec<T>,
}

impl<T: Real> Inside<T> {
    /// Fills the tables; `None` if a weight is out of the range of `T`.
    #[inline(always)]
    pub(super) fn fill<S: Simd>(
        &mut self,
        simd: S,
        sites: &[Site],
        weights: &Weights<T>,
    ) -> Option<()> {
        let length = sites.len();
        self.reset(length);
        let [mut interior, mut forks]: [BlockSums<T>; 2] =
            from_fn(|_| from_fn(|_| vec![T::zero(); length + PAD]));
        let mut pairable = vec![0; length];
        // One branch anywhere in the segment, by last position.
        let mut single = vec![T::zero(); length];
        let mut branch = vec![T::zero(); length];

        for span in MIN_SPAN..length {
            let (cells, row) = (length - span, (span - MIN_SPAN) % BLOCK);
            if row == 0 {
                let Self { enclosed, branches, branch, .. } = &*self;
                sum_cells(
                    simd,
                    InnerPairs { enclosed, taps: &weights.taps, span },
                    cells,
                    &mut interior,
                );
                sum_cells(simd, Forks { branches, branch, span }, cells, &mut forks);
            }

            let mut count = 0;
            for (i, (five, &three)) in sites.iter().zip(&sites[span..]).enumerate() {
                pairable[count] = i as u32;
                count += usize::from(five.pairs_with(three));
            }

            for weight in &mut branch[..cells] {
                *weight *= weights.multi_unpaired;
            }
            self.close_pairs(
                sites,
                weights,
                span,
                &pairable[..count],
                &interior[row],
                &mut branch,
            )?;
            self.branch.diagonal_mut(span).copy_from_slice(&branch[..cells]);

            self.fork.diagonal_mut(span).copy_from_slice(&forks[row][..cells]);
            let cells = self.branches.diagonal_mut(span).iter_mut().zip(&mut single[span..]);
            for ((branches, single), (&branch, &fork)) in cells.zip(branch.iter().zip(&forks[row]))
            {
                *single = *single * weights.multi_unpaired + branch;
                *branches = *single + fork;
            }
        }

        self.prefix.push(T::one());
        for j in 0..length {
            let weight = self.prefix[j] * weights.exterior_unpaired
                + dot(&self.prefix, self.exterior_ending_at(j));
            self.prefix.push(weight.in_range()?);
        }
        Some(())
    }

    fn reset(&mut self, length: usize) {
        let Self { in_helix, helix, enclosed, branch, branches, fork, .. } = self;
        for plane in [in_helix, helix, enclosed, branch, branches, fork] {
            plane.reset(length);
        }
        self.pairs.clear();
        self.pair_starts = vec![0; MIN_SPAN + 1];
        self.exterior.clear();
        self.exterior.resize(triangle(length), T::zero());
        self.prefix.clear();
    }

    #[inline(always)]
    fn close_pairs(
        &mut self,
        sites: &[Site],
        weights: &Weights<T>,
        span: usize,
        pairable: &[u32],
        interior: &[T],
        branch: &mut [T],
    ) -> Option<()> {
        let (own, hairpin, hairpin_role) =
            (weights.span[span], weights.hairpin[span - 1], Role::hairpin(span - 1));
        let (in_helix, fork) = (self.in_helix.diagonal(span - 2), self.fork.diagonal(span - 2));
        let small = SMALL_LOOPS
            .map(|(_, five, three)| &self.helix.diagonal(span - 2 - five - three)[1 + five..]);
        let first = self.pairs.len();
        self.pairs.extend(pairable.iter().map(|&position| {
            let i = position as usize;
            let face = weights.face(sites[i].face(sites[i + span]));
            let mut looped = face[hairpin_role] * hairpin
                + face[Role::Interior] * interior[i]
                + face[Role::MultiClosing] * fork[i + 1];
            for ((role, ..), inner) in SMALL_LOOPS.iter().zip(&small) {
                looped += face[*role] * inner[i];
            }
            let stacked = face[Role::Stack] * in_helix[i + 1];
            Closed {
                i: position,
                stacked: own * stacked,
                looped: own * looped,
                interior: interior[i],
            }
        }));
        self.pair_starts.push(self.pairs.len());

        let (in_helix, helix) = (self.in_helix.diagonal_mut(span), self.helix.diagonal_mut(span));
        let enclosed = self.enclosed.diagonal_mut(span);
        for pair in &self.pairs[first..] {
            let (i, j) = (pair.i as usize, pair.i as usize + span);
            let face = weights.face(sites[j].face(sites[i]));
            let weight = pair.stacked + pair.looped * weights.lone_pair;
            helix[i] = weight.in_range()?;
            in_helix[i] = pair.stacked + pair.looped;
            enclosed[i] = weight * face[Role::Interior];
            branch[i] += weight * face[Role::MultiBranch];
            self.exterior[triangle(j) + i] = weight * face[Role::Exterior];
        }
        Some(())
    }

    #[inline(always)]
    pub(super) fn pairs_of_span(&self, span: usize) -> &[Closed<T>] {
        &self.pairs[self.pair_starts[span]..self.pair_starts[span + 1]]
    }

    #[inline(always)]
    pub(super) fn exterior_ending_at(&self, j: usize) -> &[T] {
        &self.exterior[triangle(j)..][..j]
    }
}

fn triangle(side: usize) -> usize {
    side * side.saturating_sub(1) / 2
}
