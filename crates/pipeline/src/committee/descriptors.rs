//! A fixed list of numbers that say what kind of molecule a sequence is, rather than which.

mod composition;
mod loops;
mod motifs;
mod pairing;

use std::ops::Range;

use ribolearn_core::{Base, Names, Sequence};
use ribolearn_fold::{Ensemble, Folder, fold_approximately};
use ribolearn_structure::Structure;

use self::pairing::Pairing;
use super::{Committee, Part};
use crate::{Error, inherited};

/// A longer sequence is described by its length and by its two ends joined, which bounds the time.
const DESCRIBED: usize = 480;

/// The [`Block::emphasis`] of descriptors that mostly tell families apart.
const FAINT: f32 = 0.4;

/// The edges of the stretches that are measured from each end.
const FROM_AN_END: [usize; 7] = [0, 3, 6, 10, 16, 24, 36];

type Bases = [Option<Base>];

/// Related descriptors.
struct Block {
    name: &'static str,
    /// Their standard deviation as the network sees them, beside the noise that it trains on.
    emphasis: f32,
    values: Vec<f32>,
}

fn block(name: &'static str, emphasis: f32, values: impl IntoIterator<Item = f32>) -> Block {
    Block { name, emphasis, values: values.into_iter().collect() }
}

/// The descriptors of one strand. There are none unless a part of `committee` asks for them.
/// A `given` structure takes the place of the predicted one.
pub fn describe(
    committee: &Committee,
    folder: &Folder,
    sequence: &Sequence,
    given: Option<&Structure>,
) -> Result<Vec<f32>, Error> {
    blocks(committee, |sequence| folder.fold_nested(sequence), sequence, given).map(concatenate)
}

/// The same descriptors, with one approximate structure in place of the pair probabilities.
pub fn describe_approximately(
    committee: &Committee,
    sequence: &Sequence,
) -> Result<Vec<f32>, Error> {
    blocks(committee, fold_approximately, sequence, None).map(concatenate)
}

fn concatenate(blocks: Vec<Block>) -> Vec<f32> {
    Vec::from_iter(blocks.iter().map(|block| &block.values[..])).concat()
}

/// The name and the emphasis of each descriptor.
pub fn schema(committee: &Committee, folder: &Folder) -> Result<(Names, Vec<f32>), Error> {
    let blocks = blocks(committee, |empty| folder.fold_nested(empty), &Sequence::default(), None)?;
    let each = blocks.iter().flat_map(|block| {
        (1..=block.values.len()).map(|at| (format!("{}_{at}", block.name), block.emphasis))
    });
    let (names, emphases): (Vec<_>, _) = each.unzip();
    Ok((names.into_iter().collect(), emphases))
}

fn blocks(
    committee: &Committee,
    fold: impl Fn(&Sequence) -> Result<(Ensemble, Structure), ribolearn_fold::Error>,
    whole: &Sequence,
    given: Option<&Structure>,
) -> Result<Vec<Block>, Error> {
    let mut letters = whole.as_str().as_bytes().to_vec();
    if letters.len() > DESCRIBED {
        letters.drain(DESCRIBED / 2..letters.len() - DESCRIBED / 2);
    }
    let sequence = Sequence::new(&letters).expect("the letters are those of a sequence");
    let bases = Vec::from_iter(sequence.bases());
    let mut blocks = Vec::new();
    if committee.uses(Part::Composition) {
        blocks.extend(composition::blocks(&bases, whole.len()));
    }
    if committee.uses_folding() {
        let (ensemble, structure) = fold(&sequence)?;
        let pairing = Pairing::new(&ensemble, bases.len());
        if committee.uses(Part::Structure) {
            blocks.extend(pairing.blocks(&ensemble, &bases));
            let given = given.map(|given| inherited::joined(&given.nested(), sequence));
            blocks.extend(loops::blocks(&given.unwrap_or(structure)));
        }
        if committee.uses(Part::Motifs) {
            blocks.extend(motifs::blocks(&bases, &pairing));
        }
    }
    Ok(blocks)
}

/// `count` to divide by, even when it is zero.
fn divisor(count: usize) -> f32 {
    count.max(1) as f32
}

/// The mean of `values` in each of `parts` equal stretches, and then in those [`FROM_AN_END`].
fn profile(values: &[f32], parts: usize) -> impl Iterator<Item = f32> {
    let all = values.len();
    let equal = (0..parts).map(move |part| part * all / parts..(part + 1) * all / parts);
    let early = FROM_AN_END.windows(2).map(move |edges| edges[0].min(all)..edges[1].min(all));
    let late = early.clone().map(move |stretch| all - stretch.end..all - stretch.start);
    let mean = |at: Range<usize>| values[at.clone()].iter().sum::<f32>() / divisor(at.len());
    equal.chain(early).chain(late).map(mean)
}

/// For each word of `k` bases, the sum of `weight` at the starts where it stands.
fn words(bases: &Bases, k: usize, weight: impl Fn(usize) -> f32) -> Vec<f32> {
    let mut sums = vec![0.0; 1 << (2 * k)];
    for (start, word) in bases.windows(k).enumerate() {
        if let Some(code) = word.iter().try_fold(0, |code, &base| Some(4 * code + base? as usize)) {
            sums[code] += weight(start);
        }
    }
    sums
}

#[cfg(test)]
mod tests;
