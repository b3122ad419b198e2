//! The numbered lines that all three formats are read from.

use std::{io::BufRead, mem};

use crate::{Cause, Error, Input};

/// The room that a buffer keeps after a longer line, which may be a whole chromosome.
pub(super) const KEPT_BYTES: usize = 1 << 16;

/// The lines that are not blank, trimmed.
pub(super) struct Lines {
    input: Input,
    line: String,
    number: usize,
    repeat: bool,
}

impl Lines {
    pub(super) fn new(input: Input) -> Self {
        Self { input, line: String::new(), number: 0, repeat: false }
    }

    /// The next line that is not blank.
    pub(super) fn next(&mut self) -> Result<Option<&str>, Cause> {
        self.next_where(|_| true)
    }

    /// The next line that is neither blank nor a comment.
    pub(super) fn next_data(&mut self) -> Result<Option<&str>, Cause> {
        self.next_where(|line| !is_comment(line))
    }

    fn next_where(&mut self, wanted: impl Fn(&str) -> bool) -> Result<Option<&str>, Cause> {
        while mem::take(&mut self.repeat) || self.advance()? {
            if !self.current().is_empty() && wanted(self.current()) {
                return Ok(Some(self.current()));
            }
        }
        Ok(None)
    }

    fn advance(&mut self) -> Result<bool, Cause> {
        self.release();
        let read = self.input.read_line(&mut self.line);
        self.number += usize::from(!matches!(read, Ok(0)));
        Ok(read? > 0)
    }

    /// The line that was last returned.
    pub(super) fn current(&self) -> &str {
        self.line.trim_matches(is_space)
    }

    /// Forgets the current line.
    pub(super) fn release(&mut self) {
        self.line.clear();
        self.line.shrink_to(KEPT_BYTES);
    }

    /// Has the current line returned once more.
    pub(super) fn put_back(&mut self) {
        self.repeat = true;
    }

    /// The number of the current line, from 1.
    pub(super) fn number(&self) -> usize {
        self.number
    }

    /// Places `cause` on the current line.
    pub(super) fn error(&self, cause: Cause) -> Error {
        cause.at(self.input.name(), Some(self.number))
    }
}

pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with(['#', ';'])
}

/// White space, and what is as invisible: the zero-width space of web pages, the byte-order mark
/// inside joined files and the end mark of DOS.
pub(super) fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}' | '\x1a')
}

/// The first word of `text`, and what follows it.
pub(super) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(is_space);
    let (word, rest) = text.split_once(is_space).unwrap_or((text, ""));
    (word, rest.trim_start_matches(is_space))
}

/// Appends a header as noodles needs it: `marker`, at once an id, then the description.
pub(super) fn push_header(marker: u8, header: &str, text: &mut Vec<u8>) {
    let (id, description) = first_word(header);
    text.push(marker);
    text.extend_from_slice(if id.is_empty() { b"unnamed" } else { id.as_bytes() });
    text.push(b' ');
    text.extend_from_slice(description.as_bytes());
}
