//! Banded Smith-Waterman with affine gaps, a candidate in each lane.
//!
//! Chance alignments fit 8-bit lanes, which take half the instructions. A query that saturates one
//! is aligned again in 16-bit lanes.

use fearless_simd::{SimdIntElement, i8x32, i16x32, prelude::*};

use super::text::Code;

pub const LANES: usize = 32;

pub const MATCH: i16 = 5;
pub const TRANSITION: i16 = -3;
pub const TRANSVERSION: i16 = -6;
/// Just below 0, so that a run of `N` does not join two chance alignments for nothing.
const AMBIGUOUS: i16 = -1;
/// The cost of a gap's first base, and of each further one.
const GAP_OPEN: i8 = 16;
const GAP_EXTEND: i8 = 2;

/// The diagonals searched, half of them on each side of a candidate's own.
const BAND: usize = 64;

/// The entry of a score table for what lies beyond a reference's ends.
const OUTSIDE: i8 = 5;

/// A reference, and its position opposite the start of the query.
pub struct Candidate<'a> {
    pub reference: usize,
    pub codes: &'a [Code],
    pub diagonal: isize,
}

impl Candidate<'_> {
    /// The bases that the band of a query reaches, and the band's column for the first of them.
    pub fn window(&self, query_length: usize) -> (usize, &[Code]) {
        let first = self.diagonal - (BAND / 2) as isize;
        let clamp = |at: isize| at.clamp(0, self.codes.len() as isize) as usize;
        let end = first + (query_length + BAND - 1) as isize;
        ((-first).max(0) as usize, &self.codes[clamp(first)..clamp(end)])
    }
}

fn substitution(a: Code, b: Code) -> i16 {
    match a ^ b {
        _ if a < 0 || b < 0 => AMBIGUOUS,
        0 => MATCH,
        1 => TRANSITION,
        _ => TRANSVERSION,
    }
}

/// A signed lane type. A score is stored plus `MIN`, so that saturation stops it at 0, where a
/// local alignment starts afresh.
trait Lane: SimdIntElement + From<i8> + Into<i32> {
    const MIN_VALUE: Self;
    const MAX_VALUE: Self;
    type Vector<S: Simd>: SimdInt<S, Element = Self>;

    /// The byte indices that pick `entry` from a score table.
    fn select_entry(entry: i8) -> Self;
}

impl Lane for i8 {
    const MIN_VALUE: Self = Self::MIN;
    const MAX_VALUE: Self = Self::MAX;
    type Vector<S: Simd> = i8x32<S>;

    #[inline(always)]
    fn select_entry(entry: i8) -> Self {
        entry
    }
}

impl Lane for i16 {
    const MIN_VALUE: Self = Self::MIN;
    const MAX_VALUE: Self = Self::MAX;
    type Vector<S: Simd> = i16x32<S>;

    #[inline(always)]
    fn select_entry(entry: i8) -> Self {
        Self::from(entry) * 0x0202 + 0x0100
    }
}

/// The best local score of `query` with each of up to [`LANES`] candidates, up to `i16::MAX`.
#[inline(always)]
pub fn scores<S: Simd>(simd: S, query: &[Code], candidates: &[Candidate]) -> [u16; LANES] {
    // A closure would not inherit the instruction set.
    if let Some(scores) = align_in_lanes::<S, i8>(simd, query, candidates, true) {
        return scores;
    }
    align_in_lanes::<S, i16>(simd, query, candidates, false).expect("saturation is allowed")
}

