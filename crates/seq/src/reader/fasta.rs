//! FASTA. noodles knows no comments, padding or line numbers, so it reads a tidied stream.

use std::io::{self, BufRead, Read};

use noodles_fasta::record::Definition;
use ribolearn_core::Sequence;

use super::{
    Parser,
    letters::push_letters,
    lines::{KEPT_BYTES, Lines, push_header},
};
use crate::{Cause, Record};

pub(super) struct Fasta {
    reader: noodles_fasta::io::Reader<Tidy>,
}

impl Fasta {
    pub(super) fn new(lines: Lines) -> Self {
        Self { reader: noodles_fasta::io::Reader::new(Tidy { lines, line: Vec::new(), read: 0 }) }
    }
}

impl Parser for Fasta {
    fn record(&mut self) -> Result<Option<Record>, Cause> {
        let mut definition = Definition::default();
        if self.reader.read_definition(&mut definition)? == 0 {
            return Ok(None);
        }
        let line = self.lines().number();
        let mut letters = Vec::new();
        self.reader.read_sequence(&mut letters)?;
        Ok(Some(Record {
            id: definition.name().to_string(),
            description: definition.description().unwrap_or_default().to_string(),
            sequence: Sequence::new(&letters)?,
            line,
        }))
    }

    fn lines(&self) -> &Lines {
        &self.reader.get_ref().lines
    }
}

/// Strict FASTA, a line at a time.
struct Tidy {
    lines: Lines,
    line: Vec<u8>,
    read: usize,
}

impl Tidy {
    /// Loads the next line, or nothing at the end of the file.
    fn load(&mut self) -> Result<(), Cause> {
        self.line.clear();
        self.line.shrink_to(KEPT_BYTES);
        self.read = 0;
        let Some(line) = self.lines.next_data()? else { return Ok(()) };
        self.line.reserve(line.len() + 1);
        if let Some(header) = line.strip_prefix('>') {
            push_header(b'>', header, &mut self.line);
        } else if !matches!(line, "ORIGIN" | "//") {
            // Those two frame the sequence in text pasted from GenBank.
            push_letters(line, &mut self.line)?;
        }
        self.line.push(b'\n');
        self.lines.release();
        Ok(())
    }
}

impl BufRead for Tidy {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.read == self.line.len() {
            self.load()?;
        }
        Ok(&self.line[self.read..])
    }

    fn consume(&mut self, amount: usize) {
        self.read += amount;
    }
}

impl Read for Tidy {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let amount = self.fill_buf()?.read(buffer)?;
        self.consume(amount);
        Ok(amount)
    }
}
