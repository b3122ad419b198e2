//! Which names are the same gene, by the aliases that the sources state.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{contradicted, renumbered};
use crate::{
    GeneName,
    name::{Key, Kind, dates},
};

/// A gene's number in a [`Registry`].
pub(super) type Gene = usize;

/// What a name stands for.
pub(super) enum Found {
    One(Gene),
    /// Any of these genes. There is none if the name is unknown or a date.
    Unclear(Vec<Gene>),
}

impl Found {
    /// Every gene that the name may mean.
    pub(super) fn into_genes(self) -> Vec<Gene> {
        match self {
            Self::One(gene) => vec![gene],
            Self::Unclear(genes) => genes,
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Registry {
    /// Each list is sorted.
    genes_by_key: FxHashMap<Key, Vec<Gene>>,
    records: Vec<Record>,
    /// For a gene with two Ensembl ids, the lower by the higher.
    lower_ids: FxHashMap<Key, Key>,
    /// Names that join two genes, and so state no alias.
    contradicted: FxHashSet<GeneName>,
}

#[derive(Clone, Default)]
struct Record {
    id: String,
    /// With the number of the source that gave it.
    symbol: Option<(usize, String)>,
    keys: Vec<Key>,
}

/// The names in one file.
pub(super) struct Source<'a> {
    pub names: Vec<&'a GeneName>,
    /// Whether an id there may be one of several for its gene.
    pub is_transcripts: bool,
}

impl Registry {
    /// Surer names found genes first, and a weaker statement never alters what they established.
    /// Each round decides on the state before it, so the order of the names does not matter.
    pub(super) fn new<'a>(data: Vec<Source<'a>>, mut labels: Vec<Source<'a>>) -> Self {
        let contradicted = contradicted::names(&data, &labels);
        for file in &mut labels {
            file.names.retain(|name| !contradicted.contains(name));
        }
        let sources = Vec::from_iter(data.into_iter().chain(labels));
        let lower_ids = renumbered::lower_ids(&sources);
        let mut registry = Self { lower_ids, contradicted, ..Self::default() };
        let all = sources
            .iter()
            .flat_map(|source| source.names.iter().map(|&name| (name, source.is_transcripts)));
        let (with_ensembl, mut open): (Vec<_>, Vec<_>) =
            all.partition(|(name, _)| name.get(Kind::Ensembl).is_some());
        registry.found(with_ensembl.iter().map(|&(name, _)| name), Kind::Ensembl);

        // Names that link nothing come last, lest they found a gene that another name explains.
        let linking = [Kind::Own, Kind::Entrez, Kind::Symbol].map(|kind| (kind, true));
        for (kind, links) in linking.into_iter().chain(Kind::ALL.map(|kind| (kind, false))) {
            while registry.adopt(&mut open) {}
            let founds = |&&(name, is_transcript): &&(&GeneName, bool)| {
                let is_linking = name.keys().any(|key| Some(key) != name.key(kind));
                !links || is_linking && !(is_transcript && kind == Kind::Own)
            };
            registry.found(open.iter().filter(founds).map(|&(name, _)| name), kind);
        }
        for (number, source) in sources.iter().enumerate() {
            source.names.iter().for_each(|name| registry.note_symbol(number, name));
        }
        registry
    }

    /// Makes a gene of each distinct `kind` of name, and the other names its aliases.
    fn found<'a>(&mut self, names: impl Iterator<Item = &'a GeneName>, kind: Kind) {
        let mut founded = FxHashMap::default();
        for name in names {
            let (Some(key), Some(id)) = (name.key(kind), name.get(kind)) else { continue };
            let key = self.lower_ids.get(&key).cloned().unwrap_or(key);
            let gene = *founded.entry(key).or_insert_with(|| {
                self.records.push(Record { id: id.to_owned(), ..Record::default() });
                self.records.len() - 1
            });
            // Of several spellings, the same one wins in any order.
            if id < self.records[gene].id.as_str() {
                self.records[gene].id = id.to_owned();
            }
            name.keys().for_each(|key| self.link(key, gene));
        }
    }

