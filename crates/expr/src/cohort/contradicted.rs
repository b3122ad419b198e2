//! Labelled genes whose id is one gene's and whose symbol is another's.

use rustc_hash::FxHashSet;

use super::registry::Source;
use crate::{GeneName, name::Kind};

const ID_KINDS: [Kind; 3] = [Kind::Ensembl, Kind::Own, Kind::Entrez];

/// The names in `labels` whose id has another symbol in `data`, and whose symbol another id.
///
/// Either alone is only a gene that was renamed or renumbered.
pub(super) fn names(data: &[Source], labels: &[Source]) -> FxHashSet<GeneName> {
    let pair = |name: &GeneName, kind| Some((kind, name.key(kind)?, name.key(Kind::Symbol)?));
    let mut pairs = FxHashSet::default();
    for source in data {
        let kinds = ID_KINDS.iter().filter(|&&kind| !source.is_transcripts || kind != Kind::Own);
        for &kind in kinds {
            pairs.extend(source.names.iter().filter_map(|name| pair(name, kind)));
        }
    }
    let ids = FxHashSet::from_iter(pairs.iter().map(|(_, id, _)| id));
    let symbols = FxHashSet::from_iter(pairs.iter().map(|(kind, _, symbol)| (*kind, symbol)));
    let is_contradicted = |name: &&GeneName| {
        ID_KINDS.into_iter().find_map(|kind| pair(name, kind)).is_some_and(|pair| {
            let (kind, id, symbol) = &pair;
            !pairs.contains(&pair) && ids.contains(id) && symbols.contains(&(*kind, symbol))
        })
    };
    let names = labels.iter().flat_map(|source| source.names.iter().copied());
    names.filter(is_contradicted).cloned().collect()
}
