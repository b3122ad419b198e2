//! Three kinds of evidence of a record's class, weighed as held-out training records show them to
//! deserve.
//!
//! Alignments and k-mers recognise the families that were trained on. A network on descriptors that
//! ignore the exact sequence recognises new families. The weights come from a rehearsal of both
//! cases inside the training set, which is why the probabilities hold for both.

mod copies;
mod descriptors;
mod examples;
mod fitted;
mod given;
mod judging;
mod learners;
mod lessons;
mod options;
mod prefilter;
mod references;
mod regression;
mod rehearsal;
mod relatives;
mod shape;
mod stored;
mod trainee;
mod weighing;

use ribolearn_core::Strand;
use serde::{Deserialize, Serialize};

pub(crate) use examples::Examples;
pub(crate) use fitted::FittedCommittee;
pub(crate) use given::Given;
pub(crate) use judging::Depth;
pub(crate) use stored::Notes;
pub(crate) use trainee::Trainee;

use crate::RecipeError;

/// The settings of the recipe `default`.
///
/// ```
/// use ribolearn_pipeline::{Part, Recipe};
///
/// let recipe: Recipe = "[committee]\nparts = ['kmers']".parse()?;
/// assert_eq!(recipe.committee.map(|committee| committee.parts), Some(vec![Part::Kmers]));
/// # Ok::<(), ribolearn_pipeline::RecipeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Committee {
    /// The evidence that is used.
    pub parts: Vec<Part>,
    /// A record counts as the size of its family to the minus this power: at 0 every record of a
    /// class counts alike, and at 1 every family.
    pub balance: f64,
    /// Whether it also trains on fragments of the records, and on records with flanks.
    pub altered: bool,
    /// The share of records that are expected on the minus strand. At 0 it is not read.
    pub reversed: f64,
    /// A record is not folded if alignments and k-mers give a class more than this probability.
    /// At 1 every record is folded, so there is no prefilter either.
    pub sure: f64,
    /// The share of held-out shuffles, and of held-out `none` records, that may get a class.
    pub false_calls: f64,
    /// The share of held-out records of known families that may get `none`. Where both limits
    /// cannot be met, this one is, until 5% of the decoys get a class.
    pub false_rejections: f64,
}

/// A kind of evidence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Part {
    /// Local alignments with the training sequences.
    Alignments,
    /// A linear model of gapped 7-mers.
    Kmers,
    /// Length, bases and short words, overall and by place, as inputs of the network.
    Composition,
    /// Pair probabilities, helices and loops, as inputs of the network.
    Structure,
    /// Boxes such as those of snoRNAs, in their structural settings, as inputs of the network.
    Motifs,
}

impl Default for Committee {
    fn default() -> Self {
        use Part::*;
        Self {
            parts: vec![Alignments, Kmers, Composition, Structure, Motifs],
            balance: 0.7,
            altered: true,
            reversed: 0.2,
            sure: 0.995,
            false_calls: 0.005,
            false_rejections: 0.025,
        }
    }
}

impl Committee {
    /// The most training records. Each takes about 16 kB.
    pub const MAX_RECORDS: usize = 300_000;
    /// The most classes. Each takes 0.1 MB of the model file.
    pub const MAX_CLASSES: usize = 1_000;

    pub(crate) fn validate(&self) -> Result<(), RecipeError> {
        if self.parts.is_empty() {
            return Err(RecipeError::setting("committee", "`parts` must not be empty"));
        }
        for (name, value, least, most) in [
            ("balance", self.balance, 0.0, 1.0),
            ("reversed", self.reversed, 0.0, 0.5),
            ("sure", self.sure, 0.5, 1.0),
            ("false_calls", self.false_calls, 0.0, 1.0),
            ("false_rejections", self.false_rejections, 0.0, 1.0),
        ] {
            if !(least..=most).contains(&value) {
                let problem = format!("`{name}` must be from {least} to {most}");
                return Err(RecipeError::setting("committee", problem));
            }
        }
        Ok(())
    }

    /// Whether both make the same [`Examples`] of a data set.
    pub(crate) fn prepares_like(&self, other: &Self) -> bool {
        (&self.parts, self.altered, self.strands())
            == (&other.parts, other.altered, other.strands())
    }

    fn uses(&self, part: Part) -> bool {
        self.parts.contains(&part)
    }

    fn uses_folding(&self) -> bool {
        self.uses(Part::Structure) || self.uses(Part::Motifs)
    }

    fn strands(&self) -> &'static [Strand] {
        if self.reversed > 0.0 { &[Strand::Plus, Strand::Minus] } else { &[Strand::Plus] }
    }
}
