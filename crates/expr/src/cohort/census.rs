//! Every gene of which any source knows anything.

use std::fmt;

use ndarray::Array2;
use ribolearn_core::{DenseMatrix, Names, Progress, Rows};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Dropped, Member, Reason, Sources,
    coverage::Holdings,
    diagnosis,
    join::Join,
    leaks,
    registry::{Found, Gene, Registry},
    remarks::Remarks,
};
use crate::{
    Error,
    labels::Entry,
    name::{Key, Kind},
};

/// The genes that have a value in any table, or a transcript, labelled or not. Names are matched as
/// in a [`Cohort`](crate::Cohort).
#[derive(Clone)]
pub struct Census {
    /// Ensembl ids without version where they are known, sorted.
    pub genes: Names,
    /// Each gene's symbol: the one that it is labelled by, or else from the first source that states
    /// one. It is for display, and would give a feature the labels.
    pub symbols: Vec<Option<String>>,
    /// Its symbol, or else its own name, in the tables or transcripts. Labels have no part in it.
    pub names: Vec<Option<String>>,
    /// Whether it is positive, if a file says.
    pub labels: Vec<Option<bool>>,
    /// Whether it has no label, and yet a label that names no single gene may mean it.
    pub ambiguous: Vec<bool>,
    /// The best SFARI score that the labels give it, from 1 for the strongest evidence.
    pub grades: Vec<Option<f32>>,
    /// Whether it may stand in for a negative: none was given, and no positive can be this gene.
    pub assumable: Vec<bool>,
    /// A matrix for each table, without its empty columns, and with NaN for what is missing.
    pub tables: Vec<DenseMatrix>,
    /// The indices of each gene's records in file order, without `_PAR_Y` copies.
    pub transcripts: Vec<Vec<usize>>,
    /// The labels that name none of these genes, sorted.
    pub dropped: Vec<Dropped>,
    /// Whether no negative was given.
    pub negatives_assumed: bool,
    pub(super) registry: Registry,
    pub(super) rows: FxHashMap<Gene, usize>,
    /// Every name in the files of labels.
    pub(super) listed: FxHashSet<Key>,
}

impl Census {
    /// Lines the sources up, and passes on the warnings of their files.
    pub fn assemble(sources: Sources, progress: &dyn Progress) -> Result<Self, Error> {
        Join::with(sources, progress, Self::of)
    }

