//! Records of one kind, as a model takes them.

use std::sync::Arc;

use ribolearn_core::{Names, Rows, Samples, Sequence, SparseMatrix};
use ribolearn_structure::Structure;
use sprs::CsMat;

use crate::{Entry, entries::Extra};

/// Sequences alone, sequences with the structures that stand in for predicted ones, or rows of
/// features.
///
/// ```
/// use ribolearn_core::Samples;
/// use ribolearn_pipeline::Batch;
/// use ribolearn_structure::Structure;
///
/// let hairpin = Structure::from_dot_bracket("GAAAC".parse()?, "(...)")?;
/// let batch = Batch::from(Samples::from_iter([("hairpin", hairpin)]));
/// assert_eq!(batch.sequences().items()[0].as_str(), "GAAAC");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    sequences: Samples<Sequence>,
    structures: Option<Samples<Structure>>,
    features: Option<SparseMatrix>,
}

impl Batch {
    /// One batch for each run of entries that are of one kind.
    pub fn runs(entries: Vec<Entry>) -> Vec<Self> {
        let lengths = Vec::from_iter(entries.chunk_by(Entry::is_like).map(<[_]>::len));
        let mut entries = entries.into_iter();
        lengths.into_iter().map(|length| Self::of(entries.by_ref().take(length))).collect()
    }

    /// `entries` must be of one kind.
    pub(crate) fn of(entries: impl IntoIterator<Item = Entry>) -> Self {
        let (mut sequences, mut structures, mut table) = (Vec::new(), Vec::new(), None);
        for Entry { record, extra, .. } in entries {
            match extra {
                Extra::Nothing => {}
                Extra::Structure(structure) => structures.push(structure),
                Extra::Row { features, values, .. } => {
                    let empty = || (CsMat::empty(sprs::CSR, features.len()), features.clone());
                    let (rows, features) = table.unwrap_or_else(empty);
                    table = Some((rows.append_outer_csvec(values.view()), features));
                }
            }
            sequences.push((record.id, record.sequence));
        }
        let sequences = Samples::from_iter(sequences);
        let ids = || sequences.ids().clone();
        let named = |(rows, features): (_, Arc<Names>)| {
            SparseMatrix::new(ids(), Names::clone(&features), rows).expect("a row an entry")
        };
        let structures = (!structures.is_empty())
            .then(|| Samples::new(ids(), structures).expect("a structure an entry"));
        Self { structures, features: table.map(named), sequences }
    }

    /// The id of each record.
    pub fn ids(&self) -> &Names {
        self.sequences.ids()
    }

    /// The sequences, which are empty for rows of features.
    pub fn sequences(&self) -> &Samples<Sequence> {
        &self.sequences
    }

    /// The structures, if they were given.
    pub fn structures(&self) -> Option<&Samples<Structure>> {
        self.structures.as_ref()
    }

    /// The features, if they were given. NaN is a missing value.
    pub fn features(&self) -> Option<&SparseMatrix> {
        self.features.as_ref()
    }
}

impl From<Samples<Sequence>> for Batch {
    fn from(sequences: Samples<Sequence>) -> Self {
        Self { sequences, structures: None, features: None }
    }
}

impl From<Samples<Structure>> for Batch {
    fn from(structures: Samples<Structure>) -> Self {
        let sequences = structures.items().iter().map(|structure| structure.sequence().clone());
        let sequences = structures.ids().iter().zip(sequences).collect();
        Self { sequences, structures: Some(structures), features: None }
    }
}

impl From<SparseMatrix> for Batch {
    fn from(features: SparseMatrix) -> Self {
        let sequences = features.ids().iter().map(|id| (id, Sequence::default())).collect();
        Self { sequences, structures: None, features: Some(features) }
    }
}

impl Rows for Batch {
    fn row_count(&self) -> usize {
        self.sequences.row_count()
    }

    fn select(&self, rows: &[usize]) -> Self {
        Self {
            sequences: self.sequences.select(rows),
            structures: self.structures().map(|structures| structures.select(rows)),
            features: self.features().map(|features| features.select(rows)),
        }
    }
}
