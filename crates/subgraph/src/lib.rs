//! Frequent connected subgraphs of RNA secondary structures, and their presence as features.
//!
//! A structure is a graph with a vertex for each A, C, G or U, and one kind of edge for both
//! backbone links and base pairs. An ambiguous position has no vertex. A [`Pattern`] occurs in a
//! structure if it is a subgraph, induced or not. These are the features of nRC (Fiannaca et al.,
//! BioData Mining 2017), which finds them with the general miner MoSS.
//!
//! ```
//! use ribolearn_core::{Names, Samples, Transform};
//! use ribolearn_structure::Structure;
//! use ribolearn_subgraph::{Matcher, Miner};
//!
//! let first = Structure::from_dot_bracket("GGAAACC".parse()?, "((...))")?;
//! let second = Structure::from_dot_bracket("GGUUUUCC".parse()?, "((....))")?;
//! let shared = Miner { support: 1.0, ..Miner::default() }.mine(&[first, second])?;
//! let names: Names = shared.iter().map(|frequent| frequent.pattern.to_string()).collect();
//! assert_eq!(names[..], ["C1CGG1"]); // The two stacked pairs.
//!
//! let new = Structure::from_dot_bracket("ACCGAAAGG".parse()?, ".((....))")?;
//! let matrix = Matcher::from_schema(&names)?.transform(&Samples::from_iter([("new", new)]))?;
//! assert!(matrix.values().get(0, 0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Method
//!
//! No vertex has more than three neighbours, so there are only 307 unlabelled *shapes* of up to 8
//! vertices, and a pattern is a shape with two bits a vertex. Isomorphism is solved for shapes,
//! never for occurrences.
//!
//! 1. At each position, a scan numbers the later vertices that a pattern could reach from it.
//! 2. Helices and loops repeat, so these neighbourhoods have few topologies. The connected vertex
//!    sets of each are listed once, with the ESU algorithm, and remembered.
//! 3. The bases of each set are packed and filed under the shape that the set induces.
//! 4. Each connected subgraph that spans that shape turns the whole batch into patterns, at a few
//!    look-ups apiece.
//!
//! The [`Miner`] counts the patterns in a dense table for each shape, and the [`Matcher`] maps them
//! to columns. A pattern is closed unless one with one more edge has the same support.
//!
//! Time is linear in the number of nucleotides, grows about threefold with each vertex of
//! `max_size`, and does not depend on the support. Counting takes 8 × 4ⁿ bytes a thread for each
//! shape of n vertices that occurs, however many structures there are.

mod catalogue;
mod error;
mod graph;
mod matcher;
mod miner;
mod neighbourhood;
mod nel;
mod occurrence;
mod pattern;
mod plan;
mod relabel;
mod scan;
mod shape;
mod skeleton;
mod supports;

pub use error::Error;
pub use matcher::Matcher;
pub use miner::{Frequent, Miner};
pub use nel::write_nel;
pub use occurrence::connected_sets;
pub use pattern::Pattern;

/// The most vertices that a pattern can have.
pub const MAX_SIZE: usize = 8;

/// The most patterns that [`Miner::mine`] returns; with more, it fails.
pub const MAX_PATTERNS: usize = 1_000_000;
