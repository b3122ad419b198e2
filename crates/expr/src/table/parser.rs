//! A block of text to the rows of a table.

use memchr::{memchr, memchr2};
use ribolearn_core::text::Splitter;

use super::{
    GeneRow,
    bare::Cells,
    blocks::Block,
    notation::Decimal,
    numbers::{self, Stored, Tally},
};
use crate::{
    Cause, Place,
    error::Fault,
    identifiers::Identifiers,
    sheet::{Sheet, is_comment},
};

pub(super) struct Parser<'a> {
    pub sheet: &'a Sheet,
    pub identifiers: &'a Identifiers,
    pub decimal: Decimal,
    pub stored: Stored,
}

/// The rows of a block, and what each column held.
pub(super) type Part = (Vec<GeneRow>, Vec<Tally>);

impl Parser<'_> {
    pub(super) fn parse(&self, block: &Block) -> Result<Part, Fault> {
        let tallies = self.identifiers.others.iter().map(|_| Tally::new(self.stored));
        let mut part = (Vec::new(), tallies.collect());
        if self.sheet.separator == ' ' || memchr2(b'"', b'\'', &block.bytes).is_some() {
            self.add_any(block, &mut part)?;
        } else {
            self.add_bare(block, &mut part)?;
        }
        Ok(part)
    }

    fn add_any(&self, block: &Block, part: &mut Part) -> Result<(), Fault> {
        let has_quotes = memchr(b'"', &block.bytes).is_some();
        let mut splitter = Splitter::new(block.text()?, self.sheet.separator);
        while let Some(line) = splitter.next_row() {
            let line = block.lines_before + line;
            let mut cells = Vec::with_capacity(self.sheet.names.len());
            splitter.cells().for_each(|cell| cells.push(cell));
            if has_quotes {
                let closed = self.sheet.refuse_open_quote(cells.iter().copied());
                closed.map_err(|cause| cause.on_line(line))?;
            }
            self.add_row(line, cells.len(), |column| cells[column], &[], part)?;
        }
        Ok(())
    }

    /// The same, several times faster, where each separator ends a cell and each line a row.
    fn add_bare(&self, block: &Block, part: &mut Part) -> Result<(), Fault> {
        let mut cells = Cells::default();
        for (text, line) in block.text()?.lines().zip(block.lines_before + 1..) {
            cells.read(text, self.sheet.separator as u8, self.decimal.mark());
            let numbers = cells.numbers();
            self.add_row(line, numbers.len(), |column| cells.text(text, column), numbers, part)?;
        }
        Ok(())
    }

    /// Adds a row of `width` cells, if it is one of data. The text of a cell is not read if its
    /// number is `known`.
    fn add_row<'a>(
        &self,
        line: usize,
        width: usize,
        cell: impl Fn(usize) -> &'a str,
        known: &[f64],
        (rows, tallies): &mut Part,
    ) -> Result<(), Fault> {
        let Self { sheet, identifiers, decimal, .. } = *self;
        let Some(last) = (0..width).rposition(|column| !matches!(cell(column), "" | "\x1a")) else {
            return Ok(());
        };
        let is_above = sheet.rows.first().is_some_and(|first| line < first.line);
        if is_above || is_comment(cell(0)) || sheet.repeats_header((0..width).map(&cell)) {
            return Ok(());
        }

        let expected = sheet.names.len();
        if width < expected || last >= expected {
            let found = if last >= expected { last + 1 } else { width };
            return Err(Cause::Ragged { expected, found }.on_line(line));
        }
        let (name, place) = (identifiers.name(&cell), Place::Line(line));
        let read = |(&column, tally): (&usize, &mut Tally)| match known.get(column) {
            Some(&number) if !number.is_nan() => tally.accept(number, place),
            _ => numbers::read(cell(column), decimal, tally, place),
        };
        let values = identifiers.others.iter().zip(tallies).map(read).collect();
        rows.push(GeneRow { name, place, values });
        Ok(())
    }
}
