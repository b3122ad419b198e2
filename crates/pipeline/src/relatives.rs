//! Which records are copies or relatives of others.

use std::collections::{BTreeSet, HashSet};

use rayon::prelude::*;
use ribolearn_core::{Labels, Rows, Sequence, SparseMatrix};
use ribolearn_fold::MAX_LENGTH;
use ribolearn_kmer::Index;

use crate::{Dataset, Error, table::arranged};

/// The identity from which two sequences are near copies.
pub(crate) const NEAR_IDENTITY: f32 = 0.8;

impl Dataset {
    /// The sequences as they are searched. One that no recipe can use, such as a chromosome, is
    /// cut short, lest it cost more than all the others.
    pub(crate) fn searched(&self) -> Vec<Sequence> {
        let start = |sequence: &Sequence| sequence.slice(..sequence.len().min(MAX_LENGTH));
        self.sequences().items().iter().map(start).collect()
    }

    /// The rows whose sequence, or whose row of features, does not occur in `other`.
    pub fn rows_absent_from(&self, other: &Self) -> Vec<usize> {
        if let Some((ours, theirs)) = self.batch().features().zip(other.batch().features()) {
            let bits =
                |table| arranged(table, theirs.schema(), |_| f32::NAN).map(|it| row_bits(&it));
            let known = HashSet::<_>::from_iter(bits(theirs).unwrap_or_default());
            let ours = bits(ours).unwrap_or_default();
            let is_known = |row| ours.get(row).is_some_and(|row| known.contains(row));
            return (0..self.row_count()).filter(|&row| !is_known(row)).collect();
        }
        let known = HashSet::<_>::from_iter(other.sequences().items());
        let sequences = self.sequences().items();
        (0..sequences.len()).filter(|&row| !known.contains(&sequences[row])).collect()
    }

    /// The rows whose sequence has neither a copy nor a near copy in `other`.
    pub fn rows_unlike(&self, other: &Self) -> Result<Vec<usize>, Error> {
        if self.batch().features().or(other.batch().features()).is_some() {
            return Ok(self.rows_absent_from(other));
        }
        let (index, sequences) = (Index::new(&other.searched())?, self.searched());
        let absent = self.rows_absent_from(other).into_par_iter();
        Ok(absent.filter(|&row| !index.has_near_copy(&sequences[row], NEAR_IDENTITY)).collect())
    }

    /// Each record's [family](Self::family). Fails if one has none.
    pub fn families(&self) -> Result<Labels, Error> {
        let family = |(row, id): (usize, &String)| {
            self.family(row).ok_or_else(|| Error::NoFamily(id.clone()))
        };
        self.sequences().ids().iter().enumerate().map(family).collect()
    }

    /// The classes of several [families](Self::families). Any other has nothing left to train on
    /// once its family is held out.
    pub fn classes_of_several_families(&self) -> Result<Self, Error> {
        let families = groups_in_each_class(self.labels(), &self.families()?);
        let rows = (0..self.row_count()).filter(|&row| families[self.labels().codes()[row]] > 1);
        Ok(self.select(&Vec::from_iter(rows)))
    }
}

fn row_bits(table: &SparseMatrix) -> Vec<Vec<(usize, u32)>> {
    let rows = table.values().outer_iterator();
    rows.map(|row| row.iter().map(|(column, value)| (column, value.to_bits())).collect()).collect()
}

/// How many of `groups` each class has rows in.
pub(crate) fn groups_in_each_class(labels: &Labels, groups: &Labels) -> Vec<usize> {
    let count =
        |rows: Vec<usize>| BTreeSet::from_iter(rows.iter().map(|&row| groups.codes()[row])).len();
    labels.rows_by_class().into_iter().map(count).collect()
}
