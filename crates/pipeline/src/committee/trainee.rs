//! A committee as cross-validation fits and scores it.

use ribolearn_core::{Context, Fit, Labels, Predict, Probabilities};
use ribolearn_fold::Folder;

use super::{Committee, Examples, FittedCommittee, Given};
use crate::{Error, Rejection, verdict::scores};

pub struct Trainee<'a> {
    pub committee: &'a Committee,
    pub folder: &'a Folder,
}

pub struct Trained<'a> {
    pub committee: FittedCommittee,
    folder: &'a Folder,
    rejection: Rejection,
}

impl<'a> Fit<Examples> for Trainee<'a> {
    type Fitted = Trained<'a>;
    type Error = Error;

    fn fit(
        &self,
        rows: &Examples,
        labels: &Labels,
        context: Context,
    ) -> Result<Trained<'a>, Error> {
        let committee = self.committee.train(self.folder, rows, labels, context)?;
        let rejection = Rejection::in_scoring(labels.classes());
        Ok(Trained { committee, folder: self.folder, rejection })
    }
}

/// Sees only the records' letters and given structures, as `classify` would.
impl Predict<Examples> for Trained<'_> {
    type Error = Error;

    fn predict(&self, rows: &Examples) -> Result<Probabilities, Error> {
        let sequences = Vec::from_iter(rows.items().iter().map(|row| row.sequence().clone()));
        let structures: Option<Vec<_>> =
            rows.items().iter().map(|row| row.structure.clone()).collect();
        let given = structures.as_deref().map(|structures| Given { structures, mirrored: true });
        let verdicts =
            self.committee.judge(self.folder, &sequences, given, self.rejection.into())?;
        scores(&verdicts, rows.ids(), self.committee.classes(), self.rejection)
    }
}
