//! RNA folding: sequence → pair probabilities → structure with pseudoknots.
//!
//! A nearest-neighbour model ([`Scores`]) weighs every nested structure. The inside–outside
//! algorithm sums the weights into pair probabilities ([`Ensemble`]), with vector instructions
//! that are picked at run time. A [`Decoder`] then chooses the pairs of maximum expected accuracy.
//! Time is cubic in the length up to [`WINDOW`], and linear beyond.
//!
//! ```
//! use ribolearn_fold::Folder;
//!
//! let folder = Folder::default();
//! let hairpin = "GGGGCGCAAGCCCC".parse()?;
//! assert_eq!(folder.fold(&hairpin)?.dot_bracket(), "(((((....)))))");
//!
//! let likely = folder.ensemble(&hairpin, 0.5)?.pairs;
//! assert_eq!((likely[0].i, likely[0].j), (0, 13));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod approximate;
mod decode;
mod ensemble;
mod fit;
mod folder;
mod partition;
mod scores;

pub use approximate::fold_approximately;
pub use decode::Decoder;
pub use ensemble::{Ensemble, PairProbability};
pub use folder::Folder;
pub use scores::Scores;

/// The longest sequence that is folded whole. Longer ones are folded in windows of this length.
pub const WINDOW: usize = 800;

/// The longest sequence that is folded at all.
pub const MAX_LENGTH: usize = 100_000;

/// Why folding, or fitting its scores, failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The sequence has more than [`MAX_LENGTH`] nucleotides.
    #[error("{0} nucleotides is more than the {MAX_LENGTH} that can be folded")]
    TooLong(usize),
    /// The sequence given to [`fold_approximately`] has more than [`WINDOW`] nucleotides.
    #[error("the sequence has {0} nucleotides, but approximate folding takes at most {WINDOW}")]
    LongerThanWindow(usize),
    /// Numbers given as scores are too few, too many or not finite.
    #[error("these numbers are not a table of folding scores")]
    Scores,
    /// A [`Decoder`] setting is out of range.
    #[error("a folding threshold must be from 0 to 1")]
    Threshold,
    /// Custom scores are so extreme that even double precision cannot hold the weights.
    #[error("the folding scores are too large to fold with")]
    Overflow,
    /// No reference structure is complete enough to fit scores to.
    #[error("no structure is complete enough to learn from")]
    NoExamples,
}
