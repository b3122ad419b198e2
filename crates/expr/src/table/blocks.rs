//! Text in blocks of whole rows, so that a large file is parsed in parallel and never held whole.

use std::io::{self, BufRead, BufReader, Read};

use memchr::memchr_iter;

/// Small enough for a block to stay in the cache, and large beside its tally of each column.
const BLOCK_BYTES: usize = 512 << 10;
/// The lines by which a block grows to close a quote, before the quote is taken for a stray one.
const QUOTED_LINES: usize = 100;

pub(super) struct Block {
    pub bytes: Vec<u8>,
    /// The number of lines above it.
    pub lines_before: usize,
}

impl Block {
    pub(super) fn text(&self) -> io::Result<&str> {
        str::from_utf8(&self.bytes).map_err(io::Error::other)
    }
}

pub(super) struct Blocks<R> {
    text: BufReader<R>,
    lines: usize,
    has_failed: bool,
}

impl<R: Read> Blocks<R> {
    pub(super) fn new(text: R) -> Self {
        Self { text: BufReader::new(text), lines: 0, has_failed: false }
    }

    /// The next block, which has at least this `size` and these `lines` unless the text ends.
    pub(super) fn read(&mut self, size: usize, lines: usize) -> io::Result<Block> {
        let mut bytes = Vec::with_capacity(size + size / 8);
        self.text.by_ref().take(size as u64).read_to_end(&mut bytes)?;
        let count = |byte, bytes: &[u8]| memchr_iter(byte, bytes).count();
        for _ in 0..lines.saturating_sub(count(b'\n', &bytes)).max(1) {
            self.text.read_until(b'\n', &mut bytes)?;
        }
        let mut quotes = count(b'"', &bytes);
        for _ in 0..QUOTED_LINES {
            if quotes % 2 == 0 {
                break;
            }
            let added = self.text.read_until(b'\n', &mut bytes)?;
            quotes += count(b'"', &bytes[bytes.len() - added..]);
        }
        let lines_before = self.lines;
        self.lines += count(b'\n', &bytes);
        Ok(Block { bytes, lines_before })
    }
}

impl<R: Read> Iterator for Blocks<R> {
    type Item = io::Result<Block>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        let block = self.read(BLOCK_BYTES, 1);
        self.has_failed = block.is_err();
        Some(block).filter(|block| !block.as_ref().is_ok_and(|block| block.bytes.is_empty()))
    }
}
