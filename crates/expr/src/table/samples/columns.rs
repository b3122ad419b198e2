//! Which columns of a table are its ids, its classes and its features.

use std::ops::RangeInclusive;

use ribolearn_core::text::is_missing;
use rustc_hash::FxHashSet;
use sprs::CsMat;

use super::{SampleTable, numbered};
use crate::{
    cell::folded,
    error::{Fault, malformed},
    heading::Heading,
    table::numbers::Tally,
    wording::{listed, warning},
};

/// In fewer rows, a measure may well hold no whole number twice.
const MANY_ROWS: usize = 20;
/// Whole numbers under a heading that starts or ends so are never ids, however distinct.
const MEASURES: [&str; 6] = ["len", "length", "size", "count", "counts", "reads"];

/// The kinds of column that may hold the ids come first, then those for classes, from the likeliest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Id,
    Name,
    RowName,
    Class,
    Label,
    /// In RNA biology, as often the partner of a record as its class.
    Target,
    Note,
    Feature,
}

impl Role {
    fn of(name: &str) -> Self {
        let last_word = name.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        match (folded(name).as_str(), Heading::of(name)) {
            ("id", _) => Self::Id,
            ("class", _) => Self::Class,
            (_, Heading::Label) => Self::Label,
            ("target" | "classes" | "classid" | "labelid", _) => Self::Target,
            ("family" | "clan" | "group" | "cluster" | "familyid" | "groupid", _) => Self::Note,
            // Among genes, these would be taken for headings of ids.
            (word, _) if word == "feature" || word.starts_with("ensemble") => Self::Feature,
            ("accession" | "sample" | "record" | "seqid" | "sampleid" | "seqname", _) => Self::Name,
            (_, Heading::Gene | Heading::Name | Heading::Symbol | Heading::Entrez) => Self::Name,
            _ if last_word.eq_ignore_ascii_case("id") => Self::Name,
            (_, Heading::Blank) => Self::RowName,
            (_, Heading::Annotation) => Self::Note,
            _ => Self::Feature,
        }
    }
}

/// The columns whose names allow them to be features.
pub(super) fn candidates(names: &[String]) -> Vec<usize> {
    (0..names.len()).filter(|&column| Role::of(&names[column]) == Role::Feature).collect()
}

/// One of the [`candidates`], read as numbers.
pub(super) struct Numbers {
    column: usize,
    tally: Tally,
    /// The rows that do not hold 0, with their values.
    entries: Vec<(usize, f32)>,
}

impl Numbers {
    pub(super) fn new(column: usize, tally: Tally, values: impl Iterator<Item = f32>) -> Self {
        let entries = values.enumerate().filter(|(_, value)| *value != 0.0).collect();
        Self { column, tally, entries }
    }

    /// Whether it numbers the rows, as they stand or as they did when R read them as `X`.
    fn numbers_rows(&self, name: &str, rows: usize) -> bool {
        self.looks_like_ids(name, rows)
            && (name == "X" || self.entries.is_sorted_by(|one, next| one.1 + 1.0 == next.1))
    }

    fn looks_like_ids(&self, name: &str, rows: usize) -> bool {
        let word = folded(name);
        let mut seen = FxHashSet::default();
        // Single precision merges neighbours above 2^24.
        let mut is_new = |value: f32| seen.insert(value.to_bits()) || value > 16_777_216.0;
        rows >= MANY_ROWS
            && !MEASURES.iter().any(|measure| word.starts_with(measure) || word.ends_with(measure))
            && self.entries.len() + 1 >= rows
            && self.entries.iter().all(|&(_, value)| value.fract() == 0.0 && is_new(value))
    }
}

/// Puts a table together. `texts` gives the cells of any column as they are written.
pub(super) fn assemble(
    file: &str,
    names: &[String],
    rows: usize,
    mut features: Vec<Numbers>,
    texts: impl Fn(usize) -> Result<Vec<String>, Fault>,
) -> Result<SampleTable, Fault> {
    let roles = Vec::from_iter(names.iter().map(|name| Role::of(name)));
    let likeliest = |kinds: RangeInclusive<Role>| {
        (0..names.len()).filter(|&at| kinds.contains(&roles[at])).min_by_key(|&at| roles[at])
    };
    let is_like_ids = |it: &&Numbers| it.looks_like_ids(&names[it.column], rows);
    let first = features.first().filter(|first| first.column == 0);
    let id = likeliest(Role::Id..=Role::RowName)
        .or(first.filter(|it| it.tally.is_text() || is_like_ids(it)).map(|_| 0));
    let class = likeliest(Role::Class..=Role::Target);
    features.retain(|it| {
        Some(it.column) != id && !it.tally.is_text() && !it.numbers_rows(&names[it.column], rows)
    });

    let mut is_used = Vec::from_iter(roles.iter().map(|&role| role == Role::RowName));
    features.iter().map(|it| it.column).chain(id).chain(class).for_each(|at| is_used[at] = true);
    let left_out = Vec::from_iter(names.iter().zip(is_used).filter(|it| !it.1).map(|it| it.0));
    if features.is_empty() {
        let columns = listed(names);
        return Err(malformed(format!("none of the columns holds features: {columns}")));
    }
    let faults = features.iter().filter_map(|it| it.tally.fault(&names[it.column]));
    if let Some(fault) = faults.min_by_key(|fault| fault.place) {
        return Err(fault);
    }
    let like_ids = features.iter().filter(is_like_ids);
    let warnings = [
        id.is_none().then(|| format!("{file}: no column is named `id`, so rows are numbered")),
        warning(
            file,
            "no column is named `id`, so this one is taken for the ids",
            id.filter(|&id| roles[id] == Role::Feature).map(|id| &names[id]),
        ),
        warning(
            file,
            "columns of ids, labels, groups, positions or text are not features",
            left_out,
        ),
        warning(
            file,
            "columns of distinct whole numbers are used as features; remove them if they are ids",
            like_ids.map(|it| &names[it.column]),
        ),
    ];

    let ids = id.map_or_else(|| Ok(numbered(rows)), &texts)?;
    // As in a label table.
    let ids = ids.iter().map(|id| id.trim_start_matches('>').to_owned()).collect();
    let classes = class.map_or_else(|| Ok(vec![String::new(); rows]), &texts)?;
    let classes = classes.iter().map(|cell| class_in(cell).to_owned()).collect();
    let schema = features.iter().map(|it| names[it.column].clone()).collect();
    let table = SampleTable::checked([ids, schema, classes], by_row(rows, features))?;
    Ok(SampleTable { warnings: warnings.into_iter().flatten().collect(), ..table })
}

/// Empty if it is missing. pandas writes `1` as `1.0` in a column with gaps.
fn class_in(cell: &str) -> &str {
    let whole = cell.strip_suffix(".0").filter(|whole| whole.parse::<i64>().is_ok());
    if is_missing(cell) { "" } else { whole.unwrap_or(cell) }
}

fn by_row(rows: usize, columns: Vec<Numbers>) -> CsMat<f32> {
    let (shape, mut starts, mut entries) =
        ((rows, columns.len()), vec![0], (Vec::new(), Vec::new()));
    for column in columns {
        entries.extend(column.entries);
        starts.push(entries.0.len());
    }
    CsMat::new_csc(shape, starts, entries.0, entries.1).into_csr()
}
