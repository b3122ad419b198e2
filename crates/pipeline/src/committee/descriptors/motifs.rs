//! Descriptors of the short boxes that mark classes of ncRNA, in their places and settings.

use ndarray::aview1;

use super::{Bases, Block, block, composition::shares, divisor, pairing::Pairing};

/// The chance that a position of a box holds any base, as the rest of the sequence does.
const DEGENERACY: f32 = 0.15;
/// The positions before a box that should close a helix.
const STEM: usize = 10;
/// The letters that boxes are written in.
const LETTERS: [u8; 7] = *b"ACGURYN";
/// Added to a box's mean odds, so that their logarithm is finite.
const MEAN_FLOOR: f32 = 0.05;
/// A box has no weight from this many reaches away from its expected start.
const MAX_REACHES: f32 = 5.0;

/// Where a box is expected. Its weight falls by e with each `reach` nucleotides away from there.
#[derive(Clone, Copy)]
enum Place {
    Anywhere,
    /// Starting this far from the 5′ end, and the reach.
    Early(f32, f32),
    /// Starting this far from the 3′ end, and the reach.
    Late(f32, f32),
    Middle,
}

#[derive(Clone, Copy)]
enum Setting {
    Any,
    Unpaired,
    AfterStem,
    /// After a stem, and inside no pair.
    Hinge,
}

use {Place::*, Setting::*};

const BOXES: &[(&str, Place, Setting)] = &[
    // The C and D boxes of snoRNAs, and their copies further in.
    ("RUGAUGA", Early(6.0, 4.0), Any),
    ("RUGAUGA", Early(0.0, 12.0), Unpaired),
    ("RUGAUGA", Anywhere, Unpaired),
    ("UGAUG", Anywhere, Unpaired),
    ("CUGA", Late(9.0, 4.0), Any),
    ("RUCUGA", Late(0.0, 14.0), Unpaired),
    ("RUCUGA", Anywhere, Unpaired),
    // Their H and ACA boxes, and the CAB box and UG repeats of scaRNAs.
    ("ANANNA", Middle, AfterStem),
    ("ANANNA", Middle, Hinge),
    ("ACA", Late(6.0, 1.5), Any),
    ("ACA", Late(0.0, 14.0), Hinge),
    ("UGAG", Anywhere, Unpaired),
    ("UGUGUG", Anywhere, Any),
    // Terminators, and the signals of translation in leaders and IRESs.
    ("UUUUUU", Late(0.0, 14.0), AfterStem),
    ("UUUUUU", Anywhere, AfterStem),
    ("AGGAGG", Late(14.0, 6.0), Any),
    ("AGGAGG", Anywhere, Any),
    ("AUG", Early(0.0, 12.0), Any),
    ("AUG", Late(3.0, 4.0), Any),
    ("YYYYYYYY", Anywhere, Unpaired),
    // The hammerhead's core, the commonest tetraloops, and the T loop.
    ("CUGANGA", Anywhere, Unpaired),
    ("GAAA", Anywhere, Unpaired),
    ("GNRA", Anywhere, Unpaired),
    ("UUCG", Anywhere, Unpaired),
    ("GUUCRANYC", Late(24.0, 5.0), Any),
];

/// For each box, the mean and the best of its odds against the sequence's own bases.
pub fn blocks(bases: &Bases, pairing: &Pairing) -> [Block; 2] {
    let shares = shares(bases);
    let codes = Vec::from_iter(bases.iter().map(|base| base.map_or(4, |base| base as usize)));
    let depths = Vec::from_iter(pairing.depths());
    let mean = |values: &[f32]| values.iter().sum::<f32>() / divisor(values.len());
    let after_stem = (0..bases.len()).map(|at| mean(&pairing.closes[at.saturating_sub(STEM)..at]));
    let after_stem = Vec::from_iter(after_stem);

    let odds_by_letter = LETTERS.map(|letter| {
        let odds_by_code = odds_of(letter, shares);
        Vec::from_iter(codes.iter().map(|&code| odds_by_code[code]))
    });

    // Each pass over the start positions is a loop that vectorises.
    let score = |&(letters, place, setting): &(&str, Place, Setting)| {
        let (first, weights) = place.compute_weights(bases.len(), letters.len());
        let starts = first..first + weights.len();
        let shift = |offset: usize| starts.start + offset..starts.end + offset;
        if starts.is_empty() {
            return (MEAN_FLOOR.ln(), 0.0);
        }
        let mut terms = match setting {
            Any => vec![1.0; starts.len()],
            Unpaired => {
                let mut means = vec![0.0; starts.len()];
                let fraction = 1.0 / letters.len() as f32;
                for offset in 0..letters.len() {
                    let pairs = means.iter_mut().zip(&pairing.free[shift(offset)]);
                    pairs.for_each(|(mean, free)| *mean += fraction * free);
                }
                means
            }
            AfterStem => after_stem[shift(0)].to_vec(),
            Hinge => shift(0).map(|at| after_stem[at] * (1.0 - depths[at].min(1.0))).collect(),
        };
        multiply(&mut terms, &weights);
        for (offset, letter) in letters.bytes().enumerate() {
            let index = LETTERS.iter().position(|&known| known == letter).expect("a box's letter");
            multiply(&mut terms, &odds_by_letter[index][shift(offset)]);
        }
        let best = terms.iter().copied().fold(0.0, f32::max);
        let mean = aview1(&terms).sum() / (aview1(&weights).sum() + f32::MIN_POSITIVE);
        ((mean + MEAN_FLOOR).ln(), (best + 1.0).ln())
    };
    let (means, bests): (Vec<_>, Vec<_>) = BOXES.iter().map(score).unzip();
    [block("box_mean", 1.5, means), block("box_best", 1.0, bests)]
}

impl Place {
    /// The first start position that may have weight, and the weights from there on.
    fn compute_weights(self, sequence_length: usize, box_length: usize) -> (usize, Vec<f32>) {
        let start_count = (sequence_length + 1).saturating_sub(box_length);
        let length = divisor(sequence_length);
        let (centre, reach) = match self {
            Anywhere => return (0, vec![1.0; start_count]),
            Early(start, reach) => (start, reach),
            Late(start, reach) => (length - start, reach),
            Middle => (0.47 * length, 0.1 * length),
        };
        let first = (centre - MAX_REACHES * reach) as usize;
        let end = start_count.min((centre + MAX_REACHES * reach) as usize + 1);
        (first, (first..end).map(|start| fading(start as f32 - centre, reach)).collect())
    }
}

fn multiply(products: &mut [f32], factors: &[f32]) {
    products.iter_mut().zip(factors).for_each(|(product, factor)| *product *= factor);
}

fn fading(distance: f32, reach: f32) -> f32 {
    let reaches = distance.abs() / reach;
    if reaches < MAX_REACHES { (-reaches).exp() } else { 0.0 }
}

/// The odds that A, C, G, U and an ambiguous letter give to a box with `letter` there.
fn odds_of(letter: u8, shares: [f32; 4]) -> [f32; 5] {
    let allowed = |code: usize| match letter {
        b'N' => true,
        b'R' => code.is_multiple_of(2),
        b'Y' => !code.is_multiple_of(2),
        _ => letter == b"ACGU"[code],
    };
    let chance: f32 = (0..4).filter(|&code| allowed(code)).map(|code| shares[code]).sum();
    std::array::from_fn(|code| match code {
        4 => 1.0,
        _ => DEGENERACY + (1.0 - DEGENERACY) * f32::from(allowed(code)) / chance,
    })
}
