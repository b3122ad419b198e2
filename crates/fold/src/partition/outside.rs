//! The derivative of `ln Z` by every inside weight, from long segments to short.
//!
//! A weight times its derivative is the probability of the structures that it counts.

use std::array::from_fn;

use fearless_simd::Simd;

use super::{
    BLOCK, MIN_SPAN, Observer, Real,
    inside::Inside,
    plane::{PAD, Plane},
    simd::{BlockSums, dot, sum_cells},
    sums::{Followers, Leaders, OuterPairs},
    weights::Weights,
};
use crate::scores::{Role, SMALL_LOOPS, Site, Term};

/// The derivatives by the [`Inside`] tables of the same names.
#[derive(Default)]
pub(super) struct Outside<T> {
    in_helix: Plane<T>,
    /// Only what small loops contribute.
    helix: Plane<T>,
    fork: Plane<T>,
    /// By the sum over a pair's large interior loops.
    interior: Plane<T>,
    /// By `prefix`: all structures from position `i` on, over `Z`.
    suffix: Vec<T>,
}

/// One sequence with its filled inside tables.
#[derive(Clone, Copy)]
pub(super) struct Folded<'a, T> {
    pub(super) sites: &'a [Site],
    pub(super) weights: &'a Weights<T>,
    pub(super) inside: &'a Inside<T>,
}

impl<T: Real> Outside<T> {
    /// Shows `observer` every pair; `None` if a derivative is too large for `T`.
    #[inline(always)]
    pub(super) fn fill<S: Simd, O: Observer>(
        &mut self,
        simd: S,
        folded: Folded<T>,
        observer: &mut O,
    ) -> Option<()> {
        let Folded { sites, weights, inside } = folded;
        let length = sites.len();
        for plane in [&mut self.in_helix, &mut self.helix, &mut self.fork, &mut self.interior] {
            plane.reset(length);
        }
        self.fill_suffix(folded);
        let [mut as_first, mut as_last, mut enclosed]: [BlockSums<T>; 3] =
            from_fn(|_| from_fn(|_| vec![T::zero(); length + PAD]));
        let mut single = vec![T::zero(); length];
        let mut branch = vec![T::zero(); length];

        let mut total = T::zero();
        for span in (MIN_SPAN..length).rev() {
            let (cells, row) = (length - span, (span - MIN_SPAN) % BLOCK);
            if row == BLOCK - 1 || span == length - 1 {
                let (Self { fork, interior, .. }, span, cells) = (&*self, span - row, cells + row);
                sum_cells(
                    simd,
                    Followers { fork, branch: &inside.branch, span },
                    cells,
                    &mut as_first,
                );
                sum_cells(
                    simd,
                    Leaders { fork, branches: &inside.branches, span },
                    cells,
                    &mut as_last,
                );
                sum_cells(
                    simd,
                    OuterPairs { interior, taps: &weights.taps, span },
                    cells,
                    &mut enclosed,
                );
            }

            let forks = self.fork.diagonal_mut(span).iter_mut().zip(&mut single[span..]);
            for ((fork, single), &branches) in forks.zip(&as_first[row]) {
                *fork += branches;
                *single = *single * weights.multi_unpaired + branches;
            }
            for (branch, (&single, &last)) in
                branch.iter_mut().zip(single[span..].iter().zip(&as_last[row]))
            {
                *branch = *branch * weights.multi_unpaired + single + last;
            }

            total += self.open_pairs(folded, span, &enclosed[BLOCK - 1 - row], &branch, observer);
            if O::COUNTS_TERMS {
                self.count_unpaired(folded, span, &single[span..], &branch[..cells], observer);
            }
        }
        total.is_finite().then_some(())
    }

    #[inline(always)]
    fn fill_suffix(&mut self, Folded { sites, weights, inside }: Folded<T>) {
        self.suffix.clear();
        self.suffix.resize(sites.len(), T::zero());
        self.suffix.push(inside.prefix[sites.len()].recip());
        for j in (0..sites.len()).rev() {
            let after = self.suffix[j + 1];
            self.suffix[j] += after * weights.exterior_unpaired;
            for (suffix, &helix) in self.suffix.iter_mut().zip(inside.exterior_ending_at(j)) {
                *suffix += helix * after;
            }
        }
    }

