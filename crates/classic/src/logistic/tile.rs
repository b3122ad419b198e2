//! The innermost loop: a sparse product that stays in the first-level cache.
//!
//! The layout is sliced ELLPACK (Kreutzer et al. 2014). Sums of about the same length advance side
//! by side, so none waits for its own last addition and the ends of the loops are predictable.

use std::{cmp::Reverse, ptr};

use fearless_simd::prelude::*;
use ribolearn_core::prefetch;

use super::lanes::Lanes;

/// The sums that advance together.
const GROUP: usize = 8;
/// The tiles of a tall matrix come from memory, faster than the processor thinks to fetch them.
const STEPS_AHEAD: usize = 64;

/// Sources are stored as byte offsets of the widest vector, which spares the loop a shift.
const STRIDE: u16 = 64;
/// What a tile reads. Every source is in range, which spares the loop a bounds check.
pub(super) type Window<V> = [V; (u16::MAX / STRIDE) as usize + 1];

/// `out[target] += value · input[source]`.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub target: u16,
    pub source: u16,
    pub value: f32,
}

/// The next term of each sum of a group. A sum that has ended gets zeros.
#[derive(Clone, Copy, Default)]
struct Step {
    /// Four to a word. As an array, they are compiled to slow extractions from a vector.
    sources: [u64; GROUP / 4],
    values: [f32; GROUP],
}

/// A small sparse matrix.
pub(super) struct Tile {
    /// Each group's targets and its number of steps.
    groups: Vec<([u16; GROUP], usize)>,
    steps: Vec<Step>,
}

impl Tile {
    /// Arranges `terms`, whose targets are below `targets`.
    pub fn new(terms: impl Iterator<Item = Term> + Clone, targets: usize) -> Self {
        let mut lengths = vec![0_u16; targets];
        terms.clone().for_each(|term| lengths[usize::from(term.target)] += 1);
        let length = |target: u16| lengths[usize::from(target)];
        let mut order = Vec::from_iter((0..targets as u16).filter(|&target| length(target) > 0));
        order.sort_by_key(|&target| Reverse(length(target)));

        let (mut groups, mut cursors, mut total) = (Vec::new(), vec![0; targets], 0);
        for members in order.chunks(GROUP) {
            let (mut group, steps) = ([0; GROUP], usize::from(length(members[0])));
            for (slot, &target) in members.iter().enumerate() {
                group[slot] = target;
                cursors[usize::from(target)] = total * GROUP + slot;
            }
            groups.push((group, steps));
            total += steps;
        }
        let mut steps = vec![Step::default(); total];
        for term in terms {
            let cursor = &mut cursors[usize::from(term.target)];
            let (step, slot) = (&mut steps[*cursor / GROUP], *cursor % GROUP);
            step.sources[slot / 4] |= u64::from(term.source * STRIDE) << (slot % 4 * 16);
            step.values[slot] = term.value;
            *cursor += GROUP;
        }
        Self { groups, steps }
    }

    /// `out += self · input`.
    #[inline(always)]
    pub fn add_product<S: Simd, V: Lanes<S>>(&self, simd: S, input: &Window<V>, out: &mut [V]) {
        // A function of its own, so that the loop has all the registers.
        simd.vectorize(
            #[inline(always)]
            move || {
                let mut unread = &self.steps[..];
                for (targets, count) in &self.groups {
                    let mut sums = [V::all(simd, 0.0); GROUP];
                    let steps;
                    (steps, unread) = unread.split_at(*count);
                    for step in steps {
                        prefetch(simd, ptr::from_ref(step).wrapping_add(STEPS_AHEAD).cast());
                        for (slot, sum) in sums.iter_mut().enumerate() {
                            let value = V::element(step.values[slot].into());
                            let source = (step.sources[slot / 4] >> (slot % 4 * 16)) as u16;
                            *sum = input[usize::from(source / STRIDE)].mul_add(value, *sum);
                        }
                    }
                    for (slot, &target) in targets.iter().enumerate() {
                        out[usize::from(target)] += sums[slot];
                    }
                }
            },
        )
    }
}
