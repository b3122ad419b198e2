//! Why a class has no gene left.

use std::{cmp::Reverse, collections::BTreeMap};

use rustc_hash::FxHashSet;

use super::{Dropped, Member, NEGATIVE, POSITIVE, Sources};
use crate::{Cause, Error, GeneName, GeneTable, error::Fault, wording::quoted};

/// Fails unless `members` are of both classes.
pub(super) fn require_both_classes(
    members: &[Member],
    dropped: &[Dropped],
    sources: &Sources,
) -> Result<(), Error> {
    let has = |positive| members.iter().any(|member| member.positive == positive);
    let class = match (has(true), has(false)) {
        (true, true) => return Ok(()),
        (true, false) => NEGATIVE,
        (false, true) => POSITIVE,
        (false, false) => "labelled",
    };
    if let Some(error) = sources.tables.iter().find_map(|table| transposed(table, sources)) {
        return Err(error);
    }

    let mut by_reason = BTreeMap::<_, Vec<_>>::new();
    for gene in dropped.iter().filter(|gene| !has(gene.positive)) {
        by_reason.entry(&gene.reason).or_default().push(gene);
    }
    let mut by_reason = Vec::from_iter(by_reason);
    by_reason.sort_by_key(|(_, genes)| Reverse(genes.len()));
    let mut parts = Vec::from_iter(by_reason.iter().map(|(reason, genes)| {
        format!("{} left out, such as {}: {reason}", genes.len(), quoted(&genes[0].gene))
    }));
    if parts.is_empty() {
        let file = sources.labels.name();
        parts.push(match class {
            NEGATIVE => {
                format!("{file} names none, and every gene that all sources cover is in it")
            }
            _ => format!("{file} names none"),
        });
    }
    let tables =
        sources.tables.iter().map(|table| (table.name(), table.rows.first().map(|row| &row.name)));
    let transcripts = sources.transcripts.map(|(file, names)| (file, names.first()));
    let is_blamed = |file| by_reason.iter().any(|(reason, _)| reason.file() == Some(file));
    for (file, gene) in tables.chain(transcripts).filter(|&(file, _)| is_blamed(file)) {
        parts.push(match gene {
            Some(gene) => format!("{file} has ids such as {}", quoted(gene.shown())),
            None => format!("{file} is empty"),
        });
    }
    Err(Error::NoGenes { class, why: parts.join("; ") })
}

/// Symbols in a header look like any names, so only the labels can show that they are genes.
fn transposed(table: &GeneTable, sources: &Sources) -> Option<Error> {
    let labelled = sources.labels.entries.iter().flat_map(|entry| entry.name.keys());
    let labelled = FxHashSet::from_iter(labelled);
    let is_labelled = |name: &GeneName| name.keys().any(|key| labelled.contains(&key));
    let column =
        table.columns().iter().find(|name| is_labelled(&GeneName::new(Some(name), None, None)))?;
    (!table.genes().into_iter().any(is_labelled))
        .then(|| Fault::from(Cause::Transposed(column.clone())).in_file(table.name()))
}
