//! The check that bgzip data is complete.
//!
//! bgzip writes whole gzip members, so a killed writer leaves a valid gzip file. Only the missing
//! end marker shows that it is cut short.

use std::io::{self, Read};

/// The empty member that ends a bgzip file.
const END_MARKER: &[u8] =
    b"\x1f\x8b\x08\x04\0\0\0\0\0\xff\x06\0BC\x02\0\x1b\0\x03\0\0\0\0\0\0\0\0\0";

/// Whether `head` starts a gzip member with bgzip's extra field.
pub(super) fn is_bgzip(head: &[u8]) -> bool {
    head.starts_with(&END_MARKER[..4]) && head.get(12..14) == Some(b"BC")
}

/// Compressed bytes that fail at their end unless it is the end marker.
pub(super) struct Terminated<R> {
    bytes: R,
    tail: Vec<u8>,
}

impl<R> Terminated<R> {
    pub(super) fn new(bytes: R) -> Self {
        Self { bytes, tail: Vec::new() }
    }
}

impl<R: Read> Read for Terminated<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.bytes.read(buffer)?;
        self.tail.extend_from_slice(&buffer[..read]);
        self.tail.drain(..self.tail.len().saturating_sub(END_MARKER.len()));
        if read == 0 && !buffer.is_empty() && self.tail != END_MARKER {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok(read)
    }
}