    /// Passes each pair's derivative on to what it encloses, and returns the pairs' probability.
    #[inline(always)]
    fn open_pairs<O: Observer>(
        &mut self,
        Folded { sites, weights, inside }: Folded<T>,
        span: usize,
        enclosed: &[T],
        branch: &[T],
        observer: &mut O,
    ) -> T {
        let own = weights.span[span];
        let [in_helix, inner_helix] = self.in_helix.diagonals([span, span - 2]);
        let [helix, small @ ..] = self.helix.diagonals(from_fn::<_, 4, _>(|k| match k {
            0 => span,
            _ => span - 2 - SMALL_LOOPS[k - 1].1 - SMALL_LOOPS[k - 1].2,
        }));
        let (fork, interior) = (self.fork.diagonal_mut(span - 2), self.interior.diagonal_mut(span));
        let mut total = T::zero();
        for pair in inside.pairs_of_span(span) {
            let (i, j) = (pair.i as usize, pair.i as usize + span);
            let (inward, outward) = (sites[i].face(sites[j]), sites[j].face(sites[i]));
            let (face, back) = (weights.face(inward), weights.face(outward));

            let places = [
                (Role::Interior, enclosed[i]),
                (Role::MultiBranch, branch[i]),
                (Role::Exterior, inside.prefix[i] * self.suffix[j + 1]),
            ];
            let mut helix = helix[i].get();
            for (role, derivative) in places {
                helix += back[role] * derivative;
            }
            let in_helix = in_helix[i].get();
            let (stacked, looped) = (in_helix + helix, in_helix + helix * weights.lone_pair);
            let probability = stacked * pair.stacked + looped * pair.looped;
            observer.pair(i, j, probability.into());
            total += probability;

            let closing = looped * own;
            inner_helix[i + 1].set(stacked * own * face[Role::Stack]);
            fork[i + 1] = closing * face[Role::MultiClosing];
            interior[i] = closing * face[Role::Interior];
            for ((role, five, _), inner) in SMALL_LOOPS.into_iter().zip(small) {
                inner[i + 1 + five].update(|sum| sum + closing * face[role]);
            }

            if O::COUNTS_TERMS {
                let mut count = |term, expected: T| observer.term(term, expected.into());
                count(Term::Span(span), probability);
                count(Term::LonePair, helix * weights.lone_pair * pair.looped);
                count(Term::Face(inward, Role::Stack), stacked * pair.stacked);
                for (role, derivative) in places {
                    count(
                        Term::Face(outward, role),
                        back[role] * derivative * inside.helix.diagonal(span)[i],
                    );
                }
                let hairpin = (Role::hairpin(span - 1), weights.hairpin[span - 1]);
                count(Term::Hairpin(span - 1), closing * face[hairpin.0] * hairpin.1);
                let multi = (Role::MultiClosing, inside.fork.diagonal(span - 2)[i + 1]);
                let small = SMALL_LOOPS.map(|(role, five, three)| {
                    (role, inside.helix.diagonal(span - 2 - five - three)[i + 1 + five])
                });
                for (role, inner) in
                    [hairpin, multi, (Role::Interior, pair.interior)].into_iter().chain(small)
                {
                    count(Term::Face(inward, role), closing * face[role] * inner);
                }
            }
        }
        total
    }

    /// Counts the terms for the unpaired nucleotides of multiloops and large interior loops.
    #[inline(always)]
    fn count_unpaired(
        &self,
        Folded { weights, inside, .. }: Folded<T>,
        span: usize,
        single: &[T],
        branch: &[T],
        observer: &mut impl Observer,
    ) {
        let trailing = dot(branch, inside.branch.diagonal(span - 1));
        let leading = dot(single, &inside.branches.diagonal(span - 1)[1..])
            - dot(single, &inside.fork.diagonal(span - 1)[1..]);
        observer.term(Term::MultiUnpaired, (weights.multi_unpaired * (leading + trailing)).into());

        for (taps, inner) in weights.interior.iter().zip((MIN_SPAN..span - 1).rev()) {
            for (five, &weight) in taps.iter().enumerate() {
                let loops =
                    dot(self.interior.diagonal(span), &inside.enclosed.diagonal(inner)[1 + five..]);
                observer.term(Term::Interior(five, taps.len() - 1 - five), (weight * loops).into());
            }
        }
    }
}
