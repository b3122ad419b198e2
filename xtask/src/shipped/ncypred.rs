//! NCYPred's training records, which show how far Rfam's families reach beyond their seeds.

use std::collections::HashSet;

use rayon::prelude::*;
use ribolearn::{
    kmer::Index,
    pipeline::{Labelled, NO_CLASS},
};

use super::Files;

pub const NCYPRED: &str = "ncypred_train.fa.gz";

/// An alignment this significant puts a record in the family of the other.
const BITS: f32 = 13.0;
/// Records that have joined a family draw in others, this many times in all.
const ROUNDS: usize = 3;

/// Whether [`in_families`] gave this record.
pub fn is_aligned(record: &Labelled) -> bool {
    record.id.starts_with(NCYPRED)
}

/// The records that are not among `named` and align with one of their class, in its family.
///
/// The file names no families, so these are model-labelled. The rest are left out, since they could
/// not be held out with their relatives.
pub fn in_families(files: &Files, named: &[Labelled]) -> anyhow::Result<Vec<Labelled>> {
    let mut seen = HashSet::<_>::from_iter(named.iter().map(|record| record.sequence.clone()));
    let mut waiting = Vec::from_iter(files.dataset(NCYPRED)?.records());
    waiting.retain(|record| seen.insert(record.sequence.clone()));
    for record in waiting.iter_mut().filter(|record| record.class.starts_with("Y-RNA")) {
        record.class = NO_CLASS.to_owned();
    }
    waiting.iter_mut().for_each(|record| record.id.insert_str(0, NCYPRED));
    let mut known = named.to_vec();
    for _ in 0..ROUNDS {
        let index = Index::new(&Vec::from_iter(known.iter().map(|one| one.sequence.clone())))?;
        waiting.par_iter_mut().for_each(|record| {
            let hits = index.search(&record.sequence, |other| known[other].class == record.class);
            if let Some(best) = hits.first().filter(|hit| hit.bits >= BITS) {
                let Labelled { family, clan, .. } = known[best.reference].clone();
                (record.family, record.clan) = (family, clan);
            }
        });
        known.extend(waiting.extract_if(.., |record| record.family.is_some()));
    }
    Ok(known.split_off(named.len()))
}
