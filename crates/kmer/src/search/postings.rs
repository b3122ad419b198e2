//! Where each seed occurs, by a parallel counting sort.

use std::{
    ops::Range,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::{
    seed::Seed,
    text::{Code, MARGIN},
};

/// Positions whose keys are computed at once.
const BATCH: usize = 2048;

/// Each part of the text has its own counter for every key, so parts are few and large.
const MAX_PARTS: usize = 8;
const MIN_PART: usize = 1 << 17;

/// The ascending positions of each key.
pub struct Postings {
    pub seed: Seed,
    starts: Vec<u32>,
    /// Atomic only so that the parts can fill their own slots side by side.
    positions: Vec<AtomicU32>,
}

impl Postings {
    pub fn new(codes: &[Code]) -> Self {
        let (seed, end) = (Seed::for_size(codes.len()), codes.len() - MARGIN);
        let part = end.div_ceil(rayon::current_num_threads().min(MAX_PARTS)).max(MIN_PART);
        let span = |index: usize| index * part..end.min((index + 1) * part);
        let count = |index| {
            let mut counts = vec![0u32; seed.key_count() + 1];
            each_key(seed, codes, span(index), |_, key| counts[key] += 1);
            counts
        };
        let mut cursors: Vec<_> = (0..end.div_ceil(part)).into_par_iter().map(count).collect();

        let (mut starts, mut filled) = (Vec::with_capacity(seed.key_count() + 1), 0);
        for key in 0..=seed.key_count() {
            starts.push(filled);
            for cursors in &mut cursors {
                filled += std::mem::replace(&mut cursors[key], filled);
            }
        }

        let slots = (0..end).into_par_iter().with_min_len(MIN_PART);
        let positions: Vec<_> = slots.map(|_| AtomicU32::new(0)).collect();
        cursors.into_par_iter().enumerate().for_each(|(index, mut cursors)| {
            let (cursors, positions) = (cursors.as_mut_slice(), positions.as_slice());
            each_key(seed, codes, span(index), move |position, key| {
                positions[cursors[key] as usize].store(position as u32, Relaxed);
                cursors[key] += 1;
            });
        });
        Self { seed, starts, positions }
    }

    /// Where `key` occurs: nowhere, if it is that of an unknown base.
    #[inline(always)]
    pub fn of(&self, key: u32) -> &[AtomicU32] {
        match self.starts[key as usize..] {
            [start, end, ..] => &self.positions[start as usize..end as usize],
            _ => &[],
        }
    }
}

fn each_key(seed: Seed, codes: &[Code], span: Range<usize>, mut visit: impl FnMut(usize, usize)) {
    let mut keys = [0; BATCH];
    for first in span.clone().step_by(BATCH) {
        let keys = &mut keys[..BATCH.min(span.end - first)];
        dispatch!(Level::new(), _ => seed.keys(&codes[first..], keys));
        (first..).zip(keys).for_each(|(position, key)| visit(position, *key as usize));
    }
}
