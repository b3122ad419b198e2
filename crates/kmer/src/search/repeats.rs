//! Simple repeats, which align well with each other without being related.

use fearless_simd::{Level, dispatch, i8x16, prelude::*, u8x16};
use ribolearn_core::Sequence;

use super::text::{Code, UNKNOWN, encode};

const MAX_PERIOD: usize = 12;

/// A base scores 1 if it equals the one a period before, and loses this if not.
const BREAK: i32 = 2;

/// The score from which a stretch is a repeat.
const REPEAT: i32 = 10;

/// The codes of `sequence`, unknown wherever it repeats a short unit.
pub fn masked(sequence: &Sequence) -> Vec<Code> {
    let codes: Vec<_> = encode(sequence).collect();
    let mut masked = codes.clone();
    for period in find_repeating_periods(&codes) {
        let (mut score, mut peak, mut start) = (0, 0, period);
        for (at, (&before, &code)) in (period..).zip(codes.iter().zip(&codes[period..])) {
            score = (score + if code == before && code >= 0 { 1 } else { -BREAK }).max(0);
            if score >= REPEAT.max(peak) {
                masked[start..=at].fill(UNKNOWN);
                // The cap keeps a long repeat from swallowing what lies between it and the next.
                score = score.min(2 * REPEAT);
                (peak, start) = (score, at);
            }
            (peak, start) = if score == 0 { (0, at + 1) } else { (peak, start) };
        }
    }
    masked
}

/// The periods whose score reaches [`REPEAT`] anywhere, from one pass with a period in each lane.
fn find_repeating_periods(codes: &[Code]) -> impl Iterator<Item = usize> {
    const LANES: usize = 16;
    let padded = [&[UNKNOWN; LANES], codes].concat();
    let peaks = dispatch!(Level::new(), simd => {
        let (mut scores, mut peaks) = (u8x16::splat(simd, 0), u8x16::splat(simd, 0));
        let (gain, zero) = (u8x16::splat(simd, 1 + BREAK as u8), scores);
        for (&code, preceding) in codes.iter().zip(padded.array_windows::<LANES>()) {
            // An unknown base matches nothing, not even another.
            let is_match = i8x16::load_array(simd, *preceding).simd_eq(code.max(-1));
            scores = scores.saturating_add(is_match.select(gain, zero)).saturating_sub(BREAK as u8);
            peaks = peaks.max(scores);
        }
        peaks.to_array()
    });
    (1..=MAX_PERIOD).filter(move |period| i32::from(peaks[LANES - period]) >= REPEAT)
}
