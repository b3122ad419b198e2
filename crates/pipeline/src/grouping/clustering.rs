//! Clusters of near copies that leave each class something to train on.

use ribolearn_core::{Labels, Progress};
use ribolearn_kmer::clusters;

use super::scorable::{listed, lopsided};
use crate::{Dataset, Error, relatives::NEAR_IDENTITY};

/// A cluster that holds most of a class is clustered again at each of these in turn.
const CLOSER: [f32; 3] = [0.9, 0.95, 1.0];

pub(super) fn near_copies(data: &Dataset, progress: &dyn Progress) -> Result<Labels, Error> {
    let sequences = data.searched();
    let codes = clusters(&sequences, NEAR_IDENTITY)?;
    let mut names = Vec::from_iter(codes.iter().map(usize::to_string));
    let (classes, _) = lopsided(data.labels(), &Labels::from_iter(&names));
    for identity in CLOSER {
        let groups = Labels::from_iter(&names);
        let (_, giants) = lopsided(data.labels(), &groups);
        let rows =
            Vec::from_iter((0..names.len()).filter(|&row| giants.contains(&groups.codes()[row])));
        let members = Vec::from_iter(rows.iter().map(|&row| sequences[row].clone()));
        let codes = clusters(&members, identity)?;
        rows.into_iter().zip(codes).for_each(|(row, code)| names[row] += &format!(".{code}"));
    }
    if !classes.is_empty() {
        progress.warn(&format!(
            "classes whose records are mostly near copies, so that only closer copies share a fold and their figures hold only for such records: {}",
            listed(&classes)
        ));
    }
    Ok(names.into_iter().collect())
}
