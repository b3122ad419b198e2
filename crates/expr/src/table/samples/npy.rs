//! NumPy's format for one array, version 1.0, for the few types that a feature file holds.

use std::io::{self, Write};

const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
/// The data starts at a multiple of this.
const ALIGNMENT: usize = 64;

/// An array of one dimension, or of none.
pub(super) struct Array {
    /// NumPy's name for the type, such as `<f4`.
    kind: String,
    shape: String,
    bytes: Vec<u8>,
}

impl Array {
    pub(super) fn numbers<const N: usize>(kind: &str, all: impl Iterator<Item = [u8; N]>) -> Self {
        let bytes = Vec::from_iter(all.flatten());
        Self { kind: kind.into(), shape: format!("({},)", bytes.len() / N), bytes }
    }

    /// UTF-32, padded to one width, which NumPy reads without pickle.
    pub(super) fn texts(all: &[String]) -> Self {
        let width = all.iter().map(|text| text.chars().count()).fold(1, usize::max);
        let padded =
            all.iter().flat_map(|text| text.chars().chain(['\0'].into_iter().cycle()).take(width));
        let bytes = padded.flat_map(|letter| u32::from(letter).to_le_bytes()).collect();
        Self { kind: format!("<U{width}"), shape: format!("({},)", all.len()), bytes }
    }

    pub(super) fn text(text: &str) -> Self {
        Self { shape: "()".into(), ..Self::texts(&[text.into()]) }
    }

    pub(super) fn size(&self) -> usize {
        self.bytes.len()
    }

    pub(super) fn write(&self, mut out: impl Write) -> io::Result<()> {
        let Self { kind, shape, bytes } = self;
        let header = format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': {shape}, }}");
        let before = MAGIC.len() + size_of::<u16>();
        let width = (before + header.len() + 1).next_multiple_of(ALIGNMENT) - before - 1;
        out.write_all(MAGIC)?;
        out.write_all(&(width as u16 + 1).to_le_bytes())?;
        writeln!(out, "{header:width$}")?;
        out.write_all(bytes)
    }

    /// The shape is not read, since the number of bytes gives it.
    pub(super) fn read(file: &[u8]) -> Option<Self> {
        let (length, rest) = file.strip_prefix(MAGIC)?.split_first_chunk()?;
        let (header, bytes) = rest.split_at_checked(u16::from_le_bytes(*length).into())?;
        let kind = str::from_utf8(header).ok()?.strip_prefix("{'descr': '")?.split('\'').next()?;
        Some(Self { kind: kind.into(), shape: String::new(), bytes: bytes.to_vec() })
    }

    pub(super) fn as_numbers<const N: usize>(&self, kind: &str) -> Option<&[[u8; N]]> {
        let (numbers, rest) = self.bytes.as_chunks();
        (self.kind == kind && rest.is_empty()).then_some(numbers)
    }

    pub(super) fn to_texts(&self) -> Option<Vec<String>> {
        let width = self.kind.strip_prefix("<U")?.parse().ok().filter(|&width| width > 0)?;
        let text = |letters: &[[u8; 4]]| {
            let codes = letters.iter().map(|&letter| u32::from_le_bytes(letter));
            codes.take_while(|&code| code != 0).map(char::from_u32).collect()
        };
        self.as_numbers(&self.kind)?.chunks(width).map(text).collect()
    }
}
