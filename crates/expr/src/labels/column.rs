//! Tables of genes, and the column that holds their labels.

use super::{Entry, GeneLabels, sfari};
use crate::{
    Cause,
    cell::{folded, integer, is_missing, label, mostly},
    error::{Fault, malformed},
    heading::Heading,
    identifiers::Identifiers,
    sheet::{Sheet, cell, filled},
    wording::{listed, quoted, warning},
};

/// Names that settle which of several columns of yes and no holds the labels.
const LIKELY: [&str; 9] =
    ["genetype", "type", "status", "target", "y", "outcome", "group", "asd", "isasd"];
const WORDS: &str = "write 1 or 0, yes or no, true or false, or positive or negative";

/// Adds the rows of `text` to `labels`.
pub(super) fn read(text: &str, labels: &mut GeneLabels) -> Result<(), Fault> {
    let mut sheet = Sheet::of(text)?;
    let rows = std::mem::take(&mut sheet.rows).into_iter();
    sheet.rows =
        rows.filter(|row| !sheet.repeats_header(row.cells.iter().map(String::as_str))).collect();
    let identifiers = Identifiers::find(&sheet.names, &sheet.rows)?;
    let column = find(&sheet, &identifiers)?;
    if let Some(column) = column {
        refuse_three_classes(&sheet, column)?;
        let name = &sheet.names[column];
        let is_only_choice = identifiers.others.len() == 1 && Heading::is_made_up(name);
        if Heading::of(name) != Heading::Label && !is_likely(name) && !is_only_choice {
            let column = shown(&sheet.names, &[column]);
            labels.warnings.push(format!("{}: the labels are taken from {column}", labels.name));
        }
    }

    // Without a known heading, this may be a gene whose label is mistyped.
    let is_known = |name: &String| Heading::of(name) != Heading::Other && !name.is_empty();
    if let Some(header) = sheet
        .header
        .as_ref()
        .filter(|header| !header.cells[0].is_empty() && !header.cells.iter().any(is_known))
    {
        let what = format!("line {} is taken for a header", header.line);
        labels.warnings.extend(warning(&labels.name, &what, &header.cells));
    }

    labels.is_list = column.is_none();
    let scores = sfari::scores(&sheet);
    for row in &sheet.rows {
        let fault = |message: String| Cause::Malformed(message).on_line(row.line);
        sheet
            .refuse_open_quote(row.cells.iter().map(String::as_str))
            .map_err(|cause| cause.on_line(row.line))?;
        let (expected, found) = (sheet.names.len(), row.cells.len());
        // Typed rows may lack their last notes, but not their label.
        if found > expected || column.is_some_and(|column| row.width <= column) {
            return Err(Cause::Ragged { expected, found }.on_line(row.line));
        }
        let positive = match column.map(|column| cell(row, column)) {
            None => Some(true),
            Some(cell) if is_missing(cell) => None,
            Some(cell) => Some(
                label(cell)
                    .ok_or_else(|| fault(format!("{} is not a label; {WORDS}", quoted(cell))))?,
            ),
        };
        let grade = scores.and_then(|column| sfari::grade(cell(row, column)));
        let name = identifiers.name(|column| cell(row, column));
        labels.entries.push(Entry { name, line: row.line, positive, grade });
    }
    Ok(())
}

/// The column of labels, or none if the table only lists genes.
fn find(sheet: &Sheet, identifiers: &Identifiers) -> Result<Option<usize>, Fault> {
    let Sheet { names, rows, .. } = sheet;
    let those = |test: &dyn Fn(usize) -> bool| {
        Vec::from_iter(identifiers.others.iter().copied().filter(|&column| test(column)))
    };
    let holds_labels = |column| {
        !sfari::owns(sheet, column) && mostly(filled(rows, column), |cell| label(cell).is_some())
    };
    let headed = those(&|column| Heading::of(&names[column]) == Heading::Label);
    let candidates = [
        Vec::from_iter(headed.iter().copied().filter(|&column| holds_labels(column))),
        headed,
        those(&|column| is_likely(&names[column]) && holds_labels(column)),
        those(&holds_labels),
    ];
    let unexplained = those(&|column| filled(rows, column).next().is_some());
    match candidates.iter().find(|columns| !columns.is_empty()).map(Vec::as_slice) {
        Some(&[column]) => Ok(Some(column)),
        Some(several) => Err(malformed(format!(
            "several columns could hold the labels ({}); name only one of them `label`",
            shown(names, several)
        ))),
        None if unexplained.is_empty() || sfari::is_export(sheet) => Ok(None),
        None => Err(malformed(format!(
            "no labels are in {}; {WORDS}, or give the genes alone if all are of one class",
            shown(names, &unexplained)
        ))),
    }
}

fn is_likely(name: &str) -> bool {
    LIKELY.contains(&folded(name).as_str())
}

fn shown(names: &[String], columns: &[usize]) -> String {
    listed(columns.iter().map(|&column| match names[column].as_str() {
        "" => format!("column {}", column + 1),
        name => name.to_owned(),
    }))
}

/// Beside 0, a label of -1 could mean negative or unknown.
fn refuse_three_classes(sheet: &Sheet, column: usize) -> Result<(), Fault> {
    let find = |number| sheet.rows.iter().find(|row| integer(cell(row, column)) == Some(number));
    match find(0).and(find(-1)) {
        Some(row) => Err(Cause::Malformed("both 0 and -1 are labels; write NA for unknown".into())
            .on_line(row.line)),
        None => Ok(()),
    }
}
