//! Training records with their copies, described. This learns nothing, so folds may share it.

use std::{slice, sync::Arc};

use rayon::prelude::*;
use ribolearn_core::{Context, Rows, Samples, Sequence, Strand, seeded};
use ribolearn_fold::Folder;
use ribolearn_structure::Structure;

use super::{Committee, Given, copies, descriptors::describe_approximately};
use crate::{Dataset, Error, inherited};

/// The copies of each kind per record, before their total is clamped to [`COPY_COUNTS`].
const TARGET_COPY_RATE: f64 = 2.0;
const COPY_COUNTS: (f64, f64) = (600.0, 3_000.0);
/// Bounds on the copies per record, which override [`COPY_COUNTS`].
const COPY_RATES: (f64, f64) = (0.25, 20.0);

pub type Examples = Samples<Arc<Example>>;

/// A record and its copies, which go wherever it goes.
pub struct Example {
    pub family: Option<String>,
    pub clan: Option<String>,
    /// The nested part of the structure that came with the record.
    pub structure: Option<Structure>,
    /// The record comes first.
    pub specimens: Vec<Specimen>,
}

/// A sequence on each strand that is read.
pub struct Specimen {
    pub kind: Kind,
    pub strands: Vec<Sequence>,
    pub descriptors: Vec<Vec<f32>>,
    /// Whether `descriptors` are those of an approximate structure.
    pub is_approximate: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Record,
    Altered,
    Decoy,
}

impl Example {
    pub fn sequence(&self) -> &Sequence {
        &self.specimens[0].strands[0]
    }
}

impl Committee {
    pub(crate) fn prepare(
        &self,
        folder: &Folder,
        data: &Dataset,
        Context { seed, progress }: Context,
    ) -> Result<Examples, Error> {
        let (records, classes) = (data.row_count(), data.labels().classes().len());
        for (what, found, limit) in
            [("records", records, Self::MAX_RECORDS), ("classes", classes, Self::MAX_CLASSES)]
        {
            if found > limit {
                return Err(Error::TooMany { what, found, limit });
            }
        }
        let given = data.batch().structures();
        if given.is_some() {
            progress.warn(self.use_of_structures());
        }
        let (rate, exact_rate) = compute_copy_rates(records);
        let exact_rate = if self.uses_folding() && given.is_none() { exact_rate } else { rate };
        let example = |(row, record): (usize, &Sequence)| {
            let rng = &mut seeded(seed);
            rng.set_stream(row as u64 + 1);
            let count_copies =
                |rate: f64| ((row + 1) as f64 * rate) as usize - (row as f64 * rate) as usize;
            let mut sequences = vec![(Kind::Record, record.clone(), false)];
            for index in 0..count_copies(rate) {
                let is_approximate = exact_rate < rate && index >= count_copies(exact_rate);
                // Decoys of the record's own length are the hard ones, which set the rejection
                // limit. They are also the cheapest to fold.
                let decoy = copies::decoy(record, rng);
                let is_long = decoy.len() > record.len();
                sequences.push((Kind::Decoy, decoy, is_approximate && is_long));
                if self.altered {
                    sequences.push((Kind::Altered, copies::altered(record, rng), is_approximate));
                }
            }
            let structure = given.map(|all| all.items()[row].nested());
            let specimen = |(kind, sequence, is_approximate)| {
                let strands = self.read(&sequence);
                let own = structure.as_ref().map(|record| inherited::copied(record, sequence));
                let given = own
                    .as_ref()
                    .map(|own| Given { structures: slice::from_ref(own), mirrored: true });
                let descriptors = if is_approximate {
                    strands.iter().map(|strand| describe_approximately(self, strand)).collect()
                } else {
                    self.describe_strands(folder, &strands, given, 0)
                }?;
                Ok(Specimen { kind, strands, descriptors, is_approximate })
            };
            let specimens = sequences.into_iter().map(specimen).collect::<Result<_, Error>>()?;
            progress.advance(1);
            let (family, clan) = (data.family(row).map(Into::into), data.clan(row).map(Into::into));
            Ok(Arc::new(Example { family, clan, structure, specimens }))
        };
        progress.start("folding", records);
        let sequences = data.sequences().items().par_iter().enumerate().with_max_len(8);
        let examples = sequences.map(example).collect::<Result<_, Error>>()?;
        Ok(Samples::new(data.sequences().ids().clone(), examples)?)
    }

    /// `sequence` on each strand that is read.
    pub(super) fn read(&self, sequence: &Sequence) -> Vec<Sequence> {
        let on = |strand: &Strand| match strand {
            Strand::Plus => sequence.clone(),
            Strand::Minus => sequence.reverse_complement(),
        };
        self.strands().iter().map(on).collect()
    }
}

/// The copies of each kind per record, and how many of those are always folded exactly. Folding
/// them all would dominate the training time of a small data set.
fn compute_copy_rates(record_count: usize) -> (f64, f64) {
    let record_count = record_count as f64;
    let copy_count = (TARGET_COPY_RATE * record_count).clamp(COPY_COUNTS.0, COPY_COUNTS.1);
    let rate = (copy_count / record_count).clamp(COPY_RATES.0, COPY_RATES.1);
    (rate, rate.min(record_count / COPY_COUNTS.1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_small_data_sets_have_approximated_copies() {
        let rates = [6, 300, 1_500, 3_000, 6_000, 90_000].map(compute_copy_rates);
        let expected =
            [(20.0, 0.002), (2.0, 0.1), (2.0, 0.5), (1.0, 1.0), (0.5, 0.5), (0.25, 0.25)];
        assert_eq!(rates, expected);
    }
}
