//! Structures that come with the records, in place of the nested one that is predicted.
//!
//! Pair probabilities still come from the sequence, since a single structure has none.

use std::borrow::Cow;

use ndarray::Array2;
use rayon::prelude::*;
use ribolearn_core::{DenseMatrix, Progress, Rows, Sequence};
use ribolearn_fold::Folder;
use ribolearn_structure::Structure;

use super::{
    Committee, Part,
    descriptors::{describe, schema},
};
use crate::{Batch, Error, inherited};

/// A structure for each record.
#[derive(Clone, Copy)]
pub struct Given<'a> {
    pub structures: &'a [Structure],
    /// Whether the minus strand gets the mirror image, as it does in training on given structures.
    /// Otherwise it is folded.
    pub mirrored: bool,
}

impl Committee {
    /// The descriptors of each of a record's `strands`, where the record is `row` of `given`.
    pub(super) fn describe_strands(
        &self,
        folder: &Folder,
        strands: &[Sequence],
        given: Option<Given>,
        row: usize,
    ) -> Result<Vec<Vec<f32>>, Error> {
        let structure = |strand| {
            let Given { structures, mirrored } = given?;
            match strand {
                0 => Some(Cow::Borrowed(&structures[row])),
                _ => mirrored.then(|| Cow::Owned(inherited::reversed(&structures[row].nested()))),
            }
        };
        let each = strands.iter().enumerate();
        each.map(|(at, strand)| describe(self, folder, strand, structure(at).as_deref())).collect()
    }

    /// The descriptors of each record, as it is written.
    pub(crate) fn describe_all(
        &self,
        folder: &Folder,
        batch: &Batch,
        progress: &dyn Progress,
    ) -> Result<DenseMatrix, Error> {
        let (names, _) = schema(self, folder)?;
        if names.is_empty() {
            let problem = "`parts` names no descriptors: `composition`, `structure` or `motifs`";
            return Err(crate::RecipeError::setting("committee", problem).into());
        }
        progress.start("describing", batch.row_count());
        let rows = batch.sequences().items().par_iter().enumerate().map(|(row, sequence)| {
            let given = batch.structures().map(|all| &all.items()[row]);
            describe(self, folder, sequence, given).inspect(|_| progress.advance(1))
        });
        let values = rows.collect::<Result<Vec<_>, _>>()?.concat();
        let values = Array2::from_shape_vec((batch.row_count(), names.len()), values);
        Ok(DenseMatrix::new(batch.ids().clone(), names, values.expect("a value a name"))?)
    }

    /// What a user who gives structures should know.
    pub(crate) fn use_of_structures(&self) -> &'static str {
        if self.uses(Part::Structure) {
            "a committee takes helices and loops from the given structures, but most of its evidence from the sequences; the recipe `nrc` rests on structures alone"
        } else {
            "the structures are not used, since the committee's `parts` lack `structure`"
        }
    }
}
