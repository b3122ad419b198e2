//! What can go wrong.

use crate::{MAX_PATTERNS, MAX_SIZE};

/// Why mining or matching cannot be done.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    /// The size range is empty or out of bounds.
    #[error("subgraph sizes must ascend within 1 to {MAX_SIZE} vertices, not from {min} to {max}")]
    Sizes {
        /// The smallest size asked for.
        min: usize,
        /// The largest size asked for.
        max: usize,
    },
    /// The support is not a fraction.
    #[error("the support must be a fraction above 0 and at most 1, not {0}")]
    Support(f64),
    /// More than [`MAX_PATTERNS`] patterns qualify.
    #[error(
        "more than {MAX_PATTERNS} subgraphs are frequent; \
         raise the support or lower the maximum size"
    )]
    TooManyPatterns,
    /// A fit found nothing to use as a feature.
    #[error("no subgraph is frequent; lower the support or the minimum size")]
    NoPatterns,
    /// Text is not the canonical text of a [`Pattern`](crate::Pattern).
    #[error("`{}` is not the canonical text of a subgraph", .0.escape_debug())]
    Text(String),
    /// A schema names a pattern twice.
    #[error("the subgraph `{0}` is listed twice")]
    Repeated(String),
}