    pub(super) fn of(join: &Join, remarks: &mut [Remarks]) -> Result<Self, Error> {
        let Join { sources, registry, coverage, .. } = *join;
        let rows_of =
            |gene| (0..sources.tables.len()).filter_map(move |at| coverage.row(at, gene).ok());
        let records = |gene| coverage.records(gene).unwrap_or_default();
        let has_data = |gene| {
            rows_of(gene).flat_map(|row| &row.values).any(|value| !value.is_nan())
                || !records(gene).is_empty()
        };
        let (mut roster, negatives_assumed) = (join.roster(has_data), sources.lack_negatives());

        let mut members = Vec::new();
        for (gene, positive) in std::mem::take(&mut roster.labels) {
            if has_data(gene) {
                members.push(Member { gene, positive, holdings: Holdings::default() });
            } else if coverage.is_known(gene) {
                roster.drop(gene, positive, Reason::NoValue);
            } else {
                roster.drop(gene, positive, Reason::Unknown);
            }
        }
        let mut dropped = roster.dropped;
        dropped.retain(|gene| gene.reason != Reason::PerhapsPositive);
        dropped.sort();
        dropped.dedup();
        diagnosis::require_both_classes(&members, &dropped, &sources)?;

        let mut all = Vec::from_iter(registry.genes().filter(|&gene| has_data(gene)));
        all.sort_by_key(|&gene| registry.id(gene));
        let genes = Names::from_iter(all.iter().map(|&gene| registry.id(gene)));
        let rows = FxHashMap::from_iter(all.iter().copied().zip(0..));
        let (labelled, classes): (Vec<_>, Vec<_>) =
            members.iter().map(|member| (rows[&member.gene], member.positive)).unzip();
        let mut tables = Vec::new();
        for (at, table) in sources.tables.iter().enumerate() {
            let found = Vec::from_iter(all.iter().map(|&gene| coverage.row(at, gene).ok()));
            let has_value =
                |&at: &usize| found.iter().flatten().any(|row| !row.values[at].is_nan());
            let used = remarks[at].filled_columns(table, has_value)?;
            let value =
                |(row, at): (usize, usize)| found[row].map_or(f32::NAN, |row| row.values[used[at]]);
            let values = Array2::from_shape_fn((all.len(), used.len()), value);
            let names = table.columns().select(&used);
            let of_members = values.select(&labelled);
            leaks::check(table, &used, of_members.view(), &classes, &mut remarks[at])?;
            let matrix = DenseMatrix::new(genes.clone(), names, values);
            tables.push(matrix.expect("every row and column is named"));
        }

        let (mut labels, mut assumable) = (vec![None; all.len()], vec![false; all.len()]);
        for Member { gene, positive, .. } in members {
            assumable[rows[&gene]] = negatives_assumed && !positive;
            labels[rows[&gene]] = (!negatives_assumed || positive).then_some(positive);
        }
        let mut grades = vec![None; all.len()];
        for entry in &sources.labels.entries {
            if let Found::One(gene) = registry.find(&entry.name)
                && let Some(&row) = rows.get(&gene)
            {
                grades[row] = entry.grade.into_iter().chain(grades[row]).reduce(f32::min);
            }
        }
        let own = |gene, kind| rows_of(gene).filter_map(move |row| row.name.get(kind));
        let stated = |gene| {
            let headers = sources.transcripts.iter().flat_map(move |(_, names)| {
                records(gene).iter().filter_map(|&record| names[record].get(Kind::Symbol))
            });
            own(gene, Kind::Symbol).chain(headers).chain(own(gene, Kind::Own))
        };
        let mut symbols = Vec::from_iter(all.iter().map(|&gene| registry.symbol(gene)));
        let mut unmatched = Vec::new();
        // Backwards, so that a gene's first entry has the last word.
        let entries = Vec::from_iter(sources.label_files().flat_map(|file| &file.entries));
        for Entry { name, .. } in entries.iter().rev().filter(|entry| entry.positive.is_some()) {
            if let Found::One(gene) = registry.find(name)
                && let Some(&row) = rows.get(&gene)
            {
                // A bare name is a symbol only beside the gene's other symbols, which also spell it.
                let bare = name.get(Kind::Own).filter(|_| symbols[row].is_some());
                let given = name.get(Kind::Symbol).or(bare).unwrap_or_default();
                let spelt = stated(gene).find(|symbol| symbol.eq_ignore_ascii_case(given));
                let symbol = spelt.or(name.get(Kind::Symbol)).map(String::from);
                symbols[row] = symbol.or(symbols[row].take());
            } else {
                unmatched.push(name);
            }
        }
        let mut census = Self {
            names: all.iter().map(|&gene| stated(gene).next().map(String::from)).collect(),
            ambiguous: vec![false; all.len()],
            transcripts: all.iter().map(|&gene| records(gene).to_vec()).collect(),
            listed: entries.iter().flat_map(|entry| entry.name.keys()).collect(),
            genes,
            symbols,
            labels,
            grades,
            assumable,
            tables,
            dropped,
            negatives_assumed,
            rows,
            registry: registry.clone(),
        };
        for row in census.possible_matches(&unmatched) {
            (census.ambiguous[row], census.assumable[row]) = (census.labels[row].is_none(), false);
        }
        Ok(census)
    }
}

impl fmt::Debug for Census {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Census({} genes)", self.genes.len())
    }
}
