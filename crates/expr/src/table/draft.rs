//! The checks that every format shares, between its cells and a table.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    GeneRow, GeneTable, canonical,
    numbers::{Stored, Tally},
};
use crate::{
    Cause,
    error::{Fault, malformed, no_rows},
    heading::Heading,
    identifiers::Identifiers,
    name::Kind,
    wording::{listed, warning},
};

/// Rows with a value for each column that may be a feature.
pub(super) struct Draft {
    pub rows: Vec<GeneRow>,
    pub tallies: Vec<Tally>,
    /// The position in the file, from 1, and the name of each column.
    columns: Vec<(usize, String)>,
    has_header: bool,
    left_out: Vec<String>,
}

impl Draft {
    pub(super) fn new(names: &[String], identifiers: &Identifiers, stored: Stored) -> Self {
        let Identifiers { others, ignored, .. } = identifiers;
        let named = ignored.iter().map(|&column| &names[column]);
        Self {
            rows: Vec::new(),
            tallies: others.iter().map(|_| Tally::new(stored)).collect(),
            columns: others.iter().map(|&column| (column + 1, names[column].clone())).collect(),
            has_header: names.iter().any(|name| !name.is_empty()),
            left_out: named.filter(|name| Heading::of(name) != Heading::Blank).cloned().collect(),
        }
    }

    /// Notes a column that holds neither numbers nor text.
    pub(super) fn leave_out(&mut self, name: String) {
        self.left_out.push(name);
    }

    pub(super) fn finish(mut self, file: &str) -> Result<GeneTable, Fault> {
        for (column, tally) in self.tallies.iter().enumerate() {
            tally.rank(self.rows.iter_mut().map(|row| &mut row.values[column]));
        }
        let mut columns = self.keep_numbers()?;
        let nameless = self.rows.extract_if(.., |row| row.name.shown().is_empty());
        let nameless = Vec::from_iter(nameless.map(|row| row.place.to_string()));
        let totals = self.rows.extract_if(.., |row| is_total(row.name.shown()));
        let totals = Vec::from_iter(totals.map(|row| row.name.shown().to_owned()));
        let undecided = canonical::keep(&mut self.rows, &mut columns);
        if self.rows.is_empty() {
            return Err(no_rows());
        }
        let repeated = repeated_symbols(&self.rows)?;
        let dates = self.rows.iter().filter_map(|row| row.name.date());
        let like_ids = (0..columns.len()).filter(|&column| looks_like_ids(&self.rows, column));
        let warnings = [
            warning(file, "columns of ids, labels or text are left out", &self.left_out),
            warning(
                file,
                "columns of distinct whole numbers are used as features; remove them if they are ids",
                like_ids.map(|column| &columns[column]),
            ),
            warning(file, "rows that name no gene are left out", nameless),
            warning(file, "rows of totals are left out", totals),
            warning(file, "genes that are repeated with other values are left out", repeated),
            warning(file, "genes with several rows and no canonical one are left out", undecided),
            warning(file, "a spreadsheet has turned symbols into dates, which name no gene", dates),
        ];
        let warnings = warnings.into_iter().flatten().collect();
        Ok(GeneTable { name: file.to_owned(), columns: columns.into(), rows: self.rows, warnings })
    }

    /// Removes the columns that are no features, and names the rest.
    fn keep_numbers(&mut self) -> Result<Vec<String>, Fault> {
        let (mut kept, mut names, mut faults) = (Vec::new(), Vec::new(), Vec::new());
        for (index, ((position, name), tally)) in self.columns.iter().zip(&self.tallies).enumerate()
        {
            let heading = Heading::of(name);
            let shown = if name.is_empty() { format!("column_{position}") } else { name.clone() };
            if heading == Heading::Blank && tally.is_empty() {
                continue;
            } else if tally.is_text() || heading == Heading::Label {
                self.left_out.push(shown);
            } else if name.is_empty() && self.has_header {
                return Err(malformed(format!("column {position} holds numbers but has no name")));
            } else {
                faults.extend(tally.fault(&shown));
                kept.push(index);
                names.push(shown);
            }
        }
        if let Some(fault) = faults.into_iter().min_by_key(|fault| fault.place) {
            return Err(fault);
        }
        if kept.is_empty() {
            return Err(malformed(match &self.left_out[..] {
                [] => "there is no column of numbers beside the genes".to_owned(),
                left_out => format!(
                    "there is no column of numbers, only of ids, labels or text: {}",
                    listed(left_out)
                ),
            }));
        }
        if kept.len() < self.columns.len() {
            for row in &mut self.rows {
                row.values = kept.iter().map(|&index| row.values[index]).collect();
            }
        }
        Ok(names)
    }
}

/// Whether a row of this name sums up others, in a spreadsheet or the counts of HTSeq or STAR.
pub(super) fn is_total(name: &str) -> bool {
    const OF_SPREADSHEETS: [&str; 7] =
        ["total", "totals", "grand total", "sum", "mean", "average", "median"];
    const OF_STAR: [&str; 4] = ["N_unmapped", "N_multimapping", "N_noFeature", "N_ambiguous"];
    name.starts_with("__")
        || OF_SPREADSHEETS.iter().chain(&OF_STAR).any(|total| total.eq_ignore_ascii_case(name))
}

/// Whether no whole number comes twice in `column`, which counts and lengths would not keep up.
fn looks_like_ids(rows: &[GeneRow], column: usize) -> bool {
    let mut seen = FxHashSet::default();
    let mut values = rows.iter().map(|row| row.values[column]).filter(|value| !value.is_nan());
    // Single precision merges neighbours above 2^24.
    let is_new = |value: f32| seen.insert(value.to_bits()) || value > 16_777_216.0;
    values.clone().all(|value| value.fract() == 0.0) && values.all(is_new) && seen.len() >= 50
}

/// The names that have rows with different values.
///
/// Genes do share symbols, but a repeated Ensembl id, or a table that is mostly repeats, is a
/// mistake.
fn repeated_symbols(rows: &[GeneRow]) -> Result<BTreeSet<&str>, Fault> {
    let (mut first_rows, mut repeats) = (FxHashMap::default(), Vec::new());
    for row in rows.iter().filter(|row| !row.name.is_y_copy()) {
        let Some(key) = row.name.keys().next() else { continue };
        let first: &GeneRow = first_rows.entry(key).or_insert(row);
        if first.place != row.place && !row.has_values_of(first) {
            repeats.push((first, row));
        }
    }
    let is_pervasive = 2 * repeats.len() >= rows.len();
    match repeats.iter().find(|(_, row)| is_pervasive || row.name.get(Kind::Ensembl).is_some()) {
        Some((first, row)) => {
            let gene = row.name.shown().to_owned();
            Err(Cause::Repeated { gene, earlier: first.place }.at(row.place))
        }
        None => Ok(repeats.iter().map(|(first, _)| first.name.shown()).collect()),
    }
}
