//! What makes two sequences near copies.

use ribolearn_core::Sequence;

use super::{
    Hit, Index,
    align::{MATCH, TRANSITION, TRANSVERSION},
    repeats::masked,
    text::encode,
    votes::Reach,
};

/// The share of the shorter sequence that near copies have in common.
const COVERAGE: f32 = 0.8;

/// Without this, short sequences would match by chance and chain unrelated groups together.
const MIN_BITS: f32 = 12.0;
/// Small RNAs cannot reach that, and need this much for each base.
const BITS_A_BASE: f32 = 0.2;
/// However small, they need the score of 12 equal bases.
const MIN_SCORE: f32 = 60.0;
/// Below this length, much of what is compared around a seed lies beyond the query's ends.
const SHORT: usize = 48;

impl Index {
    /// Whether a reference is a near copy of `query`, as [`clusters`](super::clusters) defines it.
    pub fn has_near_copy(&self, query: &Sequence, identity: f32) -> bool {
        let is_stored = |strand: &Sequence| {
            let mut stored = (0..self.len()).map(|row| &self.text.codes()[self.text.span(row)]);
            stored.any(|codes| {
                codes.len() == strand.len() && encode(strand).eq(codes.iter().copied())
            })
        };
        self.near_copies(query, identity, &|_| true).next().is_some()
            || is_stored(query)
            || is_stored(&query.reverse_complement())
    }

    /// Some of the near copies that `keep` accepts, the best among them.
    pub(super) fn near_copies(
        &self,
        query: &Sequence,
        identity: f32,
        keep: &dyn Fn(usize) -> bool,
    ) -> impl Iterator<Item = usize> {
        let mismatch = f32::from(TRANSITION + 2 * TRANSVERSION) / 3.0;
        let per_base = COVERAGE * (identity * f32::from(MATCH) + (1.0 - identity) * mismatch);
        [query.clone(), query.reverse_complement()].into_iter().flat_map(move |strand| {
            let codes = masked(&strand);
            let is_near = move |hit: &Hit| {
                let shorter = strand.len().min(self.reference_length(hit.reference));
                let needed = (per_base * shorter as f32).clamp(MIN_SCORE, i16::MAX.into());
                hit.bits >= (shorter as f32 * BITS_A_BASE).min(MIN_BITS)
                    && f32::from(hit.score) >= needed
            };
            self.hits(&codes, if codes.len() < SHORT { Reach::DISTANT } else { Reach::NEAR }, keep)
                .into_iter()
                .filter(is_near)
                .map(|hit| hit.reference)
        })
    }
}
