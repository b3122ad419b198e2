//! Sequences with their classes.

mod read;

use std::collections::HashMap;

use ribolearn_core::{Labels, Rows, Samples, Sequence};

pub use self::read::DatasetError;
pub(crate) use self::read::read_alike;
use crate::{Batch, NO_CLASS};

/// Labelled sequences, or the structures or features that stand in for them.
///
/// ```
/// use ribolearn_pipeline::{Dataset, Labelled};
///
/// let (id, sequence) = ("RF00005_phe".into(), "GCGGAUUUAGCUCAG".parse()?);
/// let data = Dataset::new([Labelled { id, sequence, class: "tRNA".into(), family: None, clan: None }]);
/// assert_eq!(data.family(0), Some("RF00005"));
/// assert_eq!(Dataset::new(data.records()), data);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Dataset {
    batch: Batch,
    labels: Labels,
    families: Vec<Option<String>>,
    clans: Vec<Option<String>>,
}

/// One record of a [`Dataset`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Labelled {
    /// Its name, which others may share.
    pub id: String,
    /// Its nucleotides.
    pub sequence: Sequence,
    /// Its class, or [`NO_CLASS`] if it belongs to none.
    pub class: String,
    /// The family of homologous sequences that it is in.
    pub family: Option<String>,
    /// The clan of related families that it is in.
    pub clan: Option<String>,
}

impl Dataset {
    /// Gathers records. [`NO_CLASS`] may be in any letter case. A record without a family gets the
    /// Rfam accession that starts its id, if one does, as in `RF00001_AF095839`. One member that
    /// names a clan brings the rest of its family along.
    pub fn new(records: impl IntoIterator<Item = Labelled>) -> Self {
        let (sequences, classes, families, mut clans): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) = records
            .into_iter()
            .map(|Labelled { id, sequence, class, family, clan }| {
                let family = family.or_else(|| accession(&id));
                ((id, sequence), class, family, clan)
            })
            .collect();
        let named = families
            .iter()
            .zip(&clans)
            .filter_map(|(family, clan)| family.clone().zip(clan.clone()));
        let of_family = HashMap::<_, _>::from_iter(named);
        for (clan, family) in clans.iter_mut().zip(&families).filter(|(clan, _)| clan.is_none()) {
            *clan = family.as_ref().and_then(|family| of_family.get(family)).cloned();
        }
        let labels = classes.iter().map(|class| stored(class)).collect();
        Self { batch: Samples::from_iter(sequences).into(), labels, families, clans }
    }

    /// A copy of each record, in order, without any structure or features.
    pub fn records(&self) -> impl ExactSizeIterator<Item = Labelled> {
        (0..self.row_count()).map(|row| self.record(row))
    }

    /// The records as they were given.
    pub fn batch(&self) -> &Batch {
        &self.batch
    }

    /// The sequences, which are empty for rows of features.
    pub fn sequences(&self) -> &Samples<Sequence> {
        self.batch.sequences()
    }

    /// Their classes.
    pub fn labels(&self) -> &Labels {
        &self.labels
    }

    /// The family of a row, if it has one.
    pub fn family(&self, row: usize) -> Option<&str> {
        self.families.get(row)?.as_deref()
    }

    /// The clan of a row, if it has one.
    pub fn clan(&self, row: usize) -> Option<&str> {
        self.clans.get(row)?.as_deref()
    }

    fn record(&self, row: usize) -> Labelled {
        Labelled {
            id: self.batch.ids()[row].clone(),
            sequence: self.sequences().items()[row].clone(),
            class: self.labels.classes()[self.labels.codes()[row]].clone(),
            family: self.families[row].clone(),
            clan: self.clans[row].clone(),
        }
    }
}

impl Rows for Dataset {
    fn row_count(&self) -> usize {
        self.labels.row_count()
    }

    /// Classes that are left without a row are dropped.
    fn select(&self, rows: &[usize]) -> Self {
        let labelled = Self::new(rows.iter().map(|&row| self.record(row)));
        Self { batch: self.batch.select(rows), ..labelled }
    }
}

/// `class` as it is stored.
fn stored(class: &str) -> &str {
    if class.eq_ignore_ascii_case(NO_CLASS) { NO_CLASS } else { class }
}

/// The Rfam accession that starts `id`.
fn accession(id: &str) -> Option<String> {
    let (prefix, digits) = (id.get(..2)?, id.get(2..7)?);
    (prefix.eq_ignore_ascii_case("RF") && digits.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| format!("RF{digits}"))
}
