//! A named file as text.

use std::{
    fmt,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use ribolearn_core::text::{self, Stream, decode, decompress};

use crate::{Cause, Error};

/// An opened, decompressed file as valid UTF-8 whose lines end in `\n`.
///
/// Compression (gzip, bgzip, zstd, bzip2, xz) is told from the content. The text is UTF-8, or UTF-16
/// with a byte-order mark; any other byte, such as a Latin-1 letter, becomes U+FFFD. Reading fails on
/// truncated or damaged compression and on binary data, with a message that lacks only the name.
///
/// ```
/// use ribolearn_seq::Input;
///
/// let input = Input::new("saved on Windows", "\u{feff}a\r\nb\r\n".as_bytes())?;
/// assert_eq!(std::io::read_to_string(input)?, "a\nb\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Input {
    name: String,
    text: BufReader<Stream>,
}

impl Input {
    /// Opens a file, or standard input if `path` is `-`.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let (name, bytes) = text::open(path);
        let bytes = bytes.map_err(|error| Cause::Io(error).at(&name, None))?;
        Self::new(name, bytes)
    }

    /// Reads `bytes`, which messages call `name`.
    pub fn new(name: impl Into<String>, bytes: impl Read + Send + 'static) -> Result<Self, Error> {
        let name = name.into();
        let bytes =
            decompress(Box::new(bytes)).map_err(|error| Cause::from(error).at(&name, None))?;
        Ok(Self { name, text: BufReader::new(decode(bytes)) })
    }

    /// The path as it was given, or `stdin`.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// Lets callers downcast a failed read to a [`Cause`].
fn with_cause(error: io::Error) -> io::Error {
    Cause::from(error).into()
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.text.read(buffer).map_err(with_cause)
    }
}

impl BufRead for Input {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.text.fill_buf().map_err(with_cause)
    }

    fn consume(&mut self, amount: usize) {
        self.text.consume(amount);
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Input").field("name", &self.name).finish_non_exhaustive()
    }
}
