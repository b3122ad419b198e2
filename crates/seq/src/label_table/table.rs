//! Text to rows of cells, whatever separates them.

use std::cmp::Reverse;

use ribolearn_core::text::{Row, SEPARATORS, rows};

use super::{Fault, headings::Headings};
use crate::Cause;

pub(super) struct Table {
    /// The rows that are neither empty nor a comment.
    pub rows: Vec<Row>,
    /// Whether white space separates the cells.
    pub spaced: bool,
}

impl Table {
    /// Splits `text` by the separator that divides the most rows, the first one on a tie.
    pub(super) fn parse(text: &str, headings: Headings) -> Result<Self, Fault> {
        let divided = |rows: &[Row]| rows.iter().filter(|row| row.cells.len() > 1).count();
        let candidates = SEPARATORS.into_iter().map(|separator| split(text, separator, headings));
        let separated = candidates.min_by_key(|rows| Reverse(divided(rows))).unwrap_or_default();
        let by_spaces = split(text, ' ', headings);
        // Titles, padding and class names hold spaces too, so these need a clear lead.
        let spaced = divided(&by_spaces) > 2 * divided(&separated);
        let rows = if spaced { by_spaces } else { separated };

        let has_odd_quote = text.matches('"').count() % 2 == 1;
        let spans_lines = |row: &&Row| row.cells.iter().any(|cell| cell.contains('\n'));
        match rows.iter().find(spans_lines).filter(|_| has_odd_quote) {
            Some(row) => Err((Cause::Malformed("a quote is never closed".into()), Some(row.line))),
            None => Ok(Self { rows, spaced }),
        }
    }
}

fn split(text: &str, separator: char, headings: Headings) -> Vec<Row> {
    // A header can start with `#id`, or with a column of row numbers called `#`.
    let is_comment = |Row { cells, .. }: &Row| {
        cells[0].starts_with('#')
            && (separator == ' ' && cells[0] == "#"
                || !cells.iter().any(|cell| headings.include(cell)))
    };
    rows(text, separator).into_iter().filter(|row| !is_comment(row)).collect()
}
