//! Prints an HTML page with a table and a confusion matrix.

use ribolearn_report::{Chart, Document, Error, Figure, Section, Table};

fn main() -> Result<(), Error> {
    let mut table = Table::new("classes", "Made-up results", ["Class", "Sensitivity"]);
    table.push(["tRNA".into(), (0.9, (0.596, 0.982)).into()]);
    table.push(["miRNA".into(), (0.8, (0.490, 0.943)).into()]);

    let classes = vec!["tRNA".into(), "miRNA".into()];
    let chart = Chart::Confusion { classes, counts: vec![vec![9, 1], vec![2, 8]] };
    let figure = Figure::new("confusion", "Calls by class", chart);

    let section = Section::new("results", "Results").with(table).with(figure);
    println!("{}", Document::new("An example", [section]).html()?);
    Ok(())
}
