//! Sequences in: FASTA, FASTQ and Stockholm, plain or compressed.
//!
//! An [`Input`] turns bytes into text. A [`Reader`] tells the format from that text and streams its
//! [`Record`]s, which do not depend on how the file was saved. A record's header may name its
//! [`Gene`] or its [`Lineage`], a [`LabelTable`] holds the class of each id, and a [`GroupTable`]
//! its group.
//!
//! ```
//! use ribolearn_seq::{Input, Reader};
//!
//! let text = "> hairpin miRNA\r\n\r\n1 gggaaa--ccc\r\n10 tt";
//! let mut reader = Reader::new(Input::new("pasted.fa", text.as_bytes())?)?;
//!
//! let record = reader.next().expect("one record")?;
//! assert_eq!(record.id, "hairpin");
//! assert_eq!(record.label(), Some("miRNA"));
//! assert_eq!(record.sequence.as_str(), "GGGAAACCCUU");
//! # Ok::<(), ribolearn_seq::Error>(())
//! ```

mod error;
mod gene;
mod input;
mod label_table;
mod lineage;
mod reader;
mod record;

pub use error::{Cause, Error};
pub use gene::Gene;
pub use input::Input;
pub use label_table::{GroupTable, LabelTable};
pub use lineage::Lineage;
pub use reader::Reader;
pub use record::Record;
