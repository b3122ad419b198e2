//! RNA secondary structures, pseudoknots included, their files and their layout.
//!
//! ```
//! use ribolearn_structure::Structure;
//!
//! let knot = Structure::from_dot_bracket("GGAACCAACCAAGG".parse()?, "((::[[..))--]]")?;
//! assert_eq!(knot.partner(0), Some(9));
//! assert_eq!(knot.dot_bracket(), "((..[[..))..]]");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dot_bracket;
mod layout;
mod nested;
mod reader;
mod structure;

pub use dot_bracket::NotationError;
pub use layout::{Layout, Point};
pub use reader::{BpseqError, ReadError, Reader, Record, holds_structures};
pub use structure::{InvalidPair, Structure};
