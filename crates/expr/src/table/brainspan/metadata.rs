//! The files that name the rows and the columns of BrainSpan's matrix.

use ribolearn_core::text::Splitter;

use crate::{
    Cause, GeneName,
    error::{Fault, malformed},
    identifiers::Identifiers,
    sheet::{Sheet, is_comment},
    table::{blocks::Blocks, delimited::sample},
};

pub(super) fn genes(text: &str) -> Result<Vec<GeneName>, Fault> {
    let sheet = layout(text)?;
    let identifiers = Identifiers::find(&sheet.names, &sheet.rows)?;
    numbered(text, &sheet, |cells| identifiers.name(|column| cells[column]))
}

/// Names such as `H376.IIA.51_8pcw_Ocx`.
pub(super) fn samples(text: &str) -> Result<Vec<String>, Fault> {
    let sheet = layout(text)?;
    let column = |name| {
        let column = sheet.names.iter().position(|found| found == name);
        column.ok_or_else(|| malformed(format!("there is no column `{name}`")))
    };
    let columns = [column("donor_name")?, column("age")?, column("structure_acronym")?];
    numbered(text, &sheet, |cells| columns.map(|column| cells[column].replace(' ', "")).join("_"))
}

fn layout(text: &str) -> Result<Sheet, Fault> {
    Sheet::of(sample(&mut Blocks::new(text.as_bytes()))?.text()?)
}

/// What `read` makes of each row's cells, in the order of the numbers in the first column.
fn numbered<T>(text: &str, sheet: &Sheet, read: impl Fn(&[&str]) -> T) -> Result<Vec<T>, Fault> {
    let (mut splitter, mut rows) = (Splitter::new(text, sheet.separator), Vec::new());
    while let Some(line) = splitter.next_row() {
        let mut cells = Vec::from_iter(splitter.cells());
        cells.resize(sheet.names.len(), "");
        let is_empty = cells.iter().all(|cell| cell.is_empty());
        if line >= sheet.rows[0].line && !is_empty && !is_comment(cells[0]) {
            rows.push((cells[0].parse::<usize>().ok(), line, read(&cells)));
        }
    }
    rows.sort_by_key(|&(number, ..)| number);
    let in_place = |((number, line, item), expected)| {
        let fault = || Cause::Malformed(format!("expected the number {expected} first"));
        (number == Some(expected)).then_some(item).ok_or_else(|| fault().on_line(line))
    };
    rows.into_iter().zip(1..).map(in_place).collect()
}
