//! What a file holds, told from its first lines.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use ribolearn_core::text::{Stream, decode};
use ribolearn_expr::SampleTable;
use ribolearn_structure::holds_structures;

/// The most bytes that are looked at: many times the longest record that can be folded.
const HEAD_BYTES: u64 = 4 << 20;
/// The bytes by which a binary table is known.
const SIGNATURE_BYTES: u64 = 128;
/// The lines by which a table is known.
const TABLE_LINES: usize = 50;

#[derive(Clone, Copy)]
pub(super) enum Content {
    /// Also whatever is nothing else, since the reader of sequences names other formats.
    Sequences,
    Structures,
    Table,
}

impl Content {
    /// Looks into decompressed `bytes`, and gives them back whole.
    pub(super) fn of(bytes: Stream) -> (Self, Stream) {
        let mut tap = Tap { rest: Rest { failure: None, bytes }, head: Vec::new() };
        let mut text = BufReader::new(decode(tap.by_ref().take(HEAD_BYTES)));
        let is_structures = holds_structures(&mut text).unwrap_or(false);
        text.lines().take(TABLE_LINES).for_each(drop);
        // Decoding stops at the first byte that is no text.
        let _ = io::copy(&mut tap.by_ref().take(SIGNATURE_BYTES), &mut io::sink());
        let content = match is_structures {
            true => Self::Structures,
            false if SampleTable::recognises(&tap.head) => Self::Table,
            false => Self::Sequences,
        };
        (content, Box::new(Cursor::new(tap.head).chain(tap.rest)))
    }
}

/// Keeps what is read through it.
struct Tap {
    rest: Rest,
    head: Vec<u8>,
}

/// A decompressor need not fail twice, so its failure waits for the reader that knows the line.
struct Rest {
    failure: Option<io::Error>,
    bytes: Stream,
}

impl Read for Tap {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.rest.read(buffer).unwrap_or_else(|failure| {
            self.rest.failure = Some(failure);
            0
        });
        self.head.extend_from_slice(&buffer[..count]);
        Ok(count)
    }
}

impl Read for Rest {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.failure.take().map_or_else(|| self.bytes.read(buffer), Err)
    }
}
