//! Expression tables, gene labels and gene ids.
//!
//! A [`GeneTable`] holds numbers by gene and [`GeneLabels`] says which genes are positive. Each
//! source names genes in its own way; a [`Cohort`] lines them up, and accounts for every labelled
//! gene that it leaves out. A [`Census`] keeps every gene, however little is known of it.
//!
//! ```
//! use ribolearn_core::Silent;
//! use ribolearn_expr::{Cohort, GeneLabels, GeneTable, Sources};
//!
//! let folder = tempfile::tempdir()?;
//! let (table, labels) = (folder.path().join("table.csv"), folder.path().join("labels.txt"));
//! std::fs::write(&table, "id;symbol;cortex\nENSG00000100888.5;CHD8;9,5\nENSG00000163631.2;ALB;0\n")?;
//! std::fs::write(&labels, "chd8 yes\nPTEN yes\nALB no\n")?;
//!
//! let (labels, tables) = (GeneLabels::open(&labels)?, [GeneTable::open(&table)?]);
//! let sources = Sources { labels: &labels, negatives: None, tables: &tables, transcripts: None };
//! let cohort = Cohort::assemble(sources, &Silent)?;
//!
//! assert_eq!(cohort.genes[..], ["ENSG00000100888", "ENSG00000163631"]);
//! assert_eq!(cohort.tables[0].values()[[0, 0]], 9.5);
//! assert_eq!(cohort.dropped[0].gene, "PTEN");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cell;
mod cohort;
mod error;
mod heading;
mod identifiers;
mod input;
mod labels;
mod name;
mod sheet;
mod table;
mod wording;

pub use cohort::{Census, Cohort, Dropped, NEGATIVE, POSITIVE, Reason, Sources};
pub use error::{Cause, Error, Place};
pub use labels::GeneLabels;
pub use name::GeneName;
pub use table::{
    GeneTable,
    samples::{SampleFormat, SampleTable},
};
