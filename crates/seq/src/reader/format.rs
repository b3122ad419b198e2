//! Telling a file's format from its content.

use super::lines::{Lines, is_comment};
use crate::Cause;

#[derive(Clone, Copy)]
pub(super) enum Format {
    Fasta,
    Fastq,
    Stockholm,
}

/// How the files start that are most often given by mistake.
const OTHER_FORMATS: [(&str, &str); 9] = [
    ("<", "it is a web page or XML, perhaps from a failed download"),
    ("{\\rtf", "it is rich text; save it as plain text"),
    ("PK\x03\x04", "it is a zip archive or an office document"),
    ("LOCUS ", "it is GenBank; export it as FASTA"),
    ("ID   ", "it is EMBL; export it as FASTA"),
    ("CLUSTAL", "it is a Clustal alignment; export it as FASTA"),
    ("@HD\t", "it is SAM; convert it with `samtools fasta`"),
    ("@SQ\t", "it is SAM; convert it with `samtools fasta`"),
    ("version https://git-lfs", "it is a Git LFS pointer; run `git lfs pull`"),
];

impl Format {
    /// Reads up to the first line that decides, and puts it back. A file without one has no format.
    pub(super) fn detect(lines: &mut Lines) -> Result<Option<Self>, Cause> {
        loop {
            let line = match lines.next() {
                Ok(Some(line)) => line,
                Ok(None) => return Ok(None),
                Err(Cause::Binary) => {
                    let what = other_format(lines.current()).unwrap_or("it is binary data");
                    return Err(Cause::NotSequences(what));
                }
                Err(cause) => return Err(cause),
            };
            let format = match line.as_bytes()[0] {
                _ if is_stockholm_header(line) || line.starts_with("#=G") => Self::Stockholm,
                _ if is_comment(line) => continue,
                _ if let Some(what) = other_format(line) => return Err(Cause::NotSequences(what)),
                b'>' => Self::Fasta,
                b'@' => Self::Fastq,
                _ => return Err(Cause::NotSequences("no header line such as `>name` comes first")),
            };
            lines.put_back();
            return Ok(Some(format));
        }
    }
}

fn other_format(line: &str) -> Option<&'static str> {
    OTHER_FORMATS.iter().find(|(start, _)| line.starts_with(start)).map(|&(_, what)| what)
}

/// Whether `line` is `# STOCKHOLM 1.0`, in any case and spacing.
pub(super) fn is_stockholm_header(line: &str) -> bool {
    let mut words = line.strip_prefix('#').unwrap_or_default().split_whitespace();
    words.next().is_some_and(|word| word.eq_ignore_ascii_case("STOCKHOLM"))
        && words.next().is_none_or(|version| version.starts_with("1."))
}
