//! Text to rows of cells.

use std::{borrow::Cow, collections::BTreeMap, io::Cursor};

/// What separates cells, besides spaces. The first is the least likely to be inside a cell.
pub const SEPARATORS: [char; 3] = ['\t', ';', ','];

/// Whether `cell` is a missing value as R, pandas and spreadsheets write it.
pub fn is_missing(cell: &str) -> bool {
    ["", "NA", "N/A", "#N/A", "NaN"].iter().any(|missing| missing.eq_ignore_ascii_case(cell))
}

/// A row that is not empty.
#[derive(Clone, Debug)]
pub struct Row {
    /// The line on which it starts, from 1.
    pub line: usize,
    /// Without padding, quotes and the empty cells at the end.
    pub cells: Vec<String>,
    /// The number of cells, with the empty ones at the end.
    pub width: usize,
}

/// The rows of `text` that are not empty, as a [`Splitter`] finds them.
pub fn rows(text: &str, separator: char) -> Vec<Row> {
    let (mut splitter, mut rows) = (Splitter::new(text, separator), Vec::new());
    while let Some(line) = splitter.next_row() {
        let mut cells = Vec::from_iter(splitter.cells().map(String::from));
        let width = cells.len();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        if !cells.is_empty() {
            rows.push(Row { line, cells, width });
        }
    }
    rows
}

/// The commonest of the `sizes` of rows; on a tie that of the later row, since titles come first.
pub fn usual(sizes: impl Iterator<Item = usize> + Clone) -> Option<usize> {
    let mut counts = BTreeMap::<usize, usize>::new();
    sizes.clone().for_each(|size| *counts.entry(size).or_default() += 1);
    sizes.max_by_key(|size| counts[size])
}

/// Walks through rows of any length, and allocates nothing for a cell.
#[derive(Debug)]
pub struct Splitter<'a> {
    reader: csv::Reader<Cursor<Cow<'a, [u8]>>>,
    record: csv::StringRecord,
    spaced: bool,
}

impl<'a> Splitter<'a> {
    /// Splits `text` at an ASCII `separator`. A space stands for any run of spaces and tabs.
    pub fn new(text: &'a str, separator: char) -> Self {
        let spaced = separator == ' ';
        let bytes = if spaced {
            text.replace('\t', " ").into_bytes().into()
        } else {
            text.as_bytes().into()
        };
        let mut format = csv::ReaderBuilder::new();
        format.delimiter(separator as u8).has_headers(false).flexible(true);
        let reader = format.from_reader(Cursor::new(bytes));
        Self { reader, record: csv::StringRecord::new(), spaced }
    }

    /// Moves to the next row, and returns its line, from 1.
    pub fn next_row(&mut self) -> Option<usize> {
        // Valid UTF-8 in memory, in rows of any length, leaves csv no way to fail.
        self.reader.read_record(&mut self.record).ok().filter(|&found| found)?;
        // csv places a record before the blank lines that precede it.
        let position = self.record.position()?;
        let rest = self.reader.get_ref().get_ref().iter().skip(position.byte() as usize);
        Some(position.line() as usize + rest.take_while(|&&byte| byte == b'\n').count())
    }

    /// The cells of the current row, without padding and quotes.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.record.iter().filter(|cell| !self.spaced || !cell.is_empty()).map(unquote)
    }
}

/// Removes padding, and the quotes that csv leaves: single ones, and those after padding.
#[inline]
fn unquote(cell: &str) -> &str {
    // Nearly every cell of a large table is a bare number.
    if let [b'0'..=b'9', .., b'0'..=b'9'] | [b'0'..=b'9'] = cell.as_bytes() {
        return cell;
    }
    let cell = cell.trim();
    let inside = |quote| cell.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(cell).trim()
}
