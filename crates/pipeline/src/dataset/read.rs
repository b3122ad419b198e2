//! Labelled records from files.

use std::{collections::HashMap, path::PathBuf};

use ribolearn_core::Progress;
use ribolearn_seq::{Input, LabelTable, Lineage};

use super::{Dataset, Labelled, stored};
use crate::{Batch, Entries, Entry, entries::Extra};

/// The name and the entries of a file.
type File = (String, Vec<Entry>);

/// Why a file is not a set of labelled records.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DatasetError {
    /// The file cannot be read.
    #[error(transparent)]
    Read(#[from] ribolearn_seq::Error),
    /// This file of structures cannot be read.
    #[error("{0}: {1}")]
    Structure(String, ribolearn_structure::ReadError),
    /// The table of features cannot be read.
    #[error(transparent)]
    Table(#[from] ribolearn_expr::Error),
    /// The first file does not go with the second.
    #[error(
        "{0}: this is not of one kind with {1}; give sequences alone, structures alone, or tables with the same columns"
    )]
    Mixed(String, String),
    /// No row of this table has a class, and there is no label table.
    #[error("{0}: no row has a class; name its column `class` or `label`, or give a label table")]
    NoClassColumn(String),
    /// A header has no second word, and there is no label table.
    #[error(
        "{file}: line {line}: `{id}` has no class; write it as the header's second word, or give a label table"
    )]
    Unlabelled {
        /// The file.
        file: String,
        /// The line of the header.
        line: usize,
        /// The record.
        id: String,
    },
    /// Two classes differ only in letter case, which may or may not be meant.
    #[error(
        "{file}: line {line}: class `{class}` differs from `{earlier}` only in letter case; spell them alike, or further apart"
    )]
    Spelling {
        /// The file.
        file: String,
        /// The line of the record with the second spelling.
        line: usize,
        /// The second spelling.
        class: String,
        /// The first.
        earlier: String,
    },
    /// The file is empty.
    #[error("{0}: there are no records")]
    Empty(String),
    /// The label table is of other records.
    #[error("{0}: the label table has none of these records' ids")]
    NoIdInTable(String),
}

impl Dataset {
    /// Reads a sequence file. A record's class is its header's second word, or its entry in
    /// `table`; records that the table lacks are left out, and `progress` is told how many. Its
    /// family and clan are its [`Lineage`].
    pub fn read(
        input: Input,
        table: Option<&LabelTable>,
        progress: &dyn Progress,
    ) -> Result<Self, DatasetError> {
        Self::label(vec![whole(Entries::sequences(input)?)?], table, progress)
    }

    /// Like [`read`](Self::read), for files that all hold sequences, or structures, or the same
    /// features. A row of features has its class in a column, and is left out if that is empty.
    pub fn open(
        files: &[PathBuf],
        table: Option<&LabelTable>,
        progress: &dyn Progress,
    ) -> Result<Self, DatasetError> {
        Self::label(read_alike(files, progress)?, table, progress)
    }

    fn label(
        files: Vec<File>,
        table: Option<&LabelTable>,
        progress: &dyn Progress,
    ) -> Result<Self, DatasetError> {
        let (mut records, mut kept, mut unlisted) = (Vec::new(), Vec::new(), Vec::new());
        let mut spellings = HashMap::new();
        for (file, entries) in files {
            for entry in entries {
                let (line, id) = (entry.record.line, entry.record.id.clone());
                let Some(class) = entry.class(table).map(|class| stored(class).to_owned()) else {
                    if table.is_none() && !matches!(entry.extra, Extra::Row { .. }) {
                        return Err(DatasetError::Unlabelled { file, line, id });
                    }
                    unlisted.push((file.clone(), id));
                    continue;
                };
                let earlier =
                    spellings.entry(class.to_lowercase()).or_insert_with(|| class.clone());
                if *earlier != class {
                    let earlier = earlier.clone();
                    return Err(DatasetError::Spelling { file, line, class, earlier });
                }
                let Lineage { family, clan, .. } = entry.lineage.clone();
                records.push(Labelled { id, sequence: Default::default(), class, family, clan });
                kept.push(entry);
            }
        }
        let count = unlisted.len();
        match (unlisted.into_iter().next(), table) {
            (Some((file, _)), None) if kept.is_empty() => {
                return Err(DatasetError::NoClassColumn(file));
            }
            (Some((file, _)), _) if kept.is_empty() => return Err(DatasetError::NoIdInTable(file)),
            (Some((file, first)), _) => progress.warn(&format!(
                "{file}: records left out for having no class{}: {count}, the first `{first}`",
                table.map_or("", |_| " in the label table")
            )),
            (None, _) => {}
        }
        Ok(Self { batch: Batch::of(kept), ..Self::new(records) })
    }
}

/// Each of `files`, none of which is empty, and whose entries can all be in one batch.
pub(crate) fn read_alike(
    files: &[PathBuf],
    progress: &dyn Progress,
) -> Result<Vec<File>, DatasetError> {
    let mut all = Vec::<File>::new();
    for path in files {
        let (name, entries) = whole(Entries::open(path, progress)?)?;
        if let Some((first, _)) = all.first().filter(|first| !first.1[0].is_like(&entries[0])) {
            return Err(DatasetError::Mixed(name, first.clone()));
        }
        all.push((name, entries));
    }
    Ok(all)
}

fn whole(entries: Entries) -> Result<File, DatasetError> {
    let name = entries.name().to_owned();
    match entries.collect::<Result<Vec<_>, _>>()? {
        entries if entries.is_empty() => Err(DatasetError::Empty(name)),
        entries => Ok((name, entries)),
    }
}
