//! One line ending for text from any system.

use std::io::{self, Read};

use memchr::memchr;

use super::Fault;

/// Turns CRLF and CR into LF. It fails at the first NUL, before a binary file can fill the memory as
/// one endless line.
pub(super) struct LineEnds<R> {
    text: R,
    after_return: bool,
    at_nul: bool,
}

impl<R> LineEnds<R> {
    pub(super) fn new(text: R) -> Self {
        Self { text, after_return: false, at_nul: false }
    }

    /// Rewrites `chunk` in place and returns its new length.
    fn rewrite(&mut self, chunk: &mut [u8]) -> usize {
        if !self.after_return && memchr(b'\r', chunk).is_none() {
            return chunk.len();
        }
        let mut length = 0;
        for index in 0..chunk.len() {
            let byte = chunk[index];
            chunk[length] = if byte == b'\r' { b'\n' } else { byte };
            length += usize::from(!(self.after_return && byte == b'\n'));
            self.after_return = byte == b'\r';
        }
        length
    }
}

impl<R: Read> Read for LineEnds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.at_nul {
            let read = self.text.read(buffer)?;
            let nul = memchr(0, &buffer[..read]);
            self.at_nul = nul.is_some();
            let length = self.rewrite(&mut buffer[..nul.unwrap_or(read)]);
            // A chunk that held only the LF of a CRLF must not pass for the end of the file.
            if length > 0 || read == 0 {
                return Ok(length);
            }
        }
        Err(Fault::Binary.into())
    }
}