    /// Takes the names that are known by some key out of `open`, and makes their other keys aliases.
    /// Returns whether any was new.
    fn adopt(&mut self, open: &mut Vec<(&GeneName, bool)>) -> bool {
        let mut links = Vec::new();
        open.retain(|(name, _)| {
            let genes = self.find(name).into_genes();
            for key in name.keys().filter(|key| !self.genes_by_key.contains_key(key)) {
                links.extend(genes.iter().map(|&gene| (key.clone(), gene)));
            }
            genes.is_empty()
        });
        let has_grown = !links.is_empty();
        links.into_iter().for_each(|(key, gene)| self.link(key, gene));
        has_grown
    }

    fn link(&mut self, key: Key, gene: Gene) {
        let genes = self.genes_by_key.entry(key.clone()).or_default();
        if let Err(position) = genes.binary_search(&gene) {
            genes.insert(position, gene);
            self.records[gene].keys.push(key);
        }
    }

    /// The first source that states a symbol gives it.
    fn note_symbol(&mut self, source: usize, name: &GeneName) {
        if let (Some(symbol), Found::One(gene)) = (name.get(Kind::Symbol), self.find(name)) {
            let best = &mut self.records[gene].symbol;
            if best.as_ref().is_none_or(|best| (source, symbol) < (best.0, &best.1)) {
                *best = Some((source, symbol.to_owned()));
            }
        }
    }

    /// An Ensembl id settles the gene. Otherwise all the known keys must agree on one.
    pub(super) fn find(&self, name: &GeneName) -> Found {
        if self.is_contradicted(name) {
            return Found::Unclear(name.keys().flat_map(|key| self.named(&key)).copied().collect());
        }
        let keys = name.keys().take(if name.get(Kind::Ensembl).is_some() { 1 } else { usize::MAX });
        let known = Vec::from_iter(keys.filter_map(|key| self.genes_by_key.get(&key)));
        let fewest = known.iter().min_by_key(|genes| genes.len()).map_or(&[][..], |genes| genes);
        let mut shared = fewest
            .iter()
            .filter(|gene| known.iter().all(|genes| genes.binary_search(gene).is_ok()));
        match (shared.next(), shared.next()) {
            (Some(&gene), None) => Found::One(gene),
            _ => Found::Unclear(known.into_iter().flatten().copied().collect()),
        }
    }

    /// Whether the id of `name` is one gene's and its symbol another's.
    pub(super) fn is_contradicted(&self, name: &GeneName) -> bool {
        self.contradicted.contains(name)
    }

    /// The genes that have `key` among their names.
    pub(super) fn named(&self, key: &Key) -> &[Gene] {
        self.genes_by_key.get(key).map_or(&[], Vec::as_slice)
    }

    pub(super) fn genes(&self) -> std::ops::Range<Gene> {
        0..self.records.len()
    }

    pub(super) fn id(&self, gene: Gene) -> &str {
        &self.records[gene].id
    }

    pub(super) fn symbol(&self, gene: Gene) -> Option<String> {
        self.records[gene].symbol.as_ref().map(|(_, symbol)| symbol.clone())
    }

    /// Whether `gene` has another Ensembl id in some source.
    pub(super) fn is_renumbered(&self, gene: Gene) -> bool {
        self.keys(gene).iter().any(|key| self.lower_ids.contains_key(key))
    }

    /// Whether a spreadsheet could turn a name of `gene` into a date.
    pub(super) fn is_at_risk(&self, gene: Gene) -> bool {
        self.keys(gene).iter().any(|key| dates::is_at_risk(&key.1))
    }

    pub(super) fn keys(&self, gene: Gene) -> &[Key] {
        &self.records[gene].keys
    }
}
