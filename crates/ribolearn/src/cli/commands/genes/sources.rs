//! The files and the recipe that both commands take.

use std::{
    fs,
    path::{Path, PathBuf},
};

use ribolearn::{
    expr::{Dropped, NEGATIVE, POSITIVE},
    pipeline::genes::{GeneFiles, GeneRecipe},
    report::spreadsheet_text,
};

use crate::{Usage, inputs, output::Output, table};

#[derive(clap::Args)]
pub struct Sources {
    /// Genes with labels such as 1 and 0, a SFARI export, or a list of positive genes
    #[arg(long, value_name = "FILE")]
    labels: PathBuf,

    /// Negative genes, for a list of positives [default: the other genes, or other coding genes]
    #[arg(long, value_name = "FILE")]
    negatives: Option<PathBuf>,

    /// Tables with a row a gene, or BrainSpan's zip or folder
    #[arg(long, value_name = "FILE", num_args = 1.., required_unless_present = "transcripts")]
    table: Vec<PathBuf>,

    /// Sequences whose headers name their genes; coding ones and lncRNA in separate files
    #[arg(long, value_name = "FILE", num_args = 1..)]
    transcripts: Vec<PathBuf>,

    /// default, logistic, deepasdpred, deepasdpred-cnn, deepasdpred-logistic, cogill2016, gok2019,
    /// wang2020, lin2020, or a TOML file
    #[arg(long, value_name = "R", default_value = "default")]
    recipe: PathBuf,

    /// List the labelled genes that are left out, and why, in this file
    #[arg(long, value_name = "FILE")]
    pub dropped: Option<PathBuf>,
}

impl Sources {
    /// Every path that may be read, with the files of a folder.
    pub fn paths(&self) -> Vec<PathBuf> {
        let named = [&self.labels, &self.recipe].into_iter().chain(&self.table);
        let named = named.chain(&self.negatives).chain(&self.transcripts).cloned();
        let inside = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
        let children = self.table.iter().flat_map(|table| inside(table)).map(|file| file.path());
        let descendants = children
            .flat_map(|child| inside(&child).map(|file| file.path()).chain([child.clone()]));
        named.chain(descendants).collect()
    }

    pub fn recipe(&self) -> Result<GeneRecipe, Usage> {
        inputs::recipe(&self.recipe, GeneRecipe::find)
    }

    pub fn files(&self) -> GeneFiles {
        GeneFiles {
            labels: self.labels.clone(),
            negatives: self.negatives.clone(),
            tables: self.table.clone(),
            transcripts: self.transcripts.clone(),
        }
    }
}

/// Writes the file of `--dropped`, if there is one. It explains a failure for too few genes, so it
/// comes before any fit.
pub fn list(dropped: &[Dropped], out: Option<Output>) -> std::io::Result<()> {
    let Some(mut out) = out else { return Ok(()) };
    table::write_row(&mut out, &["gene", "symbol", "label", "reason"])?;
    for Dropped { gene, symbol, positive, reason } in dropped {
        let (symbol, reason) = (symbol.as_deref().unwrap_or("NA"), reason.to_string());
        let label = if *positive { POSITIVE } else { NEGATIVE };
        table::write_row(
            &mut out,
            &[&spreadsheet_text(gene), &spreadsheet_text(symbol), label, &reason],
        )?;
    }
    out.commit()
}
