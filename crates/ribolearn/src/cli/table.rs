//! Tab-separated output.

use std::io::{self, Write};

/// Rows gathered in memory, with the cells quoted that need it.
pub struct Rows(csv::Writer<Vec<u8>>);

impl Rows {
    pub fn new() -> Self {
        Self(
            csv::WriterBuilder::new().delimiter(b'\t').buffer_capacity(128).from_writer(Vec::new()),
        )
    }

    pub fn push(&mut self, cells: &[&str]) -> io::Result<()> {
        Ok(self.0.write_record(cells)?)
    }

    pub fn into_bytes(self) -> io::Result<Vec<u8>> {
        self.0.into_inner().map_err(|error| error.into_error())
    }
}

/// Writes one row.
pub fn write_row(out: &mut impl Write, cells: &[&str]) -> io::Result<()> {
    let mut rows = Rows::new();
    rows.push(cells)?;
    out.write_all(&rows.into_bytes()?)
}
