//! Joins a table of Ensembl ids with labels by symbol, and says which gene is left out.

use std::fs;

use ribolearn_core::Silent;
use ribolearn_expr::{Cohort, GeneLabels, GeneTable, Sources};

const TABLE: &str = "\
id;symbol;cortex;liver
ENSG00000100888.5;CHD8;9,5;2,1
ENSG00000163631.2;ALB;0;950
";
const LABELS: &str = "chd8 yes\nPTEN yes\nALB no\n";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let (table, labels) = (folder.path().join("table.csv"), folder.path().join("labels.txt"));
    fs::write(&table, TABLE)?;
    fs::write(&labels, LABELS)?;

    let (labels, tables) = (GeneLabels::open(&labels)?, [GeneTable::open(&table)?]);
    let sources = Sources { labels: &labels, negatives: None, tables: &tables, transcripts: None };
    let cohort = Cohort::assemble(sources, &Silent)?;

    for (row, label) in cohort.labels.names().enumerate() {
        println!("{}\t{label}\t{}", cohort.genes[row], cohort.tables[0].values().row(row));
    }
    for dropped in &cohort.dropped {
        println!("{} is left out: {}", dropped.gene, dropped.reason);
    }
    Ok(())
}
