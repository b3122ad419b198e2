//! Transcripts and stretches of a genome, and the records of no class that are cut from them.

use anyhow::Context;
use rand::{RngExt, seq::IndexedRandom};
use ribolearn::{
    core::{Rng, Sequence},
    pipeline::{Labelled, NO_CLASS},
    seq::Record,
};

use super::Files;

pub const MRNA: &str = "negatives_mrna.fa.gz";
pub const LNCRNA: &str = "negatives_lncrna.fa.gz";
pub const GENOME: &str = "mrum_genome.fa.gz";
pub const HITS: &str = "mrum_cmscan.tblout";

/// The length of the blocks in which the genome is held out.
const BLOCK: usize = 10_000;
/// How far stretches keep from a known RNA.
const MARGIN: usize = 100;
/// The nucleotides of genome for each window.
const SPACING: usize = 560;

/// A sequence that holds no known RNA of any class.
pub struct Source {
    pub id: String,
    /// Its gene or its block, which is held out whole.
    pub group: String,
    pub sequence: Sequence,
}

pub fn transcripts(files: &Files, name: &str) -> anyhow::Result<Vec<Source>> {
    let source = |Record { id, sequence, .. }| {
        let group = id.rsplit_once('.').map_or(&*id, |(gene, _)| gene).to_owned();
        Source { id, group, sequence }
    };
    Ok(files.records(name)?.into_iter().map(source).collect())
}

pub fn genome(files: &Files) -> anyhow::Result<Record> {
    files.records(GENOME)?.into_iter().next().with_context(|| format!("{GENOME} is empty"))
}

/// What is left of each block of the genome once the known RNAs are cut out.
pub fn stretches(files: &Files) -> anyhow::Result<Vec<Source>> {
    let Record { id, sequence, .. } = genome(files)?;
    let ends = |row: &[String]| Some((row.get(9)?.parse().ok()?, row.get(10)?.parse().ok()?));
    let mut blocks = Vec::from_iter((0..sequence.len()).map(|at| Some(at / BLOCK)));
    for (from, to) in files.table::<(usize, usize)>(HITS, ' ', ends)? {
        let near = from.min(to).saturating_sub(1 + MARGIN)..from.max(to).saturating_add(MARGIN);
        blocks.get_mut(near.start..near.end.min(sequence.len())).unwrap_or_default().fill(None);
    }
    let (mut stretches, mut start) = (Vec::new(), 0);
    for run in blocks.chunk_by(PartialEq::eq) {
        let end = start + run.len();
        stretches.extend(run[0].map(|block| Source {
            id: format!("{id}/{}-{end}", start + 1),
            group: block.to_string(),
            sequence: sequence.slice(start..end),
        }));
        start = end;
    }
    Ok(stretches)
}

pub fn whole(transcripts: &[Source]) -> Vec<Labelled> {
    transcripts.iter().map(|source| source.record(source.sequence.clone())).collect()
}

/// Cuts windows as long as the records of the classes, so that length tells nothing.
pub struct Cutter {
    /// Sorted.
    lengths: Vec<usize>,
    rng: Rng,
}

impl Cutter {
    pub fn new(classed: &[Labelled], rng: Rng) -> Self {
        let mut lengths = Vec::from_iter(classed.iter().map(|record| record.sequence.len()));
        lengths.sort_unstable();
        Self { lengths, rng }
    }

    /// One window of each transcript.
    pub fn transcripts(&mut self, sources: &[Source]) -> Vec<Labelled> {
        sources.iter().filter_map(|source| Some(source.record(self.window(source)?))).collect()
    }

    /// Windows of either strand.
    pub fn genome(&mut self, sources: &[Source]) -> Vec<Labelled> {
        let draws = sources.iter().flat_map(|one| vec![one; one.sequence.len() / SPACING]);
        let cut = |source: &Source| {
            let window = self.window(source)?;
            Some(source.record(if self.rng.random() {
                window
            } else {
                window.reverse_complement()
            }))
        };
        draws.filter_map(cut).collect()
    }

    fn window(&mut self, source: &Source) -> Option<Sequence> {
        let fitting = self.lengths.partition_point(|&length| length <= source.sequence.len());
        let length = *self.lengths[..fitting].choose(&mut self.rng)?;
        Some(piece(&source.sequence, length, &mut self.rng))
    }
}

/// `length` nucleotides from anywhere in `sequence`.
pub fn piece(sequence: &Sequence, length: usize, rng: &mut Rng) -> Sequence {
    let start = rng.random_range(0..=sequence.len() - length);
    sequence.slice(start..start + length)
}

impl Source {
    fn record(&self, sequence: Sequence) -> Labelled {
        let (id, class) = (self.id.clone(), NO_CLASS.to_owned());
        Labelled { id, sequence, class, family: None, clan: None }
    }
}
