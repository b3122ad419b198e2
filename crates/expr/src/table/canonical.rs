//! One row a gene, from a table with a row a transcript, as gnomAD's are.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::GeneRow;
use crate::{cell::folded, name::Kind};

/// The headings of the columns that mark a gene's main transcript, the surest first.
const MARKS: [&str; 2] = ["maneselect", "canonical"];

/// Keeps each gene's best marked rows, and removes the columns of marks, if there are any. Returns
/// the genes that are lost, as they have different rows and none is marked.
pub(super) fn keep(rows: &mut Vec<GeneRow>, columns: &mut Vec<String>) -> BTreeSet<String> {
    let is_flag = |at: usize| {
        let mut values = rows.iter().map(|row| row.values[at]);
        values.all(|value| value == 0.0 || value == 1.0 || value.is_nan())
    };
    let find = |mark| columns.iter().position(|name| folded(name) == mark);
    let mut marks = Vec::from_iter(MARKS.into_iter().filter_map(find).filter(|&at| is_flag(at)));
    if marks.is_empty() || marks.len() == columns.len() {
        return BTreeSet::new();
    }
    // gnomAD 4 has each gene again with RefSeq's transcripts, under its Entrez id.
    let has_ensembl = |row: &GeneRow| row.name.get(Kind::Ensembl).is_some();
    if rows.iter().any(has_ensembl) {
        rows.retain(|row| has_ensembl(row) || row.name.get(Kind::Entrez).is_none());
    }

    let gene = |row: &GeneRow| (row.name.keys().next(), row.name.is_y_copy());
    let rank = |row: &GeneRow| marks.iter().take_while(|&&at| row.values[at] != 1.0).count();
    let (mut best, mut undecided) = (FxHashMap::default(), BTreeSet::new());
    for row in rows.iter() {
        let first: &mut &GeneRow = best.entry(gene(row)).or_insert(row);
        if rank(row) < rank(first) {
            *first = row;
        }
    }
    for row in rows.iter() {
        let first = best[&gene(row)];
        if rank(first) == marks.len() && !row.has_values_of(first) {
            undecided.insert(row.name.shown().to_owned());
        }
    }
    let is_kept = |row: &GeneRow| {
        rank(row) == rank(best[&gene(row)]) && !undecided.contains(row.name.shown())
    };
    let mut kept = Vec::from_iter(rows.iter().map(is_kept)).into_iter();
    rows.retain(|_| kept.next() == Some(true));

    marks.sort_unstable();
    for &at in marks.iter().rev() {
        columns.remove(at);
        rows.iter_mut().for_each(|row| _ = row.values.remove(at));
    }
    undecided
}
