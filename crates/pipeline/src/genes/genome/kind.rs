//! Which genes code for a protein, and which make the background.

use rayon::prelude::*;
use ribolearn_core::{DenseMatrix, Progress};
use ribolearn_expr::Census;
use serde::Serialize;

use super::measures;
use crate::genes::transcripts::Transcripts;

pub(super) const UNKNOWN_BACKGROUND: &str = "the files do not show most positives to be coding, so \
    the assumed negatives may include pseudogenes, which flatter every figure; for a coding \
    background, add coding transcripts or a table of constraint";

/// What the files show a gene to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// It has a measure of constraint, or is in a file of coding transcripts.
    Coding,
    /// It is not coding, and is in a file of transcripts without long reading frames.
    LncRna,
    /// Neither: a pseudogene, a small RNA, or a gene that those files lack.
    Unknown,
}

impl Kind {
    /// `coding`, `lncRNA` or `unknown`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Coding => "coding",
            Self::LncRna => "lncRNA",
            Self::Unknown => "unknown",
        }
    }
}

/// The genes that set the scale of each feature and, if no negatives are given, stand in for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Background {
    /// Coding genes, if most positives are, and not all of them are positives.
    Coding,
    /// Or else all but lncRNA, on the same terms.
    NotLncRna,
    /// Or else all.
    All,
}

impl Background {
    pub(super) fn choose(kinds: &[Kind], census: &Census) -> Self {
        let is_positive = |row: &usize| census.labels[*row] == Some(true);
        let positives = (0..kinds.len()).filter(is_positive).count();
        let fits = |background: &Self| {
            let rows = || (0..kinds.len()).filter(|&row| background.holds(kinds[row]));
            let held = rows().filter(is_positive).count();
            2 * held > positives && rows().count() > held
        };
        let with_lncrna = kinds.contains(&Kind::LncRna).then_some(Self::NotLncRna);
        [Self::Coding].into_iter().chain(with_lncrna).find(fits).unwrap_or(Self::All)
    }

    /// Whether it has the genes of this kind.
    pub fn holds(self, kind: Kind) -> bool {
        match self {
            Self::Coding => kind == Kind::Coding,
            Self::NotLncRna => kind != Kind::LncRna,
            Self::All => true,
        }
    }

    /// Words for its genes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Coding => "coding genes",
            Self::NotLncRna => "genes of any kind but lncRNA",
            Self::All => "genes of any kind",
        }
    }
}

pub(super) fn of_genes(
    census: &Census,
    tables: &[(String, DenseMatrix)],
    transcripts: Option<&Transcripts>,
    progress: &dyn Progress,
) -> Vec<Kind> {
    let mut kinds = vec![Kind::Unknown; census.genes.len()];
    for (_, scores) in tables.iter().filter_map(|(_, table)| measures::constraint(table)) {
        let measured = kinds.iter_mut().zip(scores).filter(|(_, score)| !score.is_nan());
        measured.for_each(|(kind, _)| *kind = Kind::Coding);
    }
    let Some(transcripts) = transcripts else { return kinds };
    for (file, records) in &transcripts.files {
        let frame = |(row, all): (usize, &Vec<usize>)| {
            let here = Vec::from_iter(all.iter().copied().filter(|one| records.contains(one)));
            Some((row, transcripts.protein(&here)?.len()))
        };
        let frames: Vec<_> = census.transcripts.par_iter().enumerate().filter_map(frame).collect();
        // A third of lncRNAs have a frame of 100 codons, so only a whole file can be told.
        let tenths = |least| 10 * frames.iter().filter(|frame| frame.1 >= least).count();
        let kind = if tenths(100) >= 8 * frames.len() {
            Kind::Coding
        } else if tenths(300) < frames.len() {
            Kind::LncRna
        } else {
            progress.warn(&format!(
                "{file} seems to mix coding and other transcripts; give each kind in its own file"
            ));
            Kind::Unknown
        };
        progress.note(&format!("{file}: {} genes, taken as {}", frames.len(), kind.name()));
        frames.iter().for_each(|&(row, _)| kinds[row] = kinds[row].min(kind));
    }
    kinds
}
