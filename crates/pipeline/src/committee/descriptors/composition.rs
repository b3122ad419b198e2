//! Descriptors of the letters alone.

use ribolearn_core::Base::{self, A, C, G, U};

use super::{Bases, Block, FAINT, block, divisor, profile, words};

/// Lengths at which a descriptor steps up, so that the network can favour a range.
const STEPS: [f32; 10] = [50.0, 65.0, 80.0, 100.0, 125.0, 160.0, 200.0, 260.0, 340.0, 600.0];
/// The letters at each end whose words count, and whose bases are read one by one.
const END_WORDS: usize = 16;
const END_BASES: usize = 8;
/// Where a terminator's tract would lie.
const TAIL: usize = 20;
const TRACTS: [&[Base]; 6] = [&[A], &[C], &[G], &[U], &[A, G], &[C, U]];

pub fn blocks(bases: &Bases, length: usize) -> [Block; 9] {
    let (all, log_length) = (divisor(bases.len()), divisor(length).ln());
    let steps = STEPS.map(|step| (6.0 * (log_length - step.ln())).tanh());
    let shares = shares(bases);
    let [a, c, g, u] = shares;
    let odds = words(bases, 2, |_| 1.0).into_iter().enumerate().map(|(code, count)| {
        ((count + 0.5) / (all + 8.0) / (shares[code / 4] * shares[code % 4])).ln()
    });
    let ends =
        [&bases[..END_WORDS.min(bases.len())], &bases[bases.len().saturating_sub(END_WORDS)..]];
    let end_words = ends.into_iter().flat_map(|end| words(end, 3, |_| 1.0));
    let end_bases = (0..END_BASES).flat_map(|at| [bases.get(at), bases.iter().nth_back(at)]);
    let is_each =
        |found: Option<&Option<Base>>| Base::ALL.map(|base| f32::from(found == Some(&Some(base))));
    let excess = |base: Base| {
        let excess = |found: &Option<Base>| f32::from(*found == Some(base)) - shares[base as usize];
        Vec::from_iter(profile(&Vec::from_iter(bases.iter().map(excess)), 8))
    };
    [
        block("length", 2.0, [log_length].into_iter().chain(steps)),
        block("bases", 1.0, [a, c, g, u, c + g, a + g, g + u]),
        block("dinucleotide_odds", 1.0, odds),
        block("words", FAINT, words(bases, 3, |_| 1.0 / all).into_iter().map(f32::sqrt)),
        block("end_words", FAINT, end_words.map(|count| count.min(1.0))),
        block("end_bases", FAINT, end_bases.flat_map(is_each)),
        block("base_profile", FAINT, Base::ALL.into_iter().flat_map(excess)),
        block("tracts", 1.0, TRACTS.into_iter().flat_map(|members| tracts(bases, members))),
        block("frames", 1.0, frames(bases)),
    ]
}

/// The share of each base, drawn towards a quarter in a short sequence.
pub fn shares(bases: &Bases) -> [f32; 4] {
    let counts = words(bases, 1, |_| 1.0);
    let total: f32 = counts.iter().sum();
    Base::ALL.map(|base| (counts[base as usize] + 2.0) / (total + 8.0))
}

/// The best run of `members`, with a few interruptions: anywhere, and in the tail.
fn tracts(bases: &Bases, members: &[Base]) -> [f32; 2] {
    let (mut run, mut best) = (0_f32, [0_f32; 2]);
    for (at, base) in bases.iter().enumerate() {
        run = (run + if base.is_some_and(|base| members.contains(&base)) { 1.0 } else { -2.0 })
            .max(0.0);
        best = [best[0].max(run), best[1].max(run * f32::from(at + TAIL >= bases.len()))];
    }
    best.map(f32::ln_1p)
}

/// Signs of coding: the longest stretch without a stop codon, and a period of three.
fn frames(bases: &Bases) -> [f32; 2] {
    let is_stop = |codon: &[Option<Base>; 3]| {
        matches!(codon, [Some(U), Some(A), Some(A | G)] | [Some(U), Some(G), Some(A)])
    };
    let open = |frame: usize| {
        let codons = bases.get(frame..).unwrap_or_default().as_chunks().0;
        codons.split(is_stop).map(<[_]>::len).max()
    };
    let by_frame = [0, 1, 2].map(|frame| words(bases, 1, |at| f32::from(at % 3 == frame)));
    let unevenness = |base: usize| {
        let mean = by_frame.iter().map(|counts| counts[base]).sum::<f32>() / 3.0;
        by_frame.iter().map(|counts| (counts[base] - mean).powi(2)).sum::<f32>() / (mean + 1.0)
    };
    let longest = (0..3).filter_map(open).max().unwrap_or(0);
    [3.0 * longest as f32 / divisor(bases.len()), (0..4).map(unevenness).sum::<f32>().ln_1p()]
}
