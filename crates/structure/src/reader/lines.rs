//! The lines that hold records, and the names that the others give them.

use std::{
    collections::VecDeque,
    io::{self, BufRead},
    iter::Zip,
    ops::RangeFrom,
};

/// What the Comparative RNA Web writes above a record, with no mark of a comment.
const NOTES: [&str; 4] = ["Filename:", "Organism:", "Accession Number:", "Citation and related"];
/// How it, bpRNA and RNA STRAND name a record.
const NAMES: [&str; 4] = ["Filename:", "Name:", "File:", "File "];

/// A line's number, from 1, and its text.
pub(super) type Line = (usize, String);

pub(super) struct Lines<R: BufRead> {
    lines: Zip<RangeFrom<usize>, io::Split<R>>,
    /// Each with the name that a comment above it gave.
    ahead: VecDeque<(Line, Option<String>)>,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(input: R) -> Self {
        Self { lines: (1..).zip(input.split(b'\n')), ahead: VecDeque::new() }
    }

    /// The line that follows `skipped` others. Blank lines and comments do not count.
    pub(super) fn peek(&mut self, skipped: usize) -> io::Result<Option<&Line>> {
        let mut name = None;
        while self.ahead.len() <= skipped {
            let Some((number, bytes)) = self.lines.next() else { break };
            let bytes = bytes?;
            let text = String::from_utf8_lossy(&bytes);
            // Joined files hold byte-order marks, and those from DOS an end mark.
            let line = text.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\x1a".contains(c));
            if line.starts_with(['#', ';']) || NOTES.iter().any(|note| line.starts_with(note)) {
                name = name_in(line).or(name);
            } else if !line.is_empty() {
                self.ahead.push_back(((number, line.to_owned()), name.take()));
            }
        }
        Ok(self.ahead.get(skipped).map(|(line, _)| line))
    }

    /// The name above the line that was last peeked at without skipping.
    pub(super) fn name(&mut self) -> Option<String> {
        self.ahead.front_mut()?.1.take()
    }

    /// Takes the next line, if `wanted` accepts it.
    pub(super) fn next_if(&mut self, wanted: impl Fn(&str) -> bool) -> io::Result<Option<Line>> {
        self.peek(0)?;
        Ok(self.ahead.pop_front_if(|((_, line), _)| wanted(line)).map(|(line, _)| line))
    }
}

fn name_in(comment: &str) -> Option<String> {
    let comment = comment.trim_start_matches(['#', ' ']);
    let (key, name) =
        NAMES.iter().find_map(|key| Some((key, comment.strip_prefix(key)?.trim())))?;
    let stem = [".bpseq", ".ct", ".dp"].iter().find_map(|ending| name.strip_suffix(ending));
    // Without an ending, `File made by hand` would be a name.
    stem.or(key.ends_with(':').then_some(name)).map(str::to_owned)
}
