//! What a download must be to enter the cache.

use std::io::{Cursor, Write};

use ribolearn::data::Check;
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use crate::{NEW, OLD, Reply, TABLE, Trial};

pub const OLD_SHA256: Check =
    Check::Sha256("92992018603ede3945050f8af3e74d719eaa29c65caad1e8a32c382ece41105a");
const ARCHIVE: Check = Check::Zip { member: "table.csv" };
const GZIP: &[u8] = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x02\x03\x73\x74\x76\x0f\x05\x00\x64\xaf\x09\xd4\x04\x00\x00\x00";
const GZIP_MD5: &str = "d8848cc4c902572b7d6b64c92a701ffb";

fn zip(member: &str) -> zip::result::ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    archive.start_file(member, stored)?;
    archive.write_all(OLD)?;
    Ok(archive.finish()?.into_inner())
}

fn serving(check: Check<'static>, file: &[u8]) -> Trial {
    Trial::new(check, [Reply::new(200, file)])
}

#[test]
fn one_wrong_bit_fails_a_checksum() {
    let archive = zip("folder/table.csv").unwrap();
    let cases = [
        (OLD_SHA256, OLD, 3, "SHA-256"),
        (Check::Gzip, GZIP, 17, "gzip"),
        (ARCHIVE, &archive, 55, "zip"),
    ];
    for (check, file, position, message) in cases {
        assert_eq!(serving(check, file).download().unwrap(), file);
        let mut damaged = file.to_vec();
        damaged[position] ^= 1;
        serving(check, &damaged).fails(message);
    }
}

#[test]
fn a_file_of_other_content_is_refused() {
    serving(TABLE, "\u{feff}\n<!DOCTYPE html>".as_bytes()).fails("web page");
    serving(Check::Gzip, b"").fails("empty");
    serving(Check::Gzip, &GZIP[..GZIP.len() - 1]).fails("gzip");
    serving(TABLE, b"error,code\nbusy,1\n").fails("no column");
    serving(TABLE, &NEW[..11]).fails("cut short");
    serving(ARCHIVE, &zip("other.csv").unwrap()).fails("no table.csv");
}

#[test]
fn a_published_md5_must_agree_and_a_missing_one_is_a_warning() {
    let listing = |list| Trial::new(Check::GzipWithMd5Sums, [Reply::new(200, GZIP), list]);
    let other = "0".repeat(32);
    let agreeing = listing(Reply::new(200, format!("{other}  ff\n{GZIP_MD5}  f\n")));
    assert!(agreeing.download().is_ok() && !agreeing.warned("MD5"));
    assert_eq!(agreeing.server.requests(), ["/f", "/MD5SUMS"]);

    listing(Reply::new(200, format!("{other} *f\n"))).fails("its MD5");

    let missing = listing(Reply::new(404, ""));
    assert!(missing.download().is_ok() && missing.warned("no MD5"));
}
