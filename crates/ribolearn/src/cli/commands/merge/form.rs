//! The outputs that can be merged.

use std::io;

use ribolearn::report::spreadsheet_text;

use crate::table;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Tsv,
    Jsonl,
    Folded,
    /// What a shard without records leaves, unless it is a table.
    Empty,
}

impl Form {
    /// The form of a file that starts so.
    pub fn of(first_line: &str) -> Option<Self> {
        let starts = [("id\tclass\t", Self::Tsv), ("{\"id\":", Self::Jsonl), (">", Self::Folded)];
        let known = starts.into_iter().find(|(start, _)| first_line.starts_with(start));
        known.map(|(_, form)| form).or(first_line.is_empty().then_some(Self::Empty))
    }

    pub fn lines_a_record(self) -> usize {
        if self == Self::Folded { 3 } else { 1 }
    }

    /// Whether `record` is the output for a sequence named `id`.
    pub fn is_of(self, record: &str, id: &str) -> io::Result<bool> {
        let mut start = Vec::new();
        match self {
            Self::Tsv => table::write_row(&mut start, &[&spreadsheet_text(id)])?,
            Self::Jsonl => start = format!("{{\"id\":{}", serde_json::to_string(id)?).into(),
            Self::Folded | Self::Empty => start = format!(">{id}").into(),
        }
        let rest = record.as_bytes().strip_prefix(start.trim_ascii_end());
        Ok(match self {
            Self::Jsonl => rest.is_some(),
            _ => rest.and_then(<[u8]>::first).is_some_and(u8::is_ascii_whitespace),
        })
    }
}
