//! Stockholm. Rows are interleaved, so an alignment is read whole before its first record is given.

use std::{collections::HashMap, mem, vec};

use ribolearn_core::Sequence;

use super::{
    Parser,
    format::is_stockholm_header,
    letters::push_letters,
    lines::{Lines, first_word, is_comment},
};
use crate::{Cause, Lineage, Record};

pub(super) struct Stockholm {
    lines: Lines,
    ready: vec::IntoIter<Record>,
    lineage: Lineage,
}

impl Stockholm {
    pub(super) fn new(lines: Lines) -> Self {
        Self { lines, ready: Vec::new().into_iter(), lineage: Lineage::default() }
    }

    fn alignment(&mut self) -> Result<Option<Alignment>, Cause> {
        let mut alignment = Alignment::default();
        let mut begun = false;
        while self.lines.next()?.is_some() {
            let line = self.lines.current();
            if line == "//" {
                return Ok(Some(alignment));
            } else if is_stockholm_header(line) && !alignment.rows.is_empty() {
                return Err(Cause::Malformed("the alignment above has no closing `//`".into()));
            } else if let Some(annotation) = line.strip_prefix("#=GS") {
                alignment.annotate(annotation);
            } else if let Some(annotation) = line.strip_prefix("#=GF") {
                let (tag, text) = first_word(annotation);
                alignment.lineage.annotate(tag, first_word(text).0);
            } else if !is_comment(line) {
                alignment.extend(line, self.lines.number())?;
            }
            begun |= is_stockholm_header(line) || line.starts_with("#=G") || !is_comment(line);
        }
        if begun { Err(Cause::EndsEarly("an alignment with no closing `//`")) } else { Ok(None) }
    }
}

impl Parser for Stockholm {
    fn record(&mut self) -> Result<Option<Record>, Cause> {
        while self.ready.len() == 0 {
            let Some(mut alignment) = self.alignment()? else { break };
            self.lineage = mem::take(&mut alignment.lineage);
            self.ready = alignment.into_records()?.into_iter();
        }
        Ok(self.ready.next())
    }

    fn lines(&self) -> &Lines {
        &self.lines
    }

    fn lineage(&self) -> Option<&Lineage> {
        Some(&self.lineage)
    }
}

#[derive(Default)]
struct Alignment {
    rows: Vec<Row>,
    row_of: HashMap<String, usize>,
    descriptions: HashMap<String, Vec<String>>,
    lineage: Lineage,
}

struct Row {
    id: String,
    letters: Vec<u8>,
    first_line: usize,
    lines: usize,
}

impl Alignment {
    /// Takes in `<id> <tag> <text>`, of which only descriptions are kept.
    fn annotate(&mut self, annotation: &str) {
        let (id, rest) = first_word(annotation);
        if let ("DE", text) = first_word(rest) {
            self.descriptions.entry(id.to_owned()).or_default().push(text.to_owned());
        }
    }

    /// Takes in `<id> <aligned sequence>`.
    fn extend(&mut self, line: &str, number: usize) -> Result<(), Cause> {
        let (id, aligned) = first_word(line);
        if aligned.is_empty() {
            return Err(Cause::Malformed("a Stockholm line needs a name and a sequence".into()));
        }
        let index = *self.row_of.entry(id.to_owned()).or_insert(self.rows.len());
        if index == self.rows.len() {
            self.rows.push(Row {
                id: id.into(),
                letters: Vec::new(),
                first_line: number,
                lines: 0,
            });
        }
        self.rows[index].lines += 1;
        push_letters(aligned, &mut self.rows[index].letters)
    }

    fn into_records(mut self) -> Result<Vec<Record>, Cause> {
        // Otherwise two sequences of one name would be joined, or one would lack a part.
        if let Some([a, b]) = self.rows.array_windows().find(|[a, b]| a.lines != b.lines) {
            return Err(Cause::Malformed(format!(
                "`{}` is on {} of this alignment's lines and `{}` on {}; \
                 a name must be once in each block",
                a.id, a.lines, b.id, b.lines
            )));
        }
        let record = |row: Row| {
            Ok(Record {
                description: self.descriptions.remove(&row.id).unwrap_or_default().join(" "),
                sequence: Sequence::new(&row.letters)?,
                line: row.first_line,
                id: row.id,
            })
        };
        self.rows.into_iter().map(record).collect()
    }
}
