//! Tables, figures and self-contained HTML reports.
//!
//! A [`Document`] is [`Section`]s of [`Block`]s, and renders as HTML or Markdown. A [`Table`] also
//! renders as CSV or JSON, and a [`Figure`] as SVG. No text is ever read as markup.
//!
//! ```
//! use ribolearn_report::{Chart, Document, Figure, Section, Table};
//!
//! let mut table = Table::new("scores", "Scores on held-out rows", ["Method", "ROC AUC"]);
//! table.push(["Forest".into(), (0.6571, (0.615, 0.695)).into()]);
//! let classes = vec!["tRNA".into(), "miRNA".into()];
//! let chart = Chart::Confusion { classes, counts: vec![vec![9, 1], vec![2, 8]] };
//! let section = Section::new("results", "Results")
//!     .with(table)
//!     .with(Figure::new("confusion", "Calls by class", chart));
//!
//! let document = Document::new("Evaluation", [section]);
//! assert!(document.markdown("figures")?.contains("| Forest | 0.657 (0.615–0.695) |"));
//! assert!(document.html()?.contains("<svg"));
//! # Ok::<(), ribolearn_report::Error>(())
//! ```

mod document;
mod figure;
mod html;
mod markdown;
mod sparkline;
mod table;
mod text;

pub use document::{Block, Document, Section};
pub use figure::{
    Axis, Chart, Estimate, Figure, Group, Molecule, Nucleotide, Outline, Series, Stroke,
};
pub use sparkline::sparkline;
pub use table::{Cell, Table};
pub use text::spreadsheet_text;

/// Why something could not be rendered.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The page's template failed.
    #[error("cannot render the page")]
    Html(#[from] minijinja::Error),
    /// A table could not be written as CSV.
    #[error("cannot write a table as CSV")]
    Csv(#[from] csv::Error),
    /// A table could not be written as JSON.
    #[error("cannot write a table as JSON")]
    Json(#[from] serde_json::Error),
}
