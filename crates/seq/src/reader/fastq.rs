//! FASTQ. noodles needs exactly four lines and checks no length, so each record is tidied first.

use ribolearn_core::Sequence;

use super::{
    Parser,
    letters::push_letters,
    lines::{KEPT_BYTES, Lines, push_header},
};
use crate::{Cause, Record};

const TRUNCATED: Cause = Cause::EndsEarly("a FASTQ record");

pub(super) struct Fastq {
    lines: Lines,
    tidy: Vec<u8>,
}

impl Fastq {
    pub(super) fn new(lines: Lines) -> Self {
        Self { lines, tidy: Vec::new() }
    }

    /// Appends the sequence to the tidy record, and checks the qualities, which nothing uses.
    fn push_body(&mut self) -> Result<(), Cause> {
        let (mut bases, mut sequence_lines) = (0, 0);
        loop {
            let line = self.lines.next_data()?.ok_or(TRUNCATED)?;
            match line.as_bytes()[0] {
                b'+' => break,
                b'@' => return Err(Cause::Malformed("the record above has no `+` line".into())),
                _ => push_letters(line, &mut self.tidy)?,
            }
            bases += width(line);
            sequence_lines += 1;
        }

        // Qualities can start like a header or a comment, so only their number tells their end.
        let mut qualities = 0;
        while qualities < bases && (qualities == 0 || sequence_lines > 1) {
            qualities += width(self.lines.next()?.ok_or(TRUNCATED)?);
        }
        if qualities != bases {
            return Err(Cause::Malformed(format!(
                "{bases} bases have {qualities} quality scores; the file is damaged or ends early"
            )));
        }
        Ok(())
    }
}

fn width(line: &str) -> usize {
    line.bytes().filter(u8::is_ascii_graphic).count()
}

impl Parser for Fastq {
    fn record(&mut self) -> Result<Option<Record>, Cause> {
        let Some(line) = self.lines.next_data()? else { return Ok(None) };
        let Some(header) = line.strip_prefix('@') else {
            return Err(Cause::Malformed("a FASTQ record must start with `@`".into()));
        };
        push_header(b'@', header, &mut self.tidy);
        self.tidy.push(b'\n');
        let line = self.lines.number();
        self.push_body()?;
        self.tidy.extend_from_slice(b"\n+\n\n");
        self.lines.release();

        let mut record = noodles_fastq::Record::default();
        noodles_fastq::io::Reader::new(&self.tidy[..]).read_record(&mut record)?;
        self.tidy.clear();
        self.tidy.shrink_to(KEPT_BYTES);
        Ok(Some(Record {
            id: record.name().to_string(),
            description: record.description().to_string(),
            sequence: Sequence::new(record.sequence())?,
            line,
        }))
    }

    fn lines(&self) -> &Lines {
        &self.lines
    }
}
