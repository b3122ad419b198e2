//! Genes to which two Ensembl releases give different ids.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::registry::Source;
use crate::name::{Key, Kind};

/// The lower id of each gene that has two, by the higher.
///
/// Two ids are one gene if they are of one species, share a symbol that no third id has, have no
/// other symbol, and never stand in the same file.
pub(super) fn lower_ids(sources: &[Source]) -> FxHashMap<Key, Key> {
    let mut ids_by_symbol = FxHashMap::<Key, BTreeSet<&str>>::default();
    let mut files_by_id = FxHashMap::<&str, BTreeSet<usize>>::default();
    let mut symbol_counts = FxHashMap::<&str, usize>::default();
    for (file, source) in sources.iter().enumerate() {
        for name in &source.names {
            let Some(id) = name.get(Kind::Ensembl) else { continue };
            files_by_id.entry(id).or_default().insert(file);
            if let Some(symbol) = name.key(Kind::Symbol)
                && ids_by_symbol.entry(symbol).or_default().insert(id)
            {
                *symbol_counts.entry(id).or_default() += 1;
            }
        }
    }
    let renumbered = |ids: BTreeSet<&str>| {
        let [lower, higher]: [&str; 2] = Vec::from_iter(ids).try_into().ok()?;
        let is_one_gene = species(lower) == species(higher)
            && symbol_counts[lower] + symbol_counts[higher] == 2
            && files_by_id[lower].is_disjoint(&files_by_id[higher]);
        is_one_gene.then(|| ((Kind::Ensembl, higher.into()), (Kind::Ensembl, lower.into())))
    };
    ids_by_symbol.into_values().filter_map(renumbered).collect()
}

fn species(id: &str) -> &str {
    id.trim_end_matches(|letter: char| letter.is_ascii_digit())
}
