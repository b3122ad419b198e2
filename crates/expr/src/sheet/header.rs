//! Which row is the header, below any titles and comments.

use std::cmp::Reverse;

use ribolearn_core::text::{Row, usual};

use super::{Subject, cell, filled, is_comment, refuse_transposed};
use crate::{
    cell::{is_missing, is_number, is_value, mostly, percentage},
    error::Fault,
    heading::Heading,
    name::is_ensembl,
};

/// Lines of notes above a header can look like data, so a known header is sought this far down.
const NOTES: usize = 30;

/// The header, if there is one, and the rows of data.
pub(super) fn split(
    mut rows: Vec<Row>,
    separator: char,
    subject: Subject,
) -> Result<(Option<Row>, Vec<Row>), Fault> {
    let is_note = |row: &Row| is_comment(&row.cells[0]);
    let body = Vec::from_iter(rows.iter().filter(|row| !is_note(row)).cloned());
    let shape = Shape::of(&body);
    let names_features = |row: &Row| {
        shape.values.iter().any(|&column| is_ensembl(cell(row, column)))
            || row.line == body[0].line && counts_columns(row)
    };
    let is_data = |row: &Row| {
        !is_note(row) && shape.is_data(row) && (subject == Subject::Genes || !names_features(row))
    };
    let first_data = rows.iter().position(is_data);
    let first_data = first_data.unwrap_or(rows.len());
    if let Some(row) = rows.get(first_data) {
        let below = &rows[first_data + 1..];
        refuse_transposed(&row.cells, below).map_err(|cause| cause.on_line(row.line))?;
    }

    // A word such as `gene` marks no header if most rows hold it.
    let headings_are_rare = body.len() < 3 || !mostly(&body, has_heading);
    let rank = |(index, row): (usize, &Row)| {
        let row = uncommented(row, separator)?;
        let (len, is_known) = (row.cells.len(), has_heading(&row) && !has_ensembl(&row));
        let fits = len + 1 >= shape.len && len <= shape.width;
        let is_above = index < first_data || is_known && headings_are_rare && fits;
        let is_header = match is_note(&rows[index]) {
            true => fits && is_known,
            // Spaces split any title into many cells.
            false => fits || separator != ' ' && (is_known && len > 1 || 2 * len > shape.len),
        };
        let named = row.cells.iter().filter(|cell| !cell.is_empty()).count();
        let rank = (fits, is_known, len == shape.len, named, !is_note(&rows[index]));
        (is_above && is_header).then_some((rank, Reverse(index)))
    };
    let best = rows.iter().enumerate().take(first_data + NOTES).filter_map(rank).max();
    let index = best.map(|(_, Reverse(index))| index);
    let header = index.and_then(|index| uncommented(&rows[index], separator));
    rows.drain(..index.map_or(first_data, |index| index + 1));
    rows.retain(|row| !is_note(row));
    Ok((header, rows))
}

/// The names of the columns. R writes none above the row names, nor a cell for one.
pub(super) fn names(header: &Row, rows: &[Row]) -> Vec<String> {
    let is_numbers = |column| mostly(filled(rows, column), is_number);
    let names_the_genes =
        Heading::marks_header(&header.cells[0]) && !is_numbers(0) && is_numbers(1);
    let is_short =
        mostly(rows, |row| row.cells.len() == header.cells.len() + 1) && !names_the_genes;
    is_short.then(String::new).into_iter().chain(header.cells.iter().cloned()).collect()
}

/// `row` without the `#` that some programs put before a header.
fn uncommented(row: &Row, separator: char) -> Option<Row> {
    let mut row = row.clone();
    row.cells[0] = row.cells[0].trim_start_matches(['#', ' ']).to_owned();
    if separator == ' ' && row.cells[0].is_empty() {
        row.cells.remove(0);
    }
    (!row.cells.is_empty()).then_some(row)
}

/// Whether the numbers in `row` are 0, 1, 2 and so on, as pandas names the columns of an array.
fn counts_columns(row: &Row) -> bool {
    let numbers = Vec::from_iter(row.cells.iter().filter(|cell| is_number(cell)));
    numbers.len() > 1 && (0..).zip(numbers).all(|(at, cell)| *cell == at.to_string())
}

fn has_heading(row: &Row) -> bool {
    row.cells.iter().any(|cell| Heading::marks_header(cell))
}

fn has_ensembl(row: &Row) -> bool {
    row.cells.iter().any(|cell| is_ensembl(cell))
}

/// What most rows look like.
struct Shape {
    len: usize,
    width: usize,
    values: Vec<usize>,
    texts: Vec<usize>,
    has_percentages: bool,
}

impl Shape {
    fn of(rows: &[Row]) -> Self {
        let len = usual(rows.iter().map(|row| row.cells.len())).unwrap_or_default();
        let width = usual(rows.iter().map(|row| row.width)).unwrap_or_default();
        // The first row is the likeliest header, and would sway a short table.
        let below = rows.get(1..).filter(|below| !below.is_empty()).unwrap_or(rows);
        let (values, texts) = (0..width)
            .filter(|&column| filled(below, column).next().is_some())
            .partition(|&column| mostly(filled(below, column), is_value));
        let has_percentages =
            below.iter().flat_map(|row| &row.cells).any(|cell| percentage(cell).is_some());
        Self { len, width, values, texts, has_percentages }
    }

    fn is_data(&self, row: &Row) -> bool {
        let values = || self.values.iter().map(|&column| cell(row, column));
        let is_name =
            |&column: &usize| !is_missing(cell(row, column)) && !is_number(cell(row, column));
        let has_name = match self.texts[..] {
            [] => !row.cells[0].is_empty(),
            _ => self.texts.iter().any(is_name),
        };
        let is_written_missing = |cell: &str| !cell.is_empty() && is_missing(cell);
        // Above plain numbers, `25%` names a quantile or a dose.
        let fits = |cell| is_value(cell) && (self.has_percentages || percentage(cell).is_none());
        let has_values = mostly(values().filter(|cell| !is_missing(cell)), fits)
            || mostly(values(), is_written_missing);
        // A cell too few is the header of R, or a title.
        has_ensembl(row) || row.width >= self.len && has_name && has_values && !has_heading(row)
    }
}
