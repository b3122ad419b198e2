//! Holding a part of the built-in model's training set out.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use rand::seq::IndexedRandom;
use ribolearn::{core::Rng, pipeline::Labelled};

use crate::shipped::{Corpus, negatives::Source};

/// One in so many records, families and clans is held out, and one in so many genes and blocks.
const RNA_SHARE: usize = 10;
const SOURCE_SHARE: usize = 5;
/// Sources that share so many nucleotides in a row are taken for isoforms or copies.
const SHARED: usize = 40;

/// What was taken out of a [`Corpus`].
pub struct HeldOut {
    /// Records whose family stays, of the classes and of other types.
    pub known: Vec<Labelled>,
    pub known_others: Vec<Labelled>,
    /// Whole clans and families, and whole genes and blocks.
    pub new: Corpus,
}

impl HeldOut {
    pub fn take(corpus: &mut Corpus, rng: &mut Rng) -> Self {
        let classes = clans(&corpus.classed, rng);
        let others = &classes | &clans(&corpus.others, rng);
        let take = |records: &mut Vec<Labelled>, clans: &BTreeSet<String>| {
            records
                .extract_if(.., |one| clan(one).is_some_and(|clan| clans.contains(clan)))
                .collect()
        };
        let new = Corpus {
            classed: take(&mut corpus.classed, &classes),
            others: take(&mut corpus.others, &others),
            mrna: sources(&mut corpus.mrna, rng),
            lncrna: sources(&mut corpus.lncrna, rng),
            genome: sources(&mut corpus.genome, rng),
        };
        let known = members(&mut corpus.classed, rng);
        Self { known, known_others: members(&mut corpus.others, rng), new }
    }
}

/// Takes out random records, with their copies, of families that keep others.
pub fn members(records: &mut Vec<Labelled>, rng: &mut Rng) -> Vec<Labelled> {
    let drawn = records.sample(rng, records.len() / RNA_SHARE).map(|one| one.sequence.clone());
    let mut drawn = HashSet::<_>::from_iter(drawn);
    let staying = records.iter().filter(|one| !drawn.contains(&one.sequence));
    let staying = HashSet::<_>::from_iter(staying.map(|one| &one.family));
    for one in records.iter().filter(|one| !staying.contains(&one.family)) {
        drawn.remove(&one.sequence);
    }
    records.extract_if(.., |one| drawn.contains(&one.sequence)).collect()
}

/// The record's clan, or its family if it is in none.
fn clan(record: &Labelled) -> Option<&String> {
    record.clan.as_ref().or(record.family.as_ref())
}

/// Some clans of each class that has three or more. The two of group II introns are different
/// parts of one molecule, so neither could tell of the other.
fn clans(records: &[Labelled], rng: &mut Rng) -> BTreeSet<String> {
    let mut classes = BTreeMap::<_, BTreeSet<_>>::new();
    records.iter().for_each(|one| classes.entry(&one.class).or_default().extend(clan(one)));
    let several = classes.into_values().filter(|clans| clans.len() > 2);
    several.flat_map(|clans| draw(clans, RNA_SHARE, rng)).collect()
}

/// Takes out some groups. Ids such as Ensembl's do not name the gene, so what is still like a
/// source that stays is dropped.
fn sources(sources: &mut Vec<Source>, rng: &mut Rng) -> Vec<Source> {
    fn words(source: &Source) -> impl Iterator<Item = &[u8]> {
        source.sequence.as_str().as_bytes().windows(SHARED)
    }
    let groups = draw(sources.iter().map(|one| &one.group).collect(), SOURCE_SHARE, rng);
    let mut held = Vec::from_iter(sources.extract_if(.., |one| groups.contains(&one.group)));
    let staying = HashSet::<_>::from_iter(sources.iter().flat_map(words));
    held.retain(|one| !words(one).any(|word| staying.contains(word)));
    held
}

fn draw(names: BTreeSet<&String>, one_in: usize, rng: &mut Rng) -> BTreeSet<String> {
    let names = Vec::from_iter(names);
    names.sample(rng, names.len().div_ceil(one_in)).map(|&name| name.clone()).collect()
}

#[cfg(test)]
mod tests;
