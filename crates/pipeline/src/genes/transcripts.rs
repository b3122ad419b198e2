//! The records of the sequence files, with the gene of each.

use std::{
    ops::Range,
    path::{Path, PathBuf},
};

use ribolearn_core::{Names, Progress, Samples, Sequence, SparseMatrix, Transform};
use ribolearn_expr::GeneName;
use ribolearn_kmer::Kmers;
use ribolearn_seq::{Input, Reader};

use super::protein;
use crate::Error;

#[derive(Default)]
pub(super) struct Transcripts {
    /// Of all files, for messages.
    pub name: String,
    /// The name and the records of each.
    pub files: Vec<(String, Range<usize>)>,
    pub genes: Vec<GeneName>,
    /// One block, which unlike many small ones goes back to the system before training starts.
    letters: String,
    spans: Vec<Range<usize>>,
}

impl Transcripts {
    pub fn read(paths: &[PathBuf], k: usize, progress: &dyn Progress) -> Result<Self, Error> {
        let mut all = Self::default();
        paths.iter().try_for_each(|path| all.add(path, k, progress))?;
        all.name = Vec::from_iter(all.files.iter().map(|file| file.0.as_str())).join(" or ");
        Ok(all)
    }

    /// Leaves out records without one whole k-mer, which would pass for a row of zeros.
    fn add(&mut self, path: &Path, k: usize, progress: &dyn Progress) -> Result<(), Error> {
        let input = Input::open(path)?;
        let Self { files, genes, letters, spans, .. } = self;
        let (file, first, mut unusable) = (input.name().to_owned(), genes.len(), Vec::new());
        for record in Reader::new(input)? {
            let record = record?;
            let run = |run: &mut usize, base: Option<_>| {
                *run = base.map_or(0, |_| *run + 1);
                Some(*run)
            };
            if !record.sequence.bases().scan(0, run).any(|run| run == k) {
                unusable.push(record.id);
                continue;
            }
            let gene = record.gene();
            let [id, symbol, entrez] = [&gene.id, &gene.symbol, &gene.entrez].map(Option::as_deref);
            genes.push(GeneName::new(id, symbol, entrez));
            spans.push(letters.len()..letters.len() + record.sequence.len());
            *letters += record.sequence.as_str();
        }
        if let Some(first) = unusable.first() {
            progress.warn(&format!(
                "{file}: records left out for lacking {k} unambiguous bases in a row: {}, the first `{first}`",
                unusable.len()
            ));
        }
        files.push((file, first..genes.len()));
        Ok(())
    }

    fn letters(&self, record: usize) -> &str {
        &self.letters[self.spans[record].clone()]
    }

    fn longest(&self, records: &[usize]) -> Option<usize> {
        records
            .iter()
            .copied()
            .max_by_key(|&record| (self.spans[record].len(), self.letters(record)))
    }

    /// The protein of the longest of a gene's `records`.
    pub fn protein(&self, records: &[usize]) -> Option<Vec<u8>> {
        Some(protein::longest(self.letters(self.longest(records)?)))
    }

    /// The length of each gene's longest transcript, or NaN.
    pub fn lengths(&self, records: &[Vec<usize>]) -> Vec<f32> {
        let length = |record: usize| self.spans[record].len() as f32;
        records.iter().map(|of_gene| self.longest(of_gene).map_or(f32::NAN, length)).collect()
    }

    pub fn kmers(
        &self,
        how: &Kmers,
        genes: &Names,
        records: &[Vec<usize>],
    ) -> Result<SparseMatrix, Error> {
        let sequence = |&record: &usize| -> Sequence {
            self.letters(record).parse().expect("they were read as a sequence")
        };
        let by_gene = records.iter().map(|of_gene| Vec::from_iter(of_gene.iter().map(sequence)));
        Ok(how.transform(&Samples::new(genes.clone(), by_gene.collect())?)?)
    }
}
