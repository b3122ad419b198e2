//! Decompression, with one wording for the faults of every format.

use std::io::{self, Cursor, ErrorKind, Read};

use liblzma::read::XzDecoder;
use niffler::send::compression::Format;

use super::{
    Fault, Stream,
    bgzip::{Terminated, is_bgzip},
};

/// The number of bytes that niffler needs to tell a format.
const MAGIC_LENGTH: usize = 5;
/// The number of bytes that tell bgzip from other gzip.
const HEAD_LENGTH: u64 = 14;
const TRUNCATED: Fault = Fault::EndsEarly("its compressed data");

/// Decompresses `bytes` if their content is gzip, bgzip, zstd, bzip2 or xz.
pub fn decompress(mut bytes: Stream) -> io::Result<Stream> {
    let mut head = Vec::new();
    bytes.by_ref().take(HEAD_LENGTH).read_to_end(&mut head)?;
    if head.len() < MAGIC_LENGTH {
        return match head[..] {
            // What is left of a gzip, xz, zstd or bzip2 signature.
            [0x1f | 0xfd, ..] | [0x28, 0xb5, ..] | [b'B', b'Z', b'h', ..] => Err(TRUNCATED.into()),
            _ => Ok(Box::new(Cursor::new(head))),
        };
    }

    // niffler takes any `BZ` for bzip2, but a table can start with the id `BZW1`.
    let only_resembles_bzip2 = head.starts_with(b"BZ") && head[2] != b'h';
    let is_bgzip = is_bgzip(&head);
    let bytes = Cursor::new(head).chain(bytes);
    let bytes: Stream = if is_bgzip { Box::new(Terminated::new(bytes)) } else { Box::new(bytes) };
    if only_resembles_bzip2 {
        return Ok(bytes);
    }
    let decoder: Stream = match niffler::send::sniff(bytes).map_err(io::Error::other)? {
        (plain, Format::No) => return Ok(plain),
        // niffler's own xz decoder stops without a word after the first of several joined files.
        (bytes, Format::Lzma) => Box::new(XzDecoder::new_multi_decoder(bytes)),
        (bytes, _) => niffler::send::get_reader(bytes).map_err(io::Error::other)?.0,
    };
    Ok(Box::new(Explained(decoder)))
}

/// A decoder whose errors say what is wrong with the file.
struct Explained(Stream);

impl Read for Explained {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => TRUNCATED.into(),
            ErrorKind::InvalidData | ErrorKind::InvalidInput | ErrorKind::Other => {
                Fault::Damaged(error).into()
            }
            _ => error,
        })
    }
}
