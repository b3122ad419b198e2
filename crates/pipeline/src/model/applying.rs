//! What a model makes of records.

use ribolearn_core::{
    Predict, Probabilities, Progress, Rows, Samples, Sequence, Silent, SparseMatrix, Transform,
};
use ribolearn_structure::Structure;

use super::{Fitted, Model};
use crate::{
    Batch, Call, Error, Rejection, Status,
    committee::{Depth, FittedCommittee, Given},
    featuriser::sparse,
    prepare,
    verdict::{Verdict, scores},
};

impl Model {
    /// One call for each sequence, in order.
    pub fn classify(
        &self,
        sequences: &Samples<Sequence>,
        rejection: Rejection,
    ) -> Result<Vec<Call>, Error> {
        self.classify_batch(&sequences.clone().into(), rejection)
    }

    /// One call for each record, in order. A table's columns are matched by name.
    pub fn classify_batch(&self, batch: &Batch, rejection: Rejection) -> Result<Vec<Call>, Error> {
        let blank = |row| Call::blank(self.recipe.records.status_in(batch, row));
        let mut calls = Vec::from_iter((0..batch.row_count()).map(blank));
        let rows = Vec::from_iter((0..calls.len()).filter(|&row| calls[row].status == Status::Ok));
        let usable = batch.select(&rows);
        let verdicts = match &self.fitted {
            Fitted::Subgraphs(fitted) => fitted.judge(&self.structures(&usable)?)?,
            Fitted::Committee(fitted) => self.consult(fitted, &usable, rejection.into())?,
            Fitted::Table(_) => Verdict::of_classifier(&self.probabilities(&usable, rejection)?),
        };
        for (row, verdict) in rows.into_iter().zip(verdicts) {
            calls[row] = verdict.call(self.classes(), rejection);
        }
        Ok(calls)
    }

    /// What a user should know of how it treats the structures in `batch`, or their absence.
    pub fn caution(&self, batch: &Batch) -> Option<&'static str> {
        match (batch.structures(), &self.recipe.committee) {
            (None, _) if self.given_structures && batch.features().is_none() => Some(
                "the model was trained on given structures, and these records have none, so they are folded; calls may suffer if those came from another source",
            ),
            (Some(_), Some(committee)) => Some(committee.use_of_structures()),
            _ => None,
        }
    }

    /// The probability of every class, for records that have passed the screen. A committee adds
    /// `none` if `rejection` is allowed; to any other model, that is a class like the rest.
    pub(crate) fn probabilities(
        &self,
        batch: &Batch,
        rejection: Rejection,
    ) -> Result<Probabilities, Error> {
        match &self.fitted {
            Fitted::Subgraphs(fitted) => fitted.probabilities(&self.structures(batch)?),
            Fitted::Committee(fitted) => {
                let verdicts = self.consult(fitted, batch, rejection.into())?;
                scores(&verdicts, batch.ids(), self.classes(), rejection)
            }
            Fitted::Table(fitted) => fitted.predict(batch.features().ok_or(Error::NeedsTable)?),
        }
    }

    /// For each sequence, probabilities that start with those of the classes. They come from all
    /// the evidence, so that a small change to a sequence changes them little.
    pub(crate) fn smooth_probabilities(
        &self,
        sequences: &Samples<Sequence>,
    ) -> Result<Vec<Vec<f32>>, Error> {
        let batch = sequences.clone().into();
        let Fitted::Committee(fitted) = &self.fitted else {
            let all = self.probabilities(&batch, Rejection::Never)?;
            return Ok(all.values().outer_iter().map(|row| row.to_vec()).collect());
        };
        Ok(self.consult(fitted, &batch, Depth::Full)?.iter().map(Verdict::joint).collect())
    }

    /// The values of its [features](Self::features), for records that have passed the screen.
    pub(crate) fn features_of(
        &self,
        batch: &Batch,
        progress: &dyn Progress,
    ) -> Result<SparseMatrix, Error> {
        match &self.fitted {
            Fitted::Subgraphs(fitted) => sparse(
                &fitted.matcher.transform(&prepare::structures(&self.folder, batch, progress)?)?,
            ),
            Fitted::Committee(fitted) => {
                sparse(&fitted.settings.describe_all(&self.folder, batch, progress)?)
            }
            Fitted::Table(_) => Err(Error::AlreadyFeatures),
        }
    }

    fn structures(&self, batch: &Batch) -> Result<Samples<Structure>, Error> {
        refuse_table(batch)?;
        prepare::structures(&self.folder, batch, &Silent)
    }

    fn consult(
        &self,
        committee: &FittedCommittee,
        batch: &Batch,
        depth: Depth,
    ) -> Result<Vec<Verdict>, Error> {
        refuse_table(batch)?;
        let is_given = self.given_structures || batch.structures().is_some();
        let structures = is_given.then(|| self.structures(batch)).transpose()?;
        let given = structures
            .as_ref()
            .map(|all| Given { structures: all.items(), mirrored: self.given_structures });
        committee.judge(&self.folder, batch.sequences().items(), given, depth)
    }
}

fn refuse_table(batch: &Batch) -> Result<(), Error> {
    batch.features().map_or(Ok(()), |_| Err(Error::NeedsSequences))
}
