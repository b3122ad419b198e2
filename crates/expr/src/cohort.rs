//! Labels, tables and transcripts, lined up by gene.

mod census;
mod contradicted;
mod coverage;
mod diagnosis;
mod features;
mod join;
mod later;
mod leaks;
mod reason;
mod registry;
mod remarks;
mod renumbered;
mod roster;

use ribolearn_core::{DenseMatrix, Labels, Names, Progress};

pub use self::{
    census::Census,
    reason::{Dropped, Reason},
};
use self::{coverage::Holdings, features::Features, join::Join, registry::Gene, remarks::Remarks};
use crate::{Error, GeneLabels, GeneName, GeneTable, wording::listed};

/// The class of the other genes. Its code is 0.
pub const NEGATIVE: &str = "negative";
/// The class of the genes that are sought. Its code is 1.
pub const POSITIVE: &str = "positive";

/// What a [`Cohort`] is made from.
#[derive(Clone, Copy, Debug)]
pub struct Sources<'a> {
    /// The positives, and perhaps negatives.
    pub labels: &'a GeneLabels,
    /// Further negatives: all the genes of a list, or those that a labelled file calls so.
    pub negatives: Option<&'a GeneLabels>,
    /// Numbers by gene.
    pub tables: &'a [GeneTable],
    /// The name of a sequence file, for messages, and the gene of each of its records.
    pub transcripts: Option<(&'a str, &'a [GeneName])>,
}

impl<'a> Sources<'a> {
    fn label_files(&self) -> impl Iterator<Item = &'a GeneLabels> {
        [self.labels].into_iter().chain(self.negatives)
    }

    fn lack_negatives(&self) -> bool {
        self.negatives.is_none() && !self.labels.has_negatives()
    }
}

/// The labelled genes that every source covers in full. The [crate] has an example.
///
/// Nothing is imputed, since whether a source covers a gene tends to tell its label.
#[derive(Clone, Debug)]
pub struct Cohort {
    /// Ensembl ids without version where they are known, sorted.
    pub genes: Names,
    /// Each gene's symbol, from the first source that states one.
    pub symbols: Vec<Option<String>>,
    /// [`NEGATIVE`] or [`POSITIVE`] for each gene. Both occur.
    pub labels: Labels,
    /// A matrix for each table, all finite. No two features have the same name.
    pub tables: Vec<DenseMatrix>,
    /// The indices of each gene's records in file order, without `_PAR_Y` copies.
    pub transcripts: Vec<Vec<usize>>,
    /// The labelled genes that are left out, sorted.
    pub dropped: Vec<Dropped>,
    /// Whether no negative was given, so that the other genes were taken as such.
    pub negatives_assumed: bool,
}

/// A gene that every source has.
struct Member<'a> {
    gene: Gene,
    positive: bool,
    holdings: Holdings<'a>,
}

impl Cohort {
    /// Lines the sources up, and passes on the warnings of their files.
    ///
    /// Names are the same gene if they differ only in version, `_PAR_Y` or case, or if any source
    /// gives them together. Two Ensembl ids are one gene, under the lower id, only if they alone
    /// have some symbol, have no other, and never stand in one file: Ensembl has renumbered some
    /// genes. A name that fits several genes is matched to none, and nor is a labelled gene whose
    /// id and symbol belong to different genes in the tables and transcripts.
    pub fn assemble(sources: Sources, progress: &dyn Progress) -> Result<Self, Error> {
        Join::with(sources, progress, |join, remarks| Self::of(join, remarks, progress))
    }

    /// The cohort and the [`Census`] of the same sources, which are matched and warned of once.
    pub fn with_census(sources: Sources, progress: &dyn Progress) -> Result<(Self, Census), Error> {
        Join::with(sources, progress, |join, remarks| {
            Ok((Self::of(join, remarks, progress)?, Census::of(join, remarks)?))
        })
    }

    fn of(join: &Join, remarks: &mut [Remarks], progress: &dyn Progress) -> Result<Self, Error> {
        let Join { sources, registry, coverage, .. } = *join;
        let negatives_assumed = sources.lack_negatives();
        if negatives_assumed {
            let file = sources.labels.name();
            progress.warn(&format!(
                "{file} names no negatives, so every other gene that all sources cover is taken as one"
            ));
        }

        let mut roster = join.roster(|gene| coverage.holdings(gene).is_ok());
        let mut members = Vec::new();
        for (gene, positive) in std::mem::take(&mut roster.labels) {
            match coverage.holdings(gene) {
                Ok(holdings) => members.push(Member { gene, positive, holdings }),
                Err(reason) => roster.drop(gene, positive, reason),
            }
        }
        let features = Features::new(sources.tables, &members, remarks)?;
        members.retain(|member| {
            let Some(table) = features.gap(member) else { return true };
            roster.drop(member.gene, member.positive, Reason::MissingValue(table.to_owned()));
            false
        });
        members.sort_by_key(|member| registry.id(member.gene));
        let mut dropped = roster.dropped;
        dropped.sort();
        dropped.dedup();
        diagnosis::require_both_classes(&members, &dropped, &sources)?;
        let renumbered = members.iter().filter(|member| registry.is_renumbered(member.gene));
        let symbols = Vec::from_iter(renumbered.filter_map(|member| registry.symbol(member.gene)));
        if !symbols.is_empty() {
            let symbols = listed(symbols);
            progress.warn(&format!("matched by symbol, as their Ensembl ids differ: {symbols}"));
        }

        let genes = members.iter().map(|member| registry.id(member.gene)).collect();
        let class = |member: &Member| if member.positive { POSITIVE } else { NEGATIVE };
        Ok(Self {
            symbols: members.iter().map(|member| registry.symbol(member.gene)).collect(),
            labels: members.iter().map(class).collect(),
            tables: features.matrices(&genes, &members, remarks)?,
            transcripts: members.into_iter().map(|member| member.holdings.transcripts).collect(),
            genes,
            dropped,
            negatives_assumed,
        })
    }
}
