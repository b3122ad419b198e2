//! The kind of a file, told from its content.

use std::io::{Cursor, Read};

use ribolearn_core::text::{Stream, decompress};
use zip::{ZipArchive, result::ZipError};

use crate::{
    Cause,
    error::{Fault, malformed},
};

pub(crate) type Archive = ZipArchive<Cursor<Vec<u8>>>;

const SPREADSHEET: Cause =
    Cause::OtherFormat("a spreadsheet (xlsx, xls or ods); save the sheet as CSV or TSV");

/// Room for a FASTA header and some of its sequence.
const HEAD_BYTES: u64 = 1024;

pub(crate) enum Content {
    /// Not yet decoded.
    Text(Stream),
    Parquet(Vec<u8>),
    Zip(Archive),
}

impl Content {
    /// A zip of one file counts as that file, unless it is an `.npz`.
    pub(crate) fn of(bytes: Stream) -> Result<Self, Fault> {
        let mut content = Self::outermost(bytes)?;
        if let Self::Zip(archive) = &mut content
            && let [file] = &files(archive)?[..]
            && !file.ends_with(".npy")
        {
            let mut bytes = Vec::new();
            archive.by_name(file).map_err(damaged_zip)?.read_to_end(&mut bytes)?;
            return match Self::outermost(Box::new(Cursor::new(bytes)))? {
                Self::Zip(_) => Err(malformed("the archive holds another one; unpack it")),
                content => Ok(content),
            };
        }
        Ok(content)
    }

    fn outermost(bytes: Stream) -> Result<Self, Fault> {
        let (mut rest, mut bytes) = (decompress(bytes)?, Vec::new());
        rest.by_ref().take(HEAD_BYTES).read_to_end(&mut bytes)?;
        let other = |what| Err(Cause::OtherFormat(what).into());
        match &bytes.trim_ascii_start().to_ascii_lowercase()[..] {
            [0xd0, 0xcf, 0x11, 0xe0, ..] => Err(SPREADSHEET.into()),
            [0x89, b'h', b'd', b'f', ..] => other("HDF5; export the table as CSV or Parquet"),
            head if head.starts_with(b"<!doctype") || head.starts_with(b"<html") => {
                other("a web page, not a table; did the download fail?")
            }
            head if is_fasta(head) => other("FASTA, not a table or a list of genes"),
            // A table may begin with the symbol PAR1, but then no control byte follows.
            [b'p', b'a', b'r', b'1', 0x15, ..] => {
                rest.read_to_end(&mut bytes)?;
                Ok(Self::Parquet(bytes))
            }
            [b'p', b'k', 3 | 5, 4 | 6, ..] => {
                rest.read_to_end(&mut bytes)?;
                let archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged_zip)?;
                let holds = |name| archive.index_for_name(name).is_some();
                if holds("[Content_Types].xml") || holds("mimetype") {
                    return Err(SPREADSHEET.into());
                }
                Ok(Self::Zip(archive))
            }
            _ => Ok(Self::Text(Box::new(Cursor::new(bytes).chain(rest)))),
        }
    }
}

/// Whether a header line has only nucleotides below it. `head` is in lower case.
fn is_fasta(head: &[u8]) -> bool {
    let second = head.split(|&byte| byte == b'\n').nth(1).unwrap_or_default().trim_ascii();
    head.starts_with(b">") && !second.is_empty() && second.iter().all(|b| b"acgtun".contains(b))
}

/// The files, without those that macOS adds.
pub(crate) fn files(archive: &mut Archive) -> Result<Vec<String>, Fault> {
    let mut files = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(damaged_zip)?;
        files.push(String::from_utf8_lossy(entry.name_raw()).into_owned());
    }
    let is_hidden =
        |part: &str| part == "__MACOSX" || part.starts_with("._") || part == ".DS_Store";
    files.retain(|file| !file.ends_with('/') && !file.split('/').any(is_hidden));
    Ok(files)
}

pub(crate) fn damaged_zip(error: ZipError) -> Fault {
    malformed(format!("the zip archive ends early or cannot be read ({error})"))
}
