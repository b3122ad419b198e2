//! Which rows of a table are data, and which columns hold the id and the class.

use std::cmp::Reverse;

use ribolearn_core::text::{Row, SEPARATORS, usual};

use super::{
    Fault,
    headings::{Headings, columns},
    table::Table,
};
use crate::Cause;

const NO_CLASS_COLUMN: &str =
    "several could hold the classes; name them `id` and `class` in a header";

pub(super) struct Layout {
    /// The first row below the title and the header.
    pub first_row: usize,
    id: usize,
    class: usize,
    /// The number of cells in a row, where spaces separate them and so none can be left empty.
    spaced_width: Option<usize>,
    /// The number of columns that the header names.
    header_width: Option<usize>,
}

impl Layout {
    pub(super) fn of(table: &Table, headings: Headings) -> Result<Self, Fault> {
        let rows = &table.rows;
        let width =
            usual(rows.iter().map(|row| row.cells.len()).filter(|&width| width > 1)).unwrap_or(2);
        let advice = |why| headings.advice.unwrap_or(why);
        let Some(index) = find_header(rows, width, headings) else {
            // A header of other names needs no skipping: no record asks for its "id".
            let is_data =
                |row: &Row| row.cells.len() == width || !table.spaced && row.cells.len() > 1;
            let first_row = rows.iter().position(is_data).unwrap_or(rows.len());
            let is_word =
                |cell: &String| !cell.is_empty() && cell.replace(',', ".").parse::<f64>().is_err();
            // Below the first row, which may be a header, further columns of numbers are scores.
            let mut full = rows
                .iter()
                .skip(first_row + 1)
                .filter(|row| row.cells.len() == width || !table.spaced);
            if let Some(row) = full
                .find(|row| !row.cells[0].starts_with('#') && row.cells.iter().skip(2).any(is_word))
            {
                return Err((Cause::AmbiguousColumns(advice(NO_CLASS_COLUMN)), Some(row.line)));
            }
            return Ok(Self {
                first_row,
                id: 0,
                class: 1,
                spaced_width: table.spaced.then_some(width),
                header_width: None,
            });
        };

        let (header, data) = (&rows[index], &rows[index + 1..]);
        let ambiguous = |why| (Cause::AmbiguousColumns(why), Some(header.line));
        let (id, class) = named_columns(header, headings).map_err(advice).map_err(ambiguous)?;
        // R writes row names, which are numbers or the ids again, with no header cell above them.
        let starts_with_row_name = |Row { cells, .. }: &Row| {
            cells[0].parse::<usize>().is_ok() || cells.get(id + 1) == Some(&cells[0])
        };
        let is_short = width == header.cells.len() + 1;
        let shift = usize::from(is_short && data.iter().all(starts_with_row_name));
        if is_short && shift == 0 && columns(headings.id, header).is_empty() {
            return Err(ambiguous("the header is a cell short; name the column of ids `id`"));
        }
        Ok(Self {
            first_row: index + 1,
            id: id + shift,
            class: class + shift,
            spaced_width: table.spaced.then_some(header.cells.len() + shift),
            header_width: Some(header.cells.len() + shift),
        })
    }

    /// The id and the class in `row`; either may be empty.
    pub(super) fn pick<'a>(&self, row: &'a Row) -> Result<(&'a str, &'a str), Cause> {
        match &row.cells[..] {
            [only] if only.contains(SEPARATORS) || only.contains(' ') => {
                Err(Cause::AmbiguousColumns(
                    "this row is not separated like the others; separate it so, or start it with `#`",
                ))
            }
            cells @ [_, _, ..] if self.spaced_width.is_some_and(|width| width != cells.len()) => {
                Err(Cause::AmbiguousColumns(
                    "spaces separate them, and this row has another number of words; \
                     quote the cells that hold a space, or separate with tabs",
                ))
            }
            cells
                if self
                    .header_width
                    .is_some_and(|width| cells.iter().skip(width).any(|cell| !cell.is_empty())) =>
            {
                Err(Cause::AmbiguousColumns(
                    "this row has more cells than the header; quote those that hold the separator",
                ))
            }
            cells => {
                let cell = |column: usize| cells.get(column).map_or("", String::as_str);
                Ok((cell(self.id).trim_start_matches('>'), cell(self.class)))
            }
        }
    }
}

/// The row that names both columns, or else one of them above all data. A title can hold the same
/// words, so a row of the usual `width` is preferred.
fn find_header(rows: &[Row], width: usize, headings: Headings) -> Option<usize> {
    let first_full = rows.iter().position(|row| row.cells.len() == width)?;
    let rank = |(index, row): (usize, &Row)| {
        let named = [headings.id, headings.class]
            .iter()
            .filter(|names| !columns(names, row).is_empty())
            .count();
        let is_header = named == 2 || named == 1 && index <= first_full && row.cells.len() > 1;
        is_header.then_some((named, row.cells.len() == width, Reverse(index)))
    };
    rows.iter().enumerate().filter_map(rank).max().map(|(.., Reverse(index))| index)
}

/// The id and class columns of `header`, or why they cannot be told.
fn named_columns(header: &Row, headings: Headings) -> Result<(usize, usize), &'static str> {
    match (
        &columns(headings.id, header)[..],
        &columns(headings.class, header)[..],
        header.cells.len(),
    ) {
        (&[id], &[class], _) => Ok((id, class)),
        ([_, _, ..], ..) => Err("more than one is named `id`; rename the others"),
        (_, [_, _, ..], _) => Err("more than one is named `class` or `label`; rename the others"),
        ([0], [], 2) | ([], [1], _) => Ok((0, 1)),
        ([0], [], _) => Err(NO_CLASS_COLUMN),
        (.., 2) => Ok((1, 0)),
        ([], ..) => Err("the classes are not second and no column is named `id`; name it so"),
        _ => Err("the ids are not first and no column is named `class`; name it so"),
    }
}
