//! The label of each gene, stated or assumed.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Dropped, Reason, Sources,
    coverage::Coverage,
    registry::{Found, Gene, Registry},
};
use crate::{Error, GeneLabels, GeneName, error::malformed, name::Kind};

#[derive(Clone)]
pub(super) struct Roster<'a> {
    registry: &'a Registry,
    /// Whether each gene is positive.
    pub labels: BTreeMap<Gene, bool>,
    pub dropped: Vec<Dropped>,
}

impl<'a> Roster<'a> {
    pub(super) fn new(sources: &Sources, registry: &'a Registry) -> Result<Self, Error> {
        let mut roster = Self { registry, labels: BTreeMap::new(), dropped: Vec::new() };
        sources.labels.require_class(true)?;
        roster.enrol(sources.labels, Some)?;
        if let Some(negatives) = sources.negatives {
            negatives.require_class(false)?;
            if !negatives.is_list && !negatives.has_negatives() {
                let problem =
                    "no gene is labelled negative; remove the labels to make all of them so";
                return Err(malformed(problem).in_file(negatives.name()));
            }
            roster
                .enrol(negatives, |positive| (negatives.is_list || !positive).then_some(false))?;
        }
        Ok(roster)
    }

    /// Adds the genes of `file` under the labels that `relabel` gives them.
    fn enrol(
        &mut self,
        file: &GeneLabels,
        relabel: impl Fn(bool) -> Option<bool>,
    ) -> Result<(), Error> {
        let mut first_entries = FxHashMap::default();
        for entry in &file.entries {
            let Some(label) = entry.positive.map(&relabel) else { continue };
            let found = self.registry.find(&entry.name);
            if let Found::One(gene) = found {
                let first = first_entries.entry(gene).or_insert(entry);
                entry.agree_with(first).map_err(|fault| fault.in_file(file.name()))?;
            }
            match (found, label) {
                (_, None) => {}
                (Found::One(gene), Some(positive)) => {
                    if *self.labels.entry(gene).or_insert(positive) != positive {
                        self.drop(gene, positive, Reason::AlsoPositive);
                    }
                }
                (Found::Unclear(genes), Some(positive)) => self.dropped.push(Dropped {
                    gene: entry.name.shown().to_owned(),
                    symbol: entry.name.get(Kind::Symbol).map(String::from),
                    positive,
                    reason: match genes[..] {
                        [] => Reason::Date,
                        _ if self.registry.is_contradicted(&entry.name) => {
                            Reason::ContradictoryNames
                        }
                        _ => Reason::AmbiguousSymbol,
                    },
                }),
            }
        }
        Ok(())
    }

    pub(super) fn drop(&mut self, gene: Gene, positive: bool, reason: Reason) {
        let (id, symbol) = (self.registry.id(gene).to_owned(), self.registry.symbol(gene));
        self.dropped.push(Dropped { gene: id, symbol, positive, reason });
    }

    /// Makes negatives of the genes that are covered and that `labels` cannot mean.
    pub(super) fn assume_negatives(
        &mut self,
        labels: &GeneLabels,
        coverage: &Coverage,
        is_covered: impl Fn(Gene) -> bool,
    ) {
        let registry = self.registry;
        let unlabelled = labels.entries.iter().filter(|entry| entry.positive.is_none());
        let unlabelled = FxHashSet::from_iter(
            unlabelled.flat_map(|entry| registry.find(&entry.name).into_genes()),
        );
        let is_other = |gene: &Gene| !self.labels.contains_key(gene) && !unlabelled.contains(gene);
        let covered = registry.genes().filter(is_other).filter(|&gene| is_covered(gene));
        let others = Vec::from_iter(covered);
        let suspects = suspects(&lost(labels, registry, coverage), &others, registry);
        for gene in others {
            if suspects.contains(&gene) {
                self.drop(gene, false, Reason::PerhapsPositive);
            } else {
                self.labels.insert(gene, false);
            }
        }
    }
}

/// The positives that are not surely in any table or transcript.
pub(super) fn lost<'a>(
    labels: &'a GeneLabels,
    registry: &Registry,
    coverage: &Coverage,
) -> Vec<&'a GeneName> {
    let is_known =
        |name| matches!(registry.find(name), Found::One(gene) if coverage.is_known(gene));
    let labelled = labels.entries.iter().filter(|entry| entry.positive.is_some());
    labelled.map(|entry| &entry.name).filter(|name| !is_known(name)).collect()
}

/// The genes that one of the `lost` positives might be.
fn suspects(lost: &[&GeneName], others: &[Gene], registry: &Registry) -> FxHashSet<Gene> {
    let (mut suspects, mut kinds_of_lost) = (FxHashSet::default(), FxHashSet::default());
    for name in lost {
        let mut keys = Vec::from_iter(name.keys());
        if let Found::One(gene) = registry.find(name) {
            keys.extend_from_slice(registry.keys(gene));
        }
        suspects.extend(keys.iter().flat_map(|key| registry.named(key)));
        kinds_of_lost.insert(Kind::ALL.map(|kind| keys.iter().any(|key| key.0 == kind)));
    }
    if lost.iter().any(|name| name.date().is_some()) {
        suspects.extend(others.iter().filter(|&&gene| registry.is_at_risk(gene)));
    }
    // Only a name of the same kind shows that a gene is another. Where no gene has one, none is
    // more suspect than the rest.
    for kinds in kinds_of_lost {
        let differs = |gene: &&Gene| registry.keys(**gene).iter().any(|key| kinds[key.0 as usize]);
        if others.iter().any(|gene| differs(&gene)) {
            suspects.extend(others.iter().filter(|gene| !differs(gene)));
        }
    }
    suspects
}
