//! Local alignments of a query with the references that share seeds with it.
//!
//! A search masks the query's simple repeats, looks up a spaced seed at each position, and checks
//! the 32 bases around each match without gaps. The references with the most votes are aligned
//! together by Smith-Waterman, each in a band around its best diagonal. Seeds grow heavier with the
//! references, so the time is O(query length) whatever their number.

mod align;
mod ballot;
mod bytes;
mod copies;
mod groups;
mod postings;
mod repeats;
mod seed;
mod significance;
mod text;
mod votes;
mod words;

use std::{fmt, sync::Arc};

use fearless_simd::{Level, dispatch};
pub use groups::{clusters, representatives};
use ribolearn_core::Sequence;

use self::{postings::Postings, significance::Significance, text::Text, votes::Reach};
use crate::Error;

/// Reference sequences, ready to be searched. It takes about 6 bytes a nucleotide.
///
/// ```
/// use ribolearn_kmer::Index;
///
/// let references =
///     ["GGGCUAUUAGCUCAGUUGGUUAGAGCGCACCCCUGAUAAGGG".parse()?, "ACGGUUCCAAUGCAUCGAUUACG".parse()?];
/// let index = Index::from_bytes(&Index::new(&references)?.to_bytes())?;
///
/// let query = "UAGCUCAGCUGGUAGAGCGCACCCCUG".parse()?;
/// let best = index.search(&query, |_| true)[0];
/// assert!(best.reference == 0 && best.bits > 10.0);
/// assert!(index.search(&query, |reference| reference != 0).iter().all(|hit| hit.bits < 5.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Index {
    text: Text,
    postings: Arc<Postings>,
}

/// A query's best local alignment with one reference.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The reference's row.
    pub reference: usize,
    /// The Smith-Waterman score within a band of 64 diagonals, up to 32,767: 5 for a match, −3 for a
    /// transition, −6 for a transversion, −1 for `N` and −14 − 2n for a gap of n. The query's simple
    /// repeats count as `N`.
    pub score: u16,
    /// About −log₂ of the number of hits this good that chance gives, for this length of query,
    /// size of index and base composition. The best hit of a shuffled query is near 0.
    pub bits: f32,
}

impl Index {
    /// The most that the references' nucleotides and their number may add up to.
    pub const MAX_SIZE: usize = 1 << 28;

    /// Indexes `references`, whose ambiguity codes all become `N`.
    pub fn new(references: &[Sequence]) -> Result<Self, Error> {
        Text::new(references.iter()).map(Self::of)
    }

    fn of(text: Text) -> Self {
        Self { postings: Postings::new(text.codes()).into(), text }
    }

    /// The number of references.
    pub fn len(&self) -> usize {
        self.text.len()
    }

    /// Whether there is no reference.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The number of nucleotides in a reference. It panics if there is no such row.
    pub fn reference_length(&self, reference: usize) -> usize {
        self.text.span(reference).len()
    }

    /// Up to 32 hits on the query's own strand, among the references that `keep` accepts.
    ///
    /// The most `bits` come first, and ties go by reference. A reference has one hit at most, and a
    /// query that is unlike them all may have none.
    pub fn search(&self, query: &Sequence, keep: impl Fn(usize) -> bool) -> Vec<Hit> {
        self.hits(&repeats::masked(query), Reach::DISTANT, &keep)
    }

    fn hits(&self, query: &[text::Code], reach: Reach, keep: &dyn Fn(usize) -> bool) -> Vec<Hit> {
        let level = Level::new();
        let candidates =
            dispatch!(level, simd => votes::candidates(simd, self, query, reach, keep));
        if candidates.is_empty() {
            return Vec::new();
        }
        let scores = dispatch!(level, simd => align::scores(simd, query, &candidates));
        let significance = Significance::new(query, self.text.codes().len());
        let hit = |(candidate, score): (&align::Candidate, u16)| Hit {
            reference: candidate.reference,
            score,
            bits: significance.bits(score, candidate.window(query.len()).1),
        };
        let mut hits: Vec<_> = candidates.iter().zip(scores).map(hit).collect();
        hits.sort_unstable_by(|a, b| b.bits.total_cmp(&a.bits).then(a.reference.cmp(&b.reference)));
        hits
    }
}

impl fmt::Debug for Index {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Index").field("len", &self.len()).finish_non_exhaustive()
    }
}
