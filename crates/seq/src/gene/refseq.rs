//! RefSeq's titles: `species name (SYMBOL), transcript variant 1, mRNA`.

use super::Gene;
use crate::Record;

const ACCESSIONS: [&str; 4] = ["NM_", "NR_", "XM_", "XR_"];

pub fn gene(record: &Record) -> Gene {
    // Parentheses in any other title may hold anything.
    let is_accession = |field: &str| ACCESSIONS.iter().any(|prefix| field.starts_with(prefix));
    let title = record.id.split('|').any(is_accession).then_some(record.description.as_str());
    Gene::from_fields(None, title.and_then(symbol), None)
}

/// Names have parentheses and commas of their own, so the title is read from its end.
fn symbol(title: &str) -> Option<&str> {
    let remarks = [", transcript variant", ", nuclear gene", "; nuclear gene"];
    let end = remarks.iter().filter_map(|remark| title.find(remark)).min().unwrap_or(title.len());
    let mut clauses = title[..end].trim_end_matches('.').rsplit(", ");
    let name = clauses.find(|clause| !clause.ends_with("RNA"))?;
    name.rsplit(' ').next()?.strip_prefix('(')?.strip_suffix(')')
}
