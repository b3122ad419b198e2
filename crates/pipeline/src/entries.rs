//! The records of a file of sequences, of structures or of features.

mod content;

use std::{iter, path::Path, sync::Arc};

use ribolearn_core::{Names, Progress, Sequence, text};
use ribolearn_expr::SampleTable;
use ribolearn_seq::{Input, LabelTable, Lineage, Reader, Record};
use ribolearn_structure::Structure;
use sprs::CsVec;

use self::content::Content;
use crate::DatasetError;

/// A record, with the structure or the features that its file gives it.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Its id, line and sequence, which is empty for a row of features.
    pub record: Record,
    pub(crate) lineage: Lineage,
    pub(crate) extra: Extra,
}

#[derive(Clone, Debug)]
pub(crate) enum Extra {
    Nothing,
    Structure(Structure),
    /// The rows of one file share their names, which then compare at once.
    Row {
        features: Arc<Names>,
        values: CsVec<f32>,
        class: Option<String>,
    },
}

impl Entry {
    /// Its entry in `table`, or without one the class that its file gives it.
    pub(crate) fn class<'a>(&'a self, table: Option<&'a LabelTable>) -> Option<&'a str> {
        match (table, &self.extra) {
            (Some(table), _) => table.get(&self.record.id),
            (None, Extra::Row { class, .. }) => class.as_deref(),
            (None, _) => self.record.label(),
        }
    }

    /// Whether both can be in one [`Batch`](crate::Batch).
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        match (&self.extra, &other.extra) {
            (Extra::Row { features, .. }, Extra::Row { features: others, .. }) => {
                features == others
            }
            (one, other) => std::mem::discriminant(one) == std::mem::discriminant(other),
        }
    }
}

/// Streams the entries of a file, whose kind is told from its content. A table is read whole.
pub struct Entries {
    name: String,
    entries: Box<dyn Iterator<Item = Result<Entry, DatasetError>> + Send>,
}

impl Entries {
    /// Opens a file, or standard input if `path` is `-`. `progress` is warned of any columns that
    /// are left out.
    pub fn open(path: &Path, progress: &dyn Progress) -> Result<Self, DatasetError> {
        let (name, bytes) = text::open(path);
        let bytes = bytes.and_then(text::decompress).map_err(|error| ribolearn_seq::Error {
            file: name.clone(),
            line: None,
            cause: error.into(),
        })?;
        match Content::of(bytes) {
            (Content::Sequences, bytes) => Self::sequences(Input::new(name, bytes)?),
            (Content::Structures, bytes) => Ok(Self::structures(Input::new(name, bytes)?)),
            (Content::Table, bytes) => {
                let table = SampleTable::read(&name, bytes)?;
                table.warnings().iter().for_each(|warning| progress.warn(warning));
                Ok(Self::rows(name, table))
            }
        }
    }

    /// Reads `input` as sequences alone.
    pub fn sequences(input: Input) -> Result<Self, DatasetError> {
        let name = input.name().to_owned();
        let entries = Reader::new(input)?.with_lineages().map(|item| {
            let (record, lineage) = item?;
            Ok(Entry { record, lineage, extra: Extra::Nothing })
        });
        Ok(Self { name, entries: Box::new(entries) })
    }

    /// The path as it was given, or `stdin`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Records without a name are called after the file: `x`, `x_2`, `x_3`.
    fn structures(input: Input) -> Self {
        let (name, file) = (input.name().to_owned(), input.name().to_owned());
        let (mut reader, stem) = (ribolearn_structure::Reader::new(input), stem(&name));
        let entries = iter::from_fn(move || Some((reader.next()?, reader.line())));
        let entries = entries.zip(1..).map(move |((read, line), number)| {
            let read = read.map_err(|error| DatasetError::Structure(file.clone(), error))?;
            let (id, description) = match (read.header.split_once(char::is_whitespace), number) {
                (Some((id, description)), _) => (id.into(), description.trim().into()),
                _ if !read.header.is_empty() => (read.header, String::new()),
                (_, 1) => (stem.clone(), String::new()),
                _ => (format!("{stem}_{number}"), String::new()),
            };
            let sequence = read.structure.sequence().clone();
            let record = Record { id, description, sequence, line };
            Ok(Entry { lineage: (&record).into(), record, extra: Extra::Structure(read.structure) })
        });
        Self { name, entries: Box::new(entries) }
    }

    fn rows(name: String, table: SampleTable) -> Self {
        let features = Arc::new(table.matrix().schema().clone());
        let entries = (0..table.lines().len()).map(move |row| {
            let (id, line) = (table.matrix().ids()[row].clone(), table.lines()[row]);
            let record =
                Record { id, description: String::new(), sequence: Sequence::default(), line };
            let values = table.matrix().values().outer_view(row).expect("a row a line").to_owned();
            let class = table.class(row).map(str::to_owned);
            let extra = Extra::Row { features: features.clone(), values, class };
            Ok(Entry { record, lineage: Lineage::default(), extra })
        });
        Self { name, entries: Box::new(entries) }
    }
}

impl Iterator for Entries {
    type Item = Result<Entry, DatasetError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.entries.next()
    }
}

/// The name of a file without its folder, its ending and that of any compression.
fn stem(file: &str) -> String {
    let endings = [".gz", ".bgz", ".bz2", ".xz", ".zst"];
    let plain = endings.iter().find_map(|ending| file.strip_suffix(ending)).unwrap_or(file);
    Path::new(plain).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
