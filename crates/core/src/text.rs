//! Bytes to text, and text to rows of cells, for every file that ribolearn reads.
//!
//! ```
//! use ribolearn_core::text::{decode, decompress, rows};
//!
//! let bytes = decompress(Box::new("\u{feff}a; \"b\"\r\n\r\nc;d;\r\n".as_bytes()))?;
//! let rows = rows(&std::io::read_to_string(decode(bytes))?, ';');
//! assert_eq!(rows[0].cells, ["a", "b"]);
//! assert_eq!(rows[1].line, 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bgzip;
mod cells;
mod decompress;
mod ensembl;
mod line_ends;

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use encoding_rs_io::DecodeReaderBytesBuilder;

use self::line_ends::LineEnds;
pub use self::{
    cells::{Row, SEPARATORS, Splitter, is_missing, rows, usual},
    decompress::decompress,
    ensembl::EnsemblId,
};

/// Bytes from anywhere.
pub type Stream = Box<dyn Read + Send>;

/// Why bytes are not text. It travels inside an [`io::Error`].
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// The file is truncated. The text says inside what.
    #[error("the file ends early, inside {0}")]
    EndsEarly(&'static str),
    /// The decompressor refused the bytes.
    #[error("the compressed data is damaged ({0})")]
    Damaged(io::Error),
    /// A NUL byte, which no text holds.
    #[error("this is binary data, not text")]
    Binary,
}

/// The kind is never `UnexpectedEof`, which some parsers take for a clean end of the file.
impl From<Fault> for io::Error {
    fn from(fault: Fault) -> Self {
        Self::new(io::ErrorKind::InvalidData, fault)
    }
}

/// What messages call `path`, and its bytes. `-` is standard input.
pub fn open(path: &Path) -> (String, io::Result<Stream>) {
    if path.as_os_str() == "-" {
        return ("stdin".into(), Ok(Box::new(io::stdin())));
    }
    (path.display().to_string(), File::open(path).map(|file| Box::new(file) as Stream))
}

/// Valid UTF-8 whose lines end in `\n`, from UTF-8, or UTF-16 with a byte-order mark.
///
/// Any other byte, such as a Latin-1 letter, becomes U+FFFD. Reading fails on binary data.
pub fn decode<'a>(bytes: impl Read + Send + 'a) -> Box<dyn Read + Send + 'a> {
    let text = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(bytes);
    Box::new(LineEnds::new(text))
}
