//! Sequences to structures.

use rayon::prelude::*;
use ribolearn_core::{Progress, Samples, Sequence, Silent, Transform};
use ribolearn_structure::Structure;

use crate::{
    Decoder, Ensemble, Error, MAX_LENGTH, Scores, decode::NEGLIGIBLE, partition::Partition,
    scores::Site,
};

/// Folds sequences under one set of scores and thresholds.
pub struct Folder {
    partition: Partition,
    decoder: Decoder,
}

impl Folder {
    /// A folder with other settings than the built-in ones.
    pub fn new(scores: Scores, decoder: Decoder) -> Result<Self, Error> {
        decoder.validate()?;
        Ok(Self { partition: Partition::new(scores), decoder })
    }

    /// The thresholds.
    pub fn decoder(&self) -> &Decoder {
        &self.decoder
    }

    /// The scores.
    pub fn scores(&self) -> &Scores {
        self.partition.scores()
    }

    /// The partition function, and the pairs whose probability is above `cutoff`.
    pub fn ensemble(&self, sequence: &Sequence, cutoff: f32) -> Result<Ensemble, Error> {
        Ensemble::new(&self.partition, &sites(sequence)?, cutoff)
    }

    /// The structure of maximum expected accuracy, pseudoknots included.
    pub fn fold(&self, sequence: &Sequence) -> Result<Structure, Error> {
        let notation = self.decoder.decode(&self.partition, &sites(sequence)?)?;
        Ok(Structure::from_dot_bracket(sequence.clone(), &notation).expect("each level is nested"))
    }

    /// The pairs above 1%, and the nested structure of maximum expected accuracy that they give.
    /// It takes about half as long as [`Self::fold`].
    pub fn fold_nested(&self, sequence: &Sequence) -> Result<(Ensemble, Structure), Error> {
        let ensemble = self.ensemble(sequence, NEGLIGIBLE)?;
        let pairs = self.decoder.first_level(ensemble.pairs.clone());
        let structure = Structure::from_pairs(sequence.clone(), pairs.iter().map(|p| (p.i, p.j)));
        Ok((ensemble, structure.expect("the pairs are nested")))
    }

    /// Folds the sequences in parallel, and advances `progress` by a step for each.
    pub fn fold_each(
        &self,
        sequences: &[Sequence],
        progress: &dyn Progress,
    ) -> Vec<Result<Structure, Error>> {
        let fold = |sequence| {
            let structure = self.fold(sequence);
            progress.advance(1);
            structure
        };
        // One record a task, since a long one costs as much as a thousand short ones.
        sequences.par_iter().with_max_len(1).map(fold).collect()
    }

    /// As [`Self::fold_each`], but keeps the ids and fails if any sequence does.
    pub fn fold_all(
        &self,
        sequences: &Samples<Sequence>,
        progress: &dyn Progress,
    ) -> Result<Samples<Structure>, Error> {
        let structures =
            self.fold_each(sequences.items(), progress).into_iter().collect::<Result<_, _>>()?;
        Ok(Samples::new(sequences.ids().clone(), structures).expect("one structure a sequence"))
    }
}

/// The length is checked first, as a chromosome's sites would take gigabytes.
fn sites(sequence: &Sequence) -> Result<Vec<Site>, Error> {
    match sequence.len() {
        ..=MAX_LENGTH => Ok(Site::all(sequence)),
        length => Err(Error::TooLong(length)),
    }
}

impl Default for Folder {
    fn default() -> Self {
        Self { partition: Partition::new(Scores::default()), decoder: Decoder::default() }
    }
}

impl Transform<Samples<Sequence>> for Folder {
    type Output = Samples<Structure>;
    type Error = Error;

    fn transform(&self, input: &Samples<Sequence>) -> Result<Self::Output, Error> {
        self.fold_all(input, &Silent)
    }
}
