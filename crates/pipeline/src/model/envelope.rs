//! The frame around a model's bytes, which is the same in every format version.

use std::io::{self, Read, Write};

/// The newest format that this release reads and writes.
pub const FORMAT_VERSION: u32 = 5;

const MAGIC: &[u8; 16] = b"ribolearn model\n";
/// The magic, the version (u32), the payload's length (u64) and the checksum (u32).
const HEADER_BYTES: usize = 32;
/// Room for the largest network that can be trained.
const MAX_PAYLOAD: u64 = 1 << 30;

/// Why a model file cannot be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// The bytes could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It does not start as a model does.
    #[error("this is not a ribolearn model file")]
    NotAModel,
    /// It is cut short.
    #[error("the model file is damaged: it ends early")]
    EndsEarly,
    /// It changed after it was written, or its parts do not fit together.
    #[error("the model file is damaged: {0}")]
    Damaged(String),
    /// A later release wrote it.
    #[error(
        "the model file has format version {0}, newer than the version {FORMAT_VERSION} that this ribolearn reads; upgrade ribolearn"
    )]
    Newer(u32),
    /// There is nowhere to run its network.
    #[error(transparent)]
    Device(ribolearn_nn::DeviceError),
}

pub(crate) fn damaged(problem: impl ToString) -> FileError {
    FileError::Damaged(problem.to_string())
}

/// A network that cannot be rebuilt is damaged, unless the device is at fault.
pub(crate) fn unloadable(problem: impl Into<crate::Error>) -> FileError {
    match problem.into() {
        crate::Error::Network(ribolearn_nn::Error::Device(error)) => FileError::Device(error),
        problem => damaged(problem),
    }
}

fn checksum(version: u32, payload: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&version.to_le_bytes());
    hasher.update(payload);
    hasher.finalize()
}

pub(super) fn write(version: u32, payload: &[u8], mut out: impl Write) -> io::Result<()> {
    if payload.len() as u64 > MAX_PAYLOAD {
        return Err(io::Error::other("the model is larger than a model file's limit of 1 GiB"));
    }
    out.write_all(MAGIC)?;
    out.write_all(&version.to_le_bytes())?;
    out.write_all(&(payload.len() as u64).to_le_bytes())?;
    out.write_all(&checksum(version, payload).to_le_bytes())?;
    out.write_all(payload)
}

struct Header {
    version: u32,
    length: u64,
    checksum: u32,
}

impl Header {
    fn parse(bytes: &[u8]) -> Result<Self, FileError> {
        let fields = bytes.strip_prefix(MAGIC).ok_or(FileError::NotAModel)?;
        let (version, fields) = fields.split_first_chunk().ok_or(FileError::EndsEarly)?;
        let (length, fields) = fields.split_first_chunk().ok_or(FileError::EndsEarly)?;
        let checksum = fields.first_chunk().ok_or(FileError::EndsEarly)?;
        let (version, length) = (u32::from_le_bytes(*version), u64::from_le_bytes(*length));
        // Before anything else, since a later format may have other limits.
        if version > FORMAT_VERSION {
            return Err(FileError::Newer(version));
        }
        if length > MAX_PAYLOAD {
            return Err(damaged("it claims more than the limit of 1 GiB"));
        }
        Ok(Self { version, length, checksum: u32::from_le_bytes(*checksum) })
    }
}

/// Reads a whole file, but only the header of one that is no model.
pub(super) fn read(mut input: impl Read) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    input.by_ref().take(HEADER_BYTES as u64).read_to_end(&mut bytes)?;
    // One byte more shows whether something was appended.
    input.take(Header::parse(&bytes)?.length + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The payload of a whole file, checked.
pub(super) fn open(bytes: &[u8]) -> Result<&[u8], FileError> {
    let header = Header::parse(bytes)?;
    let payload = &bytes[HEADER_BYTES..];
    if (payload.len() as u64) < header.length {
        return Err(FileError::EndsEarly);
    }
    if payload.len() as u64 != header.length || checksum(header.version, payload) != header.checksum
    {
        return Err(damaged("its checksum does not match"));
    }
    Ok(payload)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sealed(version: u32) -> Vec<u8> {
        let mut bytes = Vec::new();
        write(version, b"payload", &mut bytes).unwrap();
        bytes
    }

    fn reopen(bytes: &[u8]) -> Result<Vec<u8>, FileError> {
        open(&read(bytes)?).map(<[u8]>::to_vec)
    }

    #[test]
    fn every_flipped_bit_cut_and_addition_is_caught() {
        let bytes = sealed(FORMAT_VERSION);
        assert_eq!(reopen(&bytes).unwrap(), b"payload");
        for bit in 0..8 * bytes.len() {
            let mut flipped = bytes.clone();
            flipped[bit / 8] ^= 1 << (bit % 8);
            assert!(reopen(&flipped).is_err(), "bit {bit}");
        }
        for length in MAGIC.len()..bytes.len() {
            assert!(matches!(reopen(&bytes[..length]), Err(FileError::EndsEarly)));
        }
        assert!(matches!(reopen(&[&bytes[..], b"\n"].concat()), Err(FileError::Damaged(_))));
    }

    #[test]
    fn a_newer_file_asks_for_an_upgrade() {
        let error = reopen(&sealed(FORMAT_VERSION + 1)).unwrap_err();
        assert!(error.to_string().ends_with("upgrade ribolearn"));
    }
}
