//! How surprising a score is.
//!
//! Chance gives about K·m·n·e^(−λS) local alignments of score S between m and n bases. Without gaps
//! λ follows from the base composition of the two sides. The corrections below were fitted so that
//! the best hits of shuffled RNA centre near 0 bits.

use std::f32::consts::LN_2;

use super::{
    align::{MATCH, TRANSITION, TRANSVERSION},
    text::Code,
};

const LOG_K: f32 = -2.7;

/// What gaps take from λ.
const GAP_LOSS: f32 = 0.03;

/// An alignment needs room, so it cannot start in about this many of a query's bases.
const EDGE: usize = 25;

/// A larger text has more copies and heavier seeds, so its chance hits grow only as this power.
const GROWTH: f32 = 0.9;

pub struct Significance {
    query: [f32; 4],
    log_space: f32,
}

impl Significance {
    pub fn new(query: &[Code], text_size: usize) -> Self {
        let known = query.iter().filter(|&&code| code >= 0).count();
        let starts = known.saturating_sub(EDGE).max(5) as f32;
        Self {
            query: composition(query),
            log_space: starts.ln() + GROWTH * (text_size as f32).ln(),
        }
    }

    pub fn bits(&self, score: u16, reference: &[Code]) -> f32 {
        let reference = composition(reference);
        let share = |change: usize| (0..4).map(|at| self.query[at] * reference[at ^ change]).sum();
        let lambda = (lambda(share(0), share(1)) - GAP_LOSS).max(0.0);
        (lambda * f32::from(score) - self.log_space - LOG_K) / LN_2
    }
}

/// The share of each base, with a few of each added so that a short sequence is not extreme.
fn composition(codes: &[Code]) -> [f32; 4] {
    let mut counts = [2u32; 4];
    for chunk in codes.chunks(u8::MAX.into()) {
        for (base, count) in (0..).zip(&mut counts) {
            *count += u32::from(chunk.iter().map(|&code| u8::from(code == base)).sum::<u8>());
        }
    }
    let total = counts.iter().sum::<u32>() as f32;
    counts.map(|count| count as f32 / total)
}

/// The λ > 0 at which the mean of e^(λ·score) over chance pairs is 1, or about 0 if there is none.
fn lambda(matches: f32, transitions: f32) -> f32 {
    // Two sides of opposite composition are no more surprising than even ones.
    let matches = matches.max(0.25);
    let terms =
        [(matches, MATCH), (transitions, TRANSITION), (1.0 - matches - transitions, TRANSVERSION)];
    // Newton's method in e^λ, from above, where the mean is convex.
    let mut root = 1.35f32;
    for _ in 0..5 {
        let (mut mean, mut slope) = (0.0, 0.0);
        for (share, score) in terms {
            let term = share * root.powi(score.into());
            (mean, slope) = (mean + term, slope + term * f32::from(score));
        }
        root = (root - root * (mean - 1.0) / slope.max(1e-6)).max(1.0);
    }
    root.ln()
}
