//! What in a sequence drove its call.
//!
//! Positions are knocked out, by replacing them with `N`, and the sequence is scored again. This
//! asks nothing of a model but its probabilities.

mod knock_out;
mod positions;
mod subgraphs;
#[cfg(test)]
mod tests;

use ribolearn_core::{Samples, Sequence, Strand};
use ribolearn_structure::Structure;
use ribolearn_subgraph::Pattern;

use self::knock_out::KnockOut;
use crate::{Call, Error, Model, Rejection, Status};

/// A call, and the evidence for it.
///
/// The *effect* of some positions is the fall in the natural log-odds of the called class when
/// they are replaced with `N`. It includes what follows from the rest folding differently.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The call, as [`Model::classify`] makes it when rejection is allowed.
    pub call: Call,
    /// The predicted structure of the called strand, unless the sequence fails the model's screen
    /// or is longer than [`Self::MAX_LENGTH`].
    pub structure: Option<Structure>,
    /// For each position of the structure, the mean effect of the short windows that cover it.
    /// Empty without a structure and a class.
    pub weights: Vec<f64>,
    /// Up to five subgraphs that support the call and share no position, strongest first.
    pub subgraphs: Vec<Subgraph>,
}

/// A connected part of a structure.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Subgraph {
    /// Its nucleotides, with all the links and pairs among them.
    pub pattern: Pattern,
    /// Its positions, from 0 and ascending.
    pub positions: Vec<usize>,
    /// The effect of those positions together.
    pub effect: f64,
}

impl Explanation {
    /// The longest sequence that gets more than its call.
    pub const MAX_LENGTH: usize = 3_000;
}

impl Model {
    /// Calls a sequence and measures what drove the call, by scoring under 200 altered copies.
    ///
    /// ```
    /// let phe = "GCGGAUUUAGCUCAGUUGGGAGAGCGCCAGACUGAAGAUCUGGAGGUCCUGUGUUCGAUCCACAGAAUUCGCACCA";
    /// let explanation = ribolearn_pipeline::Model::builtin()?.explain(&phe.parse()?)?;
    /// assert_eq!(explanation.call.class.as_deref(), Some("tRNA"));
    /// assert_eq!(explanation.weights.len(), phe.len());
    /// assert!(explanation.subgraphs[0].effect > 0.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain(&self, sequence: &Sequence) -> Result<Explanation, Error> {
        let alone = Samples::from_iter([("", sequence.clone())]);
        let call = self.classify(&alone, Rejection::Allowed)?.swap_remove(0);
        let (mut structure, mut weights, mut subgraphs) = (None, Vec::new(), Vec::new());
        if call.status == Status::Ok && sequence.len() <= Explanation::MAX_LENGTH {
            // All that follows reads the sequence from the structure.
            let reversed =
                (call.strand == Some(Strand::Minus)).then(|| sequence.reverse_complement());
            let structure =
                &*structure.insert(self.folder().fold(reversed.as_ref().unwrap_or(sequence))?);
            let is_called = |class: &String| Some(class) == call.class.as_ref();
            if let Some(class) = self.classes().iter().position(is_called) {
                let knock_out = KnockOut::new(self, structure.sequence(), class)?;
                weights = positions::weights(structure.len(), |sets| knock_out.effects(sets))?;
                subgraphs =
                    subgraphs::strongest(structure, &weights, |sets| knock_out.effects(sets))?;
            }
        }
        Ok(Explanation { call, structure, weights, subgraphs })
    }
}
