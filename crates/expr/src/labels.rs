//! Which genes are positive, and which are negative.

mod column;
mod list;
mod sections;
mod sfari;
mod titles;

use std::{io, path::Path};

use ribolearn_core::text::{self, Stream};
use rustc_hash::FxHashMap;

use self::titles::Title;
use crate::{
    Cause, Error, GeneName, NEGATIVE, POSITIVE,
    error::{Fault, malformed},
    input::Content,
    wording::{quoted, warning},
};

/// Labelled genes: a table of genes and labels, a SFARI Gene export or a plain list.
///
/// A label is `1` or `0`, `yes` or `no`, `true` or `false`, `positive` or `negative`, `case` or
/// `control`, `ASD` or `non-ASD`, in any case. Every gene of a list or a SFARI export is positive.
///
/// ```
/// use ribolearn_expr::GeneLabels;
///
/// let file = tempfile::NamedTempFile::new()?;
/// std::fs::write(&file, "CHD8, SCN2A, PTEN")?;
/// assert!(!GeneLabels::open(file.path())?.has_negatives());
///
/// std::fs::write(&file, "gene\tgroup\nCHD8\tcase\nALB\tcontrol\n")?;
/// assert!(GeneLabels::open(file.path())?.has_negatives());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GeneLabels {
    name: String,
    pub(crate) entries: Vec<Entry>,
    /// Whether the file names genes and gives no labels.
    pub(crate) is_list: bool,
    /// The titles in a list that name a class.
    titles: Vec<Title>,
    pub(crate) warnings: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub name: GeneName,
    pub line: usize,
    /// `None` where the label is missing.
    pub positive: Option<bool>,
    /// SFARI's score, from 1 for the strongest evidence.
    pub grade: Option<f32>,
}

impl Entry {
    /// Fails if this entry and an `earlier` one of the same gene disagree.
    pub(crate) fn agree_with(&self, earlier: &Self) -> Result<(), Fault> {
        if self.positive == earlier.positive {
            return Ok(());
        }
        let gene = match [self, earlier].map(|entry| quoted(entry.name.shown())) {
            [here, there] if here == there => here,
            [here, there] => format!("{here}, which is {there},"),
        };
        let label = if self.positive == Some(true) { POSITIVE } else { NEGATIVE };
        Err(Cause::BothLabels { gene, label, earlier_line: earlier.line }.on_line(self.line))
    }
}

impl GeneLabels {
    /// Reads a file, or standard input if `path` is `-`. It fails if a gene has both labels.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let (name, bytes) = text::open(path);
        let labels = bytes.map_err(Fault::from).and_then(|bytes| Self::read(&name, bytes));
        labels.map_err(|fault| fault.in_file(&name))
    }

    /// The path as it was given, or `stdin`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether any gene is labelled negative.
    pub fn has_negatives(&self) -> bool {
        self.entries.iter().any(|entry| entry.positive == Some(false))
    }

    /// Fails if this is a list with a title that gives its genes, or some, the other class.
    pub(crate) fn require_class(&self, positive: bool) -> Result<(), Error> {
        let other = self.titles.iter().find(|title| title.positive != positive);
        other.map_or(Ok(()), |title| Err(title.fault().in_file(&self.name)))
    }

    fn read(name: &str, bytes: Stream) -> Result<Self, Fault> {
        let Content::Text(bytes) = Content::of(bytes)? else {
            return Err(Cause::OtherFormat("not text; save the labels as CSV or TSV").into());
        };
        let text = io::read_to_string(text::decode(bytes))?;
        let mut labels = Self {
            name: name.to_owned(),
            entries: Vec::new(),
            is_list: true,
            titles: Vec::new(),
            warnings: Vec::new(),
        };
        if !list::read(&text, &mut labels)?
            && let Err(fault) = column::read(&text, &mut labels)
        {
            // A column or a section for each class explains the fault better.
            let titles = titles::find(&text, 0).into_iter().filter(|title| title.is_certain);
            let (positive, negative): (Vec<_>, Vec<_>) = titles.partition(|title| title.positive);
            return Err(positive.first().and(negative.first()).map_or(fault, Title::fault));
        }
        if labels.is_list {
            labels.titles =
                titles::find(&text, labels.entries.first().map_or(0, |entry| entry.line));
            let what = "the list has several sections, and all their genes are taken as one class";
            labels.warnings.extend(warning(name, what, sections::unlike(&text, &labels.entries)));
        }
        labels.check()?;
        Ok(labels)
    }

    fn check(&mut self) -> Result<(), Fault> {
        let nameless = self.entries.extract_if(.., |entry| entry.name.shown().is_empty());
        let nameless = Vec::from_iter(nameless.map(|entry| format!("line {}", entry.line)));
        let (labelled, unlabelled): (Vec<_>, Vec<_>) =
            self.entries.iter().partition(|entry| entry.positive.is_some());
        if labelled.is_empty() {
            return Err(malformed("no row holds a labelled gene"));
        }
        let mut first_entries = FxHashMap::default();
        for entry in labelled {
            if let Some(key) = entry.name.keys().next() {
                entry.agree_with(first_entries.entry(key).or_insert(entry))?;
            }
        }

        let unlabelled = unlabelled.iter().map(|entry| entry.name.shown());
        let dates = self.entries.iter().filter_map(|entry| entry.name.date());
        let warnings = [
            warning(&self.name, "rows that name no gene are left out", nameless),
            warning(&self.name, "genes without a label are left out", unlabelled),
            warning(&self.name, "a spreadsheet has turned symbols into dates", dates),
        ];
        self.warnings.extend(warnings.into_iter().flatten());
        Ok(())
    }
}
