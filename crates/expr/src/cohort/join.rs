//! The matching of names, which a cohort and a census share.

use ribolearn_core::Progress;

use super::{
    Sources,
    coverage::Coverage,
    registry::{Gene, Registry, Source},
    remarks::Remarks,
    roster::{self, Roster},
};
use crate::{Error, wording::warning};

const LOST: &str = "these positives were not identified, and would be among the negatives if the \
                    sources know them only by other names";

pub(super) struct Join<'a> {
    pub sources: Sources<'a>,
    pub registry: &'a Registry,
    pub coverage: &'a Coverage<'a>,
    /// The labels that the files give.
    stated: Roster<'a>,
}

impl<'a> Join<'a> {
    /// Hands `derive` the join, and a place for its remarks on each table. The warnings of the files
    /// come before it, and the remarks after.
    pub(super) fn with<T>(
        sources: Sources,
        progress: &dyn Progress,
        derive: impl FnOnce(&Join, &mut [Remarks]) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if sources.tables.is_empty() && sources.transcripts.is_none() {
            return Err(Error::NoData);
        }
        let of_labels = sources.label_files().flat_map(|file| &file.warnings);
        let of_tables = sources.tables.iter().flat_map(|table| &table.warnings);
        of_labels.chain(of_tables).for_each(|warning| progress.warn(warning));

        let registry = &registry(sources);
        let coverage = &Coverage::new(&sources, registry);
        let join = Join { sources, registry, coverage, stated: Roster::new(&sources, registry)? };
        if sources.lack_negatives() {
            let lost = roster::lost(sources.labels, registry, coverage);
            let mut lost = Vec::from_iter(lost.iter().map(|name| name.shown()));
            lost.sort_unstable();
            warning(sources.labels.name(), LOST, lost).inspect(|warning| progress.warn(warning));
        }

        let mut remarks = vec![Remarks::default(); sources.tables.len()];
        let derived = derive(&join, &mut remarks);
        remarks.iter().zip(sources.tables).for_each(|(all, table)| all.warn(table, progress));
        derived
    }

    /// The label of each gene. If no file names negatives, the other genes that are covered are.
    pub(super) fn roster(&self, is_covered: impl Fn(Gene) -> bool) -> Roster<'a> {
        let mut roster = self.stated.clone();
        if self.sources.lack_negatives() {
            roster.assume_negatives(self.sources.labels, self.coverage, is_covered);
        }
        roster
    }
}

fn registry(sources: Sources) -> Registry {
    let genes = |names| Source { names, is_transcripts: false };
    let tables = sources.tables.iter().map(|table| genes(table.genes()));
    let transcripts = sources
        .transcripts
        .map(|(_, names)| Source { names: names.iter().collect(), is_transcripts: true });
    let labels = sources
        .label_files()
        .map(|file| genes(file.entries.iter().map(|entry| &entry.name).collect()));
    Registry::new(tables.chain(transcripts).collect(), labels.collect())
}
