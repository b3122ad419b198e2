//! Which references are worth aligning, and on which diagonal.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use fearless_simd::Simd;
use ribolearn_core::prefetch;

use super::{
    Index,
    align::{Candidate, LANES},
    ballot::Ballot,
    text::{Code, MARGIN, UNKNOWN},
    words::{bytes, differences, pack, scrambled, word},
};

/// How many of the 32 bases compared around a seed lie before it, at least.
const LEAD: usize = 8;

/// Once kept references have this many votes for each base of a query, more would change little.
const VOTES_PER_BASE: usize = 128;

/// A shorter query has the budgets of one this long.
const MIN_LENGTH: usize = 128;

/// About how many seed matches are collected before they vote.
const BATCH_SIZE: usize = 256;

/// How many position lists ahead of the current one are prefetched.
const PREFETCH_DISTANCE: usize = 4;
const CACHE_LINE_BYTES: usize = 64;

/// A seed at `offset` in the query and at `position` in the text, which `reference` holds.
struct SeedMatch {
    position: u32,
    offset: u32,
    votes: u32,
    reference: u32,
}

/// How hard a search tries.
#[derive(Clone, Copy)]
pub struct Reach {
    /// A seed match votes if the bases around it have fewer differences than this.
    differences: u32,
    /// The seed matches checked for each base of a query, at most.
    matches_per_base: usize,
}

impl Reach {
    pub const DISTANT: Self = Self { differences: 23, matches_per_base: 4_096 };
    pub const NEAR: Self = Self { differences: 17, matches_per_base: 128 };
}

/// The [`LANES`] references with the most votes.
#[inline(always)]
pub fn candidates<'a>(
    simd: impl Simd,
    index: &'a Index,
    query: &[Code],
    reach: Reach,
    keep: &dyn Fn(usize) -> bool,
) -> Vec<Candidate<'a>> {
    let text = &index.text;
    let padded = [&[UNKNOWN; MARGIN], query, &[UNKNOWN; 2 * MARGIN]].concat();
    let lists = lists(index, &padded[MARGIN..], query.len(), reach);
    let (packed, own) = (text.packed(), pack(&scrambled(padded)));

    let mut ballot = Ballot::new(text.len(), keep);
    let vote_budget = VOTES_PER_BASE * query.len().max(MIN_LENGTH);
    let (mut lists, mut matches) = (lists.iter(), Vec::new());
    // Each step is a loop of its own over a batch, so that its cache misses overlap.
    'search: while lists.len() > 0 {
        matches.clear();
        while matches.len() < BATCH_SIZE
            && let Some(&(offset, positions)) = lists.next()
        {
            if let Some((_, upcoming)) = lists.as_slice().get(PREFETCH_DISTANCE) {
                prefetch_start(simd, upcoming);
            }
            collect_matches(packed, &own, offset, positions, reach, &mut matches);
        }
        for seed_match in &mut matches {
            seed_match.reference = text.owner(seed_match.position) as u32;
        }
        for list in matches.chunk_by(|a, b| a.offset == b.offset) {
            for &SeedMatch { position, offset, votes, reference } in list {
                ballot.add(reference as usize, position as i32 - offset as i32, votes);
            }
            if ballot.count() > vote_budget {
                break 'search;
            }
        }
    }

    let candidate = |(reference, diagonal): (usize, i32)| {
        let span = text.span(reference);
        let diagonal = diagonal as isize - span.start as isize;
        Candidate { reference, diagonal, codes: &text.codes()[span] }
    };
    let candidates = Vec::from_iter(ballot.leaders(LANES).map(candidate));
    for candidate in &candidates {
        prefetch_start(simd, candidate.window(query.len()).1);
    }
    candidates
}

/// Prefetches the first cache lines of `values`. The processor predicts the rest by itself.
#[inline(always)]
fn prefetch_start<T>(simd: impl Simd, values: &[T]) {
    for value in
        values.iter().step_by(CACHE_LINE_BYTES / size_of::<T>()).take(6).chain(values.last())
    {
        prefetch(simd, std::ptr::from_ref(value).cast());
    }
}

/// Appends those `positions` whose surroundings are close to those of `offset` in the query.
#[inline(always)]
fn collect_matches(
    packed_text: &[u8],
    packed_query: &[u8],
    offset: usize,
    positions: &[AtomicU32],
    reach: Reach,
    matches: &mut Vec<SeedMatch>,
) {
    // A reference is read from a whole byte on, so the query is shifted to meet it.
    let shifted: [u64; 4] =
        std::array::from_fn(|phase| word(packed_query, MARGIN + offset - LEAD - phase));
    for chunk in positions.chunks(u64::BITS as usize) {
        // A bit mask, since a store at a data-dependent index would serialise the loads after it.
        let mut mask = 0_u64;
        for position in chunk.iter().rev() {
            let count = count_differences(packed_text, &shifted, position.load(Relaxed));
            mask = mask << 1 | u64::from(count < reach.differences);
        }
        while mask != 0 {
            let position = chunk[mask.trailing_zeros() as usize].load(Relaxed);
            let votes = reach.differences + 2 - count_differences(packed_text, &shifted, position);
            matches.push(SeedMatch { position, offset: offset as u32, votes, reference: 0 });
            mask &= mask - 1;
        }
    }
}

#[inline(always)]
fn count_differences(packed_text: &[u8], shifted_query: &[u64; 4], position: u32) -> u32 {
    let first = position as usize - LEAD;
    differences(bytes(packed_text, first / 4) ^ shifted_query[first % 4])
}

/// Positions of the query and the matches of their seeds, the rarest first if they are many.
#[inline(always)]
fn lists<'a>(
    index: &'a Index,
    codes: &[Code],
    length: usize,
    reach: Reach,
) -> Vec<(usize, &'a [AtomicU32])> {
    let mut keys = vec![0; length];
    index.postings.seed.keys(codes, &mut keys);
    let mut lists: Vec<_> = keys.iter().map(|&key| index.postings.of(key)).enumerate().collect();
    let budget = reach.matches_per_base * length.max(MIN_LENGTH);
    if lists.iter().map(|list| list.1.len()).sum::<usize>() > VOTES_PER_BASE * length {
        lists.sort_by_key(|list| list.1.len());
        let mut spent = 0;
        lists.retain_mut(|(_, positions)| {
            let affordable = spent < budget;
            *positions = &positions[..positions.len().min(budget)];
            spent += positions.len();
            affordable
        });
    }
    lists
}
