//! Tables in Parquet.

pub(super) mod decode;

use rayon::prelude::*;
use ribolearn_core::text::Row;

use self::decode::{Column, File};
use super::{
    GeneRow,
    draft::Draft,
    notation::Decimal,
    numbers::{self, Stored, Tally},
};
use crate::{
    GeneName, Place,
    error::{Fault, no_rows},
    identifiers::Identifiers,
    sheet::refuse_transposed,
};

/// The rows from which the columns are judged.
const SAMPLE_ROWS: usize = 200;

pub(super) fn read(bytes: &[u8], stored: Stored) -> Result<Draft, Fault> {
    let file = File::open(bytes)?;
    let decoded: Vec<_> = file.fields().par_iter().map(|field| file.column(field)).collect();
    let (mut names, mut columns, mut unusable) = (Vec::new(), Vec::new(), Vec::new());
    for (field, column) in file.fields().iter().zip(decoded) {
        let name = field.name.trim().to_owned();
        match column? {
            Some(column) => {
                names.push(name);
                columns.push(column);
            }
            None => unusable.push(name),
        }
    }

    let row_count = columns.first().map_or(0, Column::len);
    if row_count == 0 {
        return Err(no_rows());
    }
    let sample_row = |row| {
        let cells = columns.iter().map(|column| column.text(row)).collect();
        Row { line: row + 1, cells, width: columns.len() }
    };
    let sample = Vec::from_iter((0..row_count.min(SAMPLE_ROWS)).map(sample_row));
    refuse_transposed(&names, &sample)?;
    let identifiers = Identifiers::find(&names, &sample)?;
    let mut draft = Draft::new(&names, &identifiers, stored);
    unusable.into_iter().for_each(|name| draft.leave_out(name));

    let features = identifiers.others.par_iter().zip(&mut draft.tallies);
    let values: Vec<_> = features.map(|(&column, tally)| values(&columns[column], tally)).collect();
    let gene_row = |row| {
        let cells = identifiers.columns().map(|column| Some(columns[column?].text(row)));
        let [id, symbol, entrez] = cells.each_ref().map(Option::as_deref);
        let values = values.iter().map(|column| column[row]).collect();
        GeneRow { name: GeneName::new(id, symbol, entrez), place: place(row), values }
    };
    draft.rows = (0..row_count).into_par_iter().map(gene_row).collect();
    Ok(draft)
}

fn place(row: usize) -> Place {
    Place::Row(row + 1)
}

pub(super) fn values(column: &Column, tally: &mut Tally) -> Vec<f32> {
    match column {
        Column::Numbers(numbers) => {
            let accept = |(row, &number)| tally.accept(number, place(row));
            numbers.iter().enumerate().map(accept).collect()
        }
        Column::Texts(texts) => {
            let decimal = Decimal::of(texts.iter().map(String::as_str), '\t');
            let read = |(row, text): (_, &String)| numbers::read(text, decimal, tally, place(row));
            texts.iter().enumerate().map(read).collect()
        }
    }
}
