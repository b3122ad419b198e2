//! Tables in text.

use std::{
    io::{self, Read},
    iter::once,
};

use rayon::prelude::*;

use super::{
    blocks::{Block, Blocks},
    draft::Draft,
    notation::Decimal,
    numbers::Stored,
    parser::Parser,
};
use crate::{
    error::{Fault, malformed},
    identifiers::Identifiers,
    sheet::{Sheet, filled, is_comment},
};

/// The fewest bytes and lines from which the layout is judged.
const SAMPLE_BYTES: usize = 128 << 10;
const SAMPLE_LINES: usize = 40;

/// Reads a table, whose layout is told from its first lines.
pub(super) fn read(text: impl Read + Send, stored: Stored) -> Result<Draft, Fault> {
    let mut blocks = Blocks::new(text);
    let first = sample(&mut blocks)?;
    let promised_rows = gct_row_count(first.text()?);
    let sheet = Sheet::of(first.text()?)?;
    let identifiers = Identifiers::find(&sheet.names, &sheet.rows)?;
    let draft = parse(&sheet, &identifiers, once(Ok(first)).chain(blocks), stored)?;
    match (promised_rows, draft.rows.len()) {
        (Some(promised), found) if found < promised => Err(malformed(format!(
            "the file ends early: its second line promises {promised} rows, and it has {found}"
        ))),
        _ => Ok(draft),
    }
}

/// The first lines, which show the layout.
pub(super) fn sample(blocks: &mut Blocks<impl Read>) -> io::Result<Block> {
    let count = |block: &Block| {
        block
            .text()
            .map(|text| text.lines().filter(|line| !line.is_empty() && !is_comment(line)).count())
    };
    let mut first = blocks.read(SAMPLE_BYTES, SAMPLE_LINES)?;
    // A long preamble, as GEO writes, must not crowd the rows out of the sample.
    let mut rows = count(&first)?;
    while rows < 10 {
        let Some(block) = blocks.next().transpose()? else { break };
        rows += count(&block)?;
        first.bytes.extend(block.bytes);
    }
    Ok(first)
}

fn gct_row_count(text: &str) -> Option<usize> {
    let size = text.strip_prefix("#1.")?.lines().nth(1)?;
    size.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// Reads the rows of `blocks` from the first one of `sheet` on.
pub(super) fn parse(
    sheet: &Sheet,
    identifiers: &Identifiers,
    blocks: impl Iterator<Item = io::Result<Block>> + Send,
    stored: Stored,
) -> Result<Draft, Fault> {
    let sample = identifiers.others.iter().flat_map(|&column| filled(&sheet.rows, column));
    let decimal = Decimal::of(sample, sheet.separator);
    let parser = Parser { sheet, identifiers, decimal, stored };
    let parse = |(index, block): (usize, io::Result<Block>)| {
        (index, block.map_err(Fault::from).and_then(|block| parser.parse(&block)))
    };
    let mut parts: Vec<_> = blocks.enumerate().par_bridge().map(parse).collect();
    // Damaged compression garbles rows before its checksum fails, so that fault comes first.
    parts.sort_by_key(|(index, part)| (!matches!(part, Err(Fault { place: None, .. })), *index));

    let mut draft = Draft::new(&sheet.names, identifiers, stored);
    for (_, part) in parts {
        let (rows, tallies) = part?;
        draft.rows.extend(rows);
        draft.tallies.iter_mut().zip(tallies).for_each(|(tally, later)| tally.extend(later));
    }
    Ok(draft)
}
