//! Telling a disease's genes from others by their expression and transcripts.
//!
//! A [`GeneRecipe`] makes a [`GeneData`] of some [`GeneFiles`], and a [`GeneAssessment`] says how
//! well the recipe does on genes that it was not fitted on. A [`GeneRanking`] scores every gene of a
//! [`Genome`], and a [`LaterAssessment`] checks that against genes which were found later.
//!
//! ```
//! use ribolearn_core::{Context, Silent};
//! use ribolearn_pipeline::genes::{Design, GeneAssessment, GeneData, GeneFiles, GeneRecipe};
//!
//! let folder = tempfile::tempdir()?;
//! let (labels, table) = (folder.path().join("labels.csv"), folder.path().join("table.csv"));
//! let rows = |cell: fn(u32) -> u32| (0..40).map(move |gene| format!("G{gene},{}\n", cell(gene)));
//! std::fs::write(&labels, String::from_iter(rows(|gene| gene / 20)))?;
//! std::fs::write(&table, format!("gene,cortex\n{}", String::from_iter(rows(|gene| gene * 3))))?;
//!
//! let recipe = GeneRecipe::find("default")?;
//! let files = GeneFiles { labels, tables: vec![table], ..GeneFiles::default() };
//! let data = GeneData::read(&files, &recipe, &Silent)?;
//! let assessment = GeneAssessment::new(&recipe, &data, Design::default(), Context::silent(1))?;
//! assert!(assessment.metrics.roc_auc > 0.95);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assessment;
mod curve;
mod data;
mod evidence;
mod features;
mod fit;
mod genome;
mod importance;
mod inputs;
mod later;
mod loss;
mod preparation_cache;
mod protein;
mod ranking;
mod recipe;
mod scorer;
mod similarity;
mod transcripts;
mod trial;
mod wrapper;

pub use assessment::{Design, GeneAssessment, GeneProtocol};
pub use curve::LeakFreeSweep;
pub use data::GeneData;
pub use evidence::{Evidence, Matched, Rival};
pub use features::Features;
pub use genome::{Background, Genome, Kind};
pub use importance::Importance;
pub use inputs::GeneFiles;
pub use later::{Additions, AllGenes, LaterAssessment};
pub use loss::Loss;
pub use ranking::{GeneRanking, RankedGene};
pub(crate) use recipe::BUILT_IN;
pub use recipe::{GeneRecipe, SweepSettings};
pub use scorer::Scorer;
pub use similarity::{Reason, Similarity};
pub use trial::GeneTrial;
pub use wrapper::{Search, Wrapper};
