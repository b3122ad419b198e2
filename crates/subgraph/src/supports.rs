//! The number of structures that hold each pattern.

use std::ops::RangeInclusive;

use rayon::prelude::*;
use ribolearn_structure::Structure;
use rustc_hash::FxHashMap;

use crate::{
    Frequent, Pattern,
    catalogue::ShapeId,
    relabel::{Bases, labellings},
    scan::Scanner,
};

/// Each worker has tables of its own, which do not pay for fewer structures than this.
const STRUCTURES_PER_WORKER: usize = 256;

#[derive(Clone, Copy, Default)]
struct Tally {
    support: u32,
    /// The number, from 1, of the last structure that was counted.
    last: u32,
}

/// A table for each shape that occurs, indexed by canonical bases.
#[derive(Default)]
pub(crate) struct Supports(FxHashMap<ShapeId, Vec<Tally>>);

impl Supports {
    pub fn count(structures: &[Structure], sizes: RangeInclusive<usize>) -> Self {
        let workers =
            structures.len().div_ceil(STRUCTURES_PER_WORKER).min(rayon::current_num_threads());
        // Interleaved, because files are often sorted by class and so by length.
        let share = |worker| structures.iter().skip(worker).step_by(workers);
        (0..workers)
            .into_par_iter()
            .map(|worker| Self::count_serially(share(worker), Scanner::new(sizes.clone())))
            .reduce_with(Self::merge)
            .unwrap_or_default()
    }

    fn count_serially<'a>(
        structures: impl Iterator<Item = &'a Structure>,
        mut scanner: Scanner,
    ) -> Self {
        let mut supports = Self::default();
        for (structure, number) in structures.zip(1..) {
            scanner.scan(structure, |part, batch| {
                let tallies = supports.table(part.shape);
                let canonical = part.shape.get().canonical_table();
                for &bases in batch {
                    let bases = canonical[usize::from(part.relabel.apply(bases))];
                    let tally = &mut tallies[usize::from(bases)];
                    tally.support += u32::from(tally.last != number);
                    tally.last = number;
                }
            });
        }
        supports
    }

    fn table(&mut self, shape: ShapeId) -> &mut [Tally] {
        self.0.entry(shape).or_insert_with(|| vec![Tally::default(); labellings(shape.size())])
    }

    fn merge(mut self, other: Self) -> Self {
        for (shape, tallies) in other.0 {
            for (sum, tally) in self.table(shape).iter_mut().zip(tallies) {
                sum.support += tally.support;
            }
        }
        self
    }

    /// Zeroes the patterns that reach `threshold` and lie in a larger one of the same support.
    ///
    /// Support cannot rise as a pattern grows, so it is enough to look one edge up.
    pub fn keep_closed(&mut self, threshold: usize) {
        // Smaller shapes come first, so a pattern has done its absorbing before it is zeroed.
        for shape in self.shapes() {
            let patterns = Vec::from_iter(self.frequent_in(shape, threshold));
            if patterns.is_empty() {
                continue;
            }
            for part in shape.get().reductions() {
                let Some(tallies) = self.0.get_mut(&part.shape) else { continue };
                let canonical = part.shape.get().canonical_table();
                for Frequent { pattern, support } in &patterns {
                    let bases = canonical[usize::from(part.relabel.apply(pattern.bases))];
                    let tally = &mut tallies[usize::from(bases)];
                    if tally.support as usize == *support {
                        tally.support = 0;
                    }
                }
            }
        }
    }

    /// The patterns that reach `threshold`, which must be positive, in ascending order.
    pub fn frequent(&self, threshold: usize) -> impl Iterator<Item = Frequent> {
        self.shapes().into_iter().flat_map(move |shape| self.frequent_in(shape, threshold))
    }

    fn frequent_in(&self, shape: ShapeId, threshold: usize) -> impl Iterator<Item = Frequent> {
        let all = self.0[&shape].iter().enumerate().map(move |(bases, tally)| Frequent {
            pattern: Pattern { shape, bases: bases as Bases },
            support: tally.support as usize,
        });
        all.filter(move |frequent| frequent.support >= threshold)
    }

    fn shapes(&self) -> Vec<ShapeId> {
        let mut shapes = Vec::from_iter(self.0.keys().copied());
        shapes.sort_unstable();
        shapes
    }
}