/// Returns `None` as soon as a lane saturates, if `stop_on_saturation`.
#[inline(always)]
fn align_in_lanes<S: Simd, T: Lane>(
    simd: S,
    query: &[Code],
    candidates: &[Candidate],
    stop_on_saturation: bool,
) -> Option<[u16; LANES]> {
    let outside = T::Vector::<S>::splat(simd, T::select_entry(OUTSIDE));
    let mut columns = vec![outside; query.len() + BAND];
    for (lane, candidate) in (0..LANES).zip(candidates) {
        let (first, codes) = candidate.window(query.len());
        for (column, &code) in columns.iter_mut().skip(first).zip(codes) {
            column.as_mut_slice()[lane] = T::select_entry(code & 7);
        }
    }
    let tables: [[T; LANES]; 5] = [0, 1, 2, 3, -1].map(|own| {
        let entries = [0, 1, 2, 3, -1].map(|other| T::from(substitution(own, other) as i8));
        std::array::from_fn(|lane| entries.get(lane % 8).copied().unwrap_or(T::MIN_VALUE))
    });

    let zero = T::Vector::<S>::splat(simd, T::MIN_VALUE);
    let saturated = T::Vector::<S>::splat(simd, T::MAX_VALUE);
    let gap_open = T::Vector::<S>::splat(simd, GAP_OPEN.into());
    let gap_extend = T::Vector::<S>::splat(simd, GAP_EXTEND.into());
    // For each diagonal: the score in the row above, and that of a gap that comes down from there.
    let (mut above, mut down, mut best) = ([zero; BAND], [zero; BAND + 1], zero);
    for (&code, columns) in query.iter().zip(columns.array_windows::<BAND>()) {
        let table = T::Vector::<S>::from_slice(simd, &tables[(code & 7) as usize]);
        let mut across = zero;
        for diagonal in 0..BAND {
            let substitutions = table.swizzle_dyn_within_blocks(columns[diagonal].to_bytes());
            let from_above = down[diagonal + 1];
            let score = above[diagonal].saturating_add(substitutions).max(from_above);
            // Two gaps that meet cost the same in either order, so `across` need open none.
            let opened = score.saturating_sub(gap_open);
            above[diagonal] = score.max(across);
            down[diagonal] = opened.max(from_above.saturating_sub(gap_extend));
            across = opened.max(across.saturating_sub(gap_extend));
            best = best.max(score);
        }
        if stop_on_saturation && best.simd_eq(saturated).any_true() {
            return None;
        }
    }
    let to_score = |stored: T| (stored.into() - T::MIN_VALUE.into()).min(i16::MAX.into()) as u16;
    Some(std::array::from_fn(|lane| to_score(best.as_slice()[lane])))
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use rand::RngExt;
    use ribolearn_core::seeded;

    use super::*;
    use crate::search::text::UNKNOWN;

    /// Gotoh's three full tables, without the cells off the band.
    fn naive(query: &[Code], Candidate { codes, diagonal, .. }: &Candidate) -> u16 {
        let mut cells = vec![vec![[0i16; 3]; codes.len() + 1]; query.len() + 1];
        let mut best = 0;
        for (row, &own) in query.iter().enumerate() {
            for (column, &other) in codes.iter().enumerate() {
                if (-32..32).contains(&(column as isize - row as isize - diagonal)) {
                    let (above, left) = (cells[row][column + 1], cells[row + 1][column]);
                    let down = (above[0] - 16).max(above[1] - 2);
                    let across = (left[0] - 16).max(left[2] - 2);
                    let paired = cells[row][column][0] + substitution(own, other);
                    let score = paired.max(down).max(across).max(0);
                    cells[row + 1][column + 1] = [score, down, across];
                    best = best.max(score);
                }
            }
        }
        best as u16
    }

    #[test]
    fn every_instruction_set_scores_as_the_naive_tables_do() {
        let mut rng = seeded(1);
        for length in (0..200).step_by(3) {
            let query: Vec<Code> = (0..length).map(|_| rng.random_range(0..4)).collect();
            let mut relative = || {
                let mut codes = query.clone();
                for _ in 0..rng.random_range(0..=length / 4) {
                    let start = rng.random_range(0..=codes.len());
                    let end = codes.len().min(start + rng.random_range(0..5));
                    let new = (0..rng.random_range(0..5))
                        .map(|_| [0, 1, 2, 3, UNKNOWN][rng.random_range(0..5)]);
                    codes.splice(start..end, new);
                }
                (codes, rng.random_range(-45..45i32) as isize)
            };
            let (query, relatives) = (relative().0, [(); LANES].map(|()| relative()));
            let candidates = relatives.each_ref().map(|(codes, diagonal)| Candidate {
                reference: 0,
                codes,
                diagonal: *diagonal,
            });
            let expected = candidates.each_ref().map(|candidate| naive(&query, candidate));
            for level in [Level::new(), Level::baseline()] {
                assert_eq!(dispatch!(level, simd => scores(simd, &query, &candidates)), expected);
            }
        }
    }
}
