//! The training sequences that a model keeps, and what alignments with them say.

use ribolearn_core::{Labels, Names, Rows, Sequence};
use ribolearn_kmer::{Hit, Index, representatives};

use super::lessons::Lessons;
use crate::Error;

/// Beyond this many nucleotides, references are thinned to each of these identities in turn, from
/// these lengths up. A short record aligns with a distant relative no better than by chance.
const BUDGET: usize = 6_000_000;
const THINNING: [(f32, usize); 3] = [(0.97, 0), (0.9, 0), (0.8, 90)];

/// A hit this good occurs by chance for about one record in a thousand.
const SIGNIFICANT_BITS: f32 = 11.0;
/// The strength of a hit of 1.5 bits, up to which hits say nothing.
const CHANCE: f32 = 0.7;
/// A query may be this much longer than its relative without remark.
const FLANKS: usize = 100;

pub struct References {
    pub index: Index,
    /// Each reference's class, where `none` follows the classes.
    pub classes: Vec<usize>,
    /// Each one's family, which is empty if it has none.
    pub families: Labels,
}

/// What the hits of one class say.
#[derive(Clone, Copy, Default)]
pub struct Support {
    /// The significance of the best, if it is better than chance.
    pub bits: f32,
    /// The same on a scale that is 0 below chance and logarithmic far above.
    pub strength: f32,
    /// How many are better than chance.
    pub count: f32,
    /// The logarithm of how many times longer the query is than the best, if it is longer.
    pub excess: f32,
}

impl References {
    /// The references, and the training row of each.
    pub fn choose(lessons: &Lessons) -> Result<(Self, Vec<usize>), Error> {
        let examples = lessons.examples.items();
        let size =
            |rows: &[usize]| rows.iter().map(|&row| examples[row].sequence().len()).sum::<usize>();
        let sequences = |rows: &[usize]| {
            Vec::from_iter(rows.iter().map(|&row| examples[row].sequence().clone()))
        };
        let family = |&row: &usize| examples[row].family.as_deref().unwrap_or_default();

        let mut rows = Vec::from_iter(0..examples.len());
        if size(&rows) > BUDGET {
            // Stray transcripts and windows have no relatives to recognise.
            rows.retain(|row| !lessons.is_none(*row) || !family(row).is_empty());
        }
        for (identity, shortest) in THINNING {
            if size(&rows) > BUDGET {
                let is_short = |row: &mut usize| examples[*row].sequence().len() < shortest;
                let spared = Vec::from_iter(rows.extract_if(.., is_short));
                let group = |row: &usize| format!("{} {}", lessons.codes[*row], family(row));
                let groups = Labels::from_iter(rows.iter().map(group));
                let kept = representatives(&sequences(&rows), groups.codes(), identity)?;
                rows = kept.into_iter().map(|at| rows[at]).chain(spared).collect();
            }
        }
        // Relatives side by side are stored as runs.
        rows.sort_by_key(|row| (lessons.codes[*row], family(row)));
        let references = Self {
            index: Index::new(&sequences(&rows))?,
            classes: rows.iter().map(|&row| lessons.codes[row]).collect(),
            families: rows.iter().map(family).collect(),
        };
        Ok((references, rows))
    }

    /// Whether there is a class out of `classes`, or `none`, and a family for each reference.
    pub fn is_whole(&self, classes: &Names) -> bool {
        [self.classes.len(), self.families.row_count()] == [self.index.len(); 2]
            && self.classes.iter().all(|&class| class <= classes.len())
    }

    /// The support of each of `classes` and then of `none`, from `hits` with the best first.
    pub fn support(&self, query: &Sequence, hits: &[Hit], classes: usize) -> Vec<Support> {
        let mut supports = vec![Support::default(); classes + 1];
        for hit in hits.iter().rev() {
            let odds = (hit.bits / 2.0).min(40.0).exp();
            let relative = self.index.reference_length(hit.reference) + FLANKS;
            let support = &mut supports[self.classes[hit.reference]];
            *support = Support {
                bits: hit.bits.max(0.0),
                strength: (2.0 * (odds.ln_1p() / 3.0).asinh() - CHANCE).max(0.0),
                count: support.count + odds / (1.0 + odds),
                excess: (query.len() as f32 / relative as f32).max(1.0).ln(),
            };
        }
        supports
    }

    /// The class of the first of `hits`, if that is clearly better than chance.
    pub fn nearest_class(&self, hits: &[Hit]) -> Option<usize> {
        hits.first()
            .filter(|hit| hit.bits >= SIGNIFICANT_BITS)
            .map(|hit| self.classes[hit.reference])
    }

    /// The family of the best of `hits` that has one, if that is clearly better than chance.
    pub fn nearest_family<'a>(&self, hits: impl Iterator<Item = &'a Hit>) -> Option<String> {
        let family = |hit: &Hit| &self.families.classes()[self.families.codes()[hit.reference]];
        let named = hits.filter(|hit| hit.bits >= SIGNIFICANT_BITS && !family(hit).is_empty());
        named.reduce(|best, hit| if hit.bits > best.bits { hit } else { best }).map(family).cloned()
    }
}
