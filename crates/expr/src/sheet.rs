//! The shape of a text table: its separator, its header and where its data begins.

mod header;
mod separator;

use ribolearn_core::text::{Row, rows, usual};

use crate::{
    Cause,
    cell::{is_failed_formula, is_missing, is_number, mostly},
    error::{Fault, malformed, no_rows},
    name::is_ensembl,
};

pub(crate) struct Sheet {
    pub separator: char,
    /// A name for each column, empty where there is none.
    pub names: Vec<String>,
    /// The header as it was written.
    pub header: Option<Row>,
    /// The rows of data.
    pub rows: Vec<Row>,
}

/// What the rows of a table are.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Subject {
    Genes,
    /// Their features may be named after genes, or numbered.
    Records,
}

impl Sheet {
    /// Reads `text`, which is a whole table of genes or its first lines.
    pub(crate) fn of(text: &str) -> Result<Self, Fault> {
        Self::about(Subject::Genes, text)
    }

    pub(crate) fn about(subject: Subject, text: &str) -> Result<Self, Fault> {
        let separator = separator::find(text);
        let rows = rows(text, separator);
        let swallows_lines = |row: &&Row| {
            is_comment(&row.cells[0]) && row.cells.iter().any(|cell| cell.contains('\n'))
        };
        if let Some(row) = rows.iter().find(swallows_lines) {
            return Err(open_quote().on_line(row.line));
        }
        let (header, rows) = header::split(rows, separator, subject)?;
        if rows.is_empty() {
            return Err(match subject {
                Subject::Genes => no_rows(),
                Subject::Records => malformed("there are no records"),
            });
        }
        let names = match &header {
            Some(header) => header::names(header, &rows),
            None => {
                let width = usual(rows.iter().map(|row| row.width)).unwrap_or_default();
                let filled = rows.iter().map(|row| row.cells.len()).filter(|&len| len <= width);
                vec![String::new(); filled.max().unwrap_or(width)]
            }
        };
        Ok(Self { separator, names, header, rows })
    }

    /// Fails if one of `cells` holds whole rows, as after a quote that is never closed.
    pub(crate) fn refuse_open_quote<'a>(
        &self,
        mut cells: impl Iterator<Item = &'a str>,
    ) -> Result<(), Cause> {
        let is_row = |line: &str| line.split(self.separator).count() >= self.names.len();
        if cells.any(|cell| cell.contains('\n') && cell.lines().skip(1).any(is_row)) {
            return Err(open_quote());
        }
        Ok(())
    }

    /// Whether `cells` are the header again, as in joined files.
    pub(crate) fn repeats_header<'a>(&self, cells: impl Iterator<Item = &'a str>) -> bool {
        let is_filled = |cell: &&str| !cell.is_empty();
        self.header.as_ref().is_some_and(|header| {
            let cells = cells.map(|cell| cell.trim_start_matches('\u{feff}')).filter(is_filled);
            cells.eq(header.cells.iter().map(String::as_str).filter(is_filled))
        })
    }
}

fn open_quote() -> Cause {
    Cause::Malformed("a quote is never closed".into())
}

/// The cell of `row` in `column`, empty beyond its end.
pub(crate) fn cell(row: &Row, column: usize) -> &str {
    row.cells.get(column).map_or("", String::as_str)
}

/// The cells of `column` that are not missing.
pub(crate) fn filled(rows: &[Row], column: usize) -> impl Iterator<Item = &str> + Clone {
    rows.iter().map(move |row| cell(row, column)).filter(|cell| !is_missing(cell))
}

/// Whether a row that begins with `first_cell` is a comment, GEO's metadata or a Markdown fence.
pub(crate) fn is_comment(first_cell: &str) -> bool {
    first_cell.starts_with(['#', '!', '`']) && !is_failed_formula(first_cell)
}

/// Fails if `cells`, above rows without Ensembl ids, are a header of such ids.
pub(crate) fn refuse_transposed(cells: &[String], rows: &[Row]) -> Result<(), Cause> {
    let names = cells.get(1..).unwrap_or_default();
    let is_data = |row: &Row| {
        !row.cells.iter().any(|cell| is_ensembl(cell)) && row.cells.iter().any(|c| is_number(c))
    };
    match names.iter().find(|name| is_ensembl(name)) {
        Some(gene) if mostly(names, |name| is_ensembl(name)) && mostly(rows, is_data) => {
            Err(Cause::Transposed(gene.clone()))
        }
        _ => Ok(()),
    }
}
