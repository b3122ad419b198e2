//! Tables of records in text, laid out as those of genes are.

use std::iter::once;

use ribolearn_core::{
    Rows,
    text::{SEPARATORS, Splitter, rows},
};

use super::{
    SampleTable,
    columns::{Numbers, assemble, candidates},
    libsvm, unnamed,
};
use crate::{
    Cause, Place,
    cell::{is_missing, is_number, mostly},
    error::{Fault, malformed},
    identifiers::Identifiers,
    sheet::{Sheet, Subject, is_comment},
    table::{blocks::Blocks, delimited, draft::is_total, numbers::Stored},
    wording::warning,
};

/// Whether `head` starts a table: it has the headings that mark one, or mostly numbers.
pub(super) fn recognises(head: &str) -> bool {
    let is_heading = |cell: &String| ["id", "class", "label"].contains(&&*cell.to_lowercase());
    let is_split_by = |separator| {
        let mut rows = rows(head, separator);
        rows.retain(|row| !is_comment(&row.cells[0]));
        let has_numbers = |cells: &[String]| {
            cells.iter().any(|cell| is_number(cell))
                && mostly(&cells[1..], |cell| is_number(cell) || is_missing(cell))
        };
        separator != ' ' && rows.iter().any(|row| row.width > 1 && row.cells.iter().any(is_heading))
            || mostly(&rows, |row| has_numbers(&row.cells))
    };
    // Below a header, an id may well have kept the `>` of its FASTA record.
    let first = head.lines().find(|line| !line.trim().is_empty() && !line.starts_with(['#', ';']));
    let is_sequences = first.is_some_and(|line| line.starts_with(['>', '@']))
        || head.lines().any(|line| line.starts_with("# STOCKHOLM"));
    libsvm::recognises(head)
        || unnamed::recognises(head)
        || !is_sequences && SEPARATORS.into_iter().chain([' ']).any(is_split_by)
}

pub(super) fn read(file: &str, text: &str) -> Result<SampleTable, Fault> {
    if text.lines().take(3).any(starts_connectivity_table) {
        return Err(Cause::OtherFormat("a CT file; convert it to dot-bracket or BPSEQ").into());
    }
    let mut blocks = Blocks::new(text.as_bytes());
    let first = delimited::sample(&mut blocks)?;
    let sheet = Sheet::about(Subject::Records, first.text()?)?;
    if sheet.header.is_none() {
        return Err(malformed("a table of features needs a header that names its columns"));
    }
    let mut layout = Identifiers::numbered(0);
    layout.others = candidates(&sheet.names);
    let draft = delimited::parse(&sheet, &layout, once(Ok(first)).chain(blocks), Stored::Values)?;

    let lines = draft.rows.iter().map(|row| match row.place {
        Place::Line(line) | Place::Row(line) => line,
    });
    let lines = Vec::from_iter(lines);
    let numbers = draft.tallies.into_iter().enumerate().map(|(at, tally)| {
        Numbers::new(layout.others[at], tally, draft.rows.iter().map(|row| row.values[at]))
    });
    let texts = |column| {
        let (mut splitter, mut cells) = (Splitter::new(text, sheet.separator), Vec::new());
        while let Some(line) = splitter.next_row() {
            if lines.get(cells.len()) == Some(&line) {
                cells.push(splitter.cells().nth(column).unwrap_or_default().to_owned());
            }
        }
        Ok(cells)
    };
    let mut table = assemble(file, &sheet.names, lines.len(), numbers.collect(), texts)?;
    let hidden = commented_rows(text, &sheet);
    table.warnings.extend(warning(file, "rows that start like comments are left out", &hidden));
    Ok(without_totals(file, SampleTable { lines, ..table }))
}

/// The first cell of each comment below the header that could as well be a record, such as `#12`.
fn commented_rows(text: &str, sheet: &Sheet) -> Vec<String> {
    let below = text.lines().skip(sheet.header.as_ref().map_or(0, |header| header.line));
    let comments = below.filter(|line| is_comment(line.trim_start_matches('"')));
    let rows = comments.flat_map(|line| rows(line, sheet.separator)).filter(|row| {
        row.width == sheet.names.len() && row.cells.iter().any(|cell| is_number(cell))
    });
    rows.map(|mut row| row.cells.swap_remove(0)).collect()
}

/// Position 1, its letter, its neighbours, its partner and its number would pass for features.
fn starts_connectivity_table(line: &str) -> bool {
    let words = Vec::from_iter(line.split_whitespace().take(7));
    matches!(words[..], ["1", letter, "0", "2", _, "1"] if letter.len() == 1 && !is_number(letter))
}

fn without_totals(file: &str, mut table: SampleTable) -> SampleTable {
    let ids = table.matrix.ids().clone();
    let (totals, kept): (Vec<_>, Vec<_>) = (0..ids.len()).partition(|&row| is_total(&ids[row]));
    let totals = totals.iter().map(|&row| &ids[row]);
    table.warnings.extend(warning(file, "rows of totals are left out", totals));
    SampleTable {
        matrix: table.matrix.select(&kept),
        classes: kept.iter().map(|&row| table.classes[row].clone()).collect(),
        lines: kept.iter().map(|&row| table.lines[row]).collect(),
        warnings: table.warnings,
    }
}
