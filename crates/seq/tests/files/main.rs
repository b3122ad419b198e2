//! Files as users save them, through the public interface.

#![allow(clippy::unwrap_used)]

mod compression;
mod faults;
mod groups;
mod label_tables;
mod mutations;
mod variants;

use std::io::{Cursor, Write};

use niffler::compression::Format;
use ribolearn_seq::{Error, Input, Reader, Record};

const FASTA: &str = ">a tRNA from yeast\nGCGGAUUUAGCU\n>b\nUGCCURYN\n";
const FASTQ: &str =
    "@a tRNA from yeast\nGCGGATTTAGCT\n+\n@IIIIIIIIIII\n@b\nTGCCTRYN\n+b\n#;+IIIII\n";
const STOCKHOLM: &str = "# STOCKHOLM 1.0\n#=GF ID x\n#=GS a DE tRNA from\n#=GS a DE yeast\n\n\
                         a GCGG.AU\nb UG--CCU\n#=GC SS_cons <<...>>\n\na UUAGCU\nb RYN~~~\n//\n";
const COMPRESSIONS: [Format; 4] = [Format::Gzip, Format::Zstd, Format::Bzip, Format::Lzma];

fn input(bytes: impl AsRef<[u8]>) -> Result<Input, Error> {
    Input::new("in", Cursor::new(bytes.as_ref().to_vec()))
}

fn records(bytes: impl AsRef<[u8]>) -> Result<Vec<Record>, Error> {
    Reader::new(input(bytes)?)?.collect()
}

/// The records as plain FASTA.
fn tidied(bytes: impl AsRef<[u8]>) -> String {
    let fasta = |record: &Record| format!(">{}\n{}\n", record.header(), record.sequence);
    records(bytes).unwrap().iter().map(fasta).collect()
}

fn fault(bytes: impl AsRef<[u8]>) -> String {
    records(bytes).unwrap_err().to_string()
}

fn compress(text: &str, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer =
        niffler::get_writer(Box::new(&mut bytes), format, niffler::Level::One).unwrap();
    writer.write_all(text.as_bytes()).unwrap();
    drop(writer);
    bytes
}
