//! Plain lists of genes: one a line, or typed along a line.

use ribolearn_core::text::SEPARATORS;
use rustc_hash::FxHashSet;

use super::{Entry, GeneLabels, titles::class};
use crate::{
    Cause, GeneName,
    cell::{integer, is_number, is_value, label, mostly},
    error::Fault,
    heading::Heading,
    name::is_ensembl,
    sheet::is_comment,
    wording::warning,
};

/// More lines of prose than this are rows with descriptions.
const TITLE_LINES: usize = 4;

/// Adds the genes of `text` to `labels`, unless it is a table. Returns whether it is a list.
pub(super) fn read(text: &str, labels: &mut GeneLabels) -> Result<bool, Fault> {
    let lines = Vec::from_iter(text.lines().zip(1..).filter_map(Line::new));
    if let Some(line) = lines.first().filter(|line| line.text.starts_with('>')) {
        return Err(Cause::OtherFormat("FASTA, not a list of genes").on_line(line.number));
    }
    let above_last = &lines[..lines.len().saturating_sub(1)];
    let titles = above_last.iter().take(TITLE_LINES).take_while(|line| line.is_title()).count();
    let (titles, body) = lines.split_at(titles);
    let is_alike = |title: &Line| body[0].is_title() && title.words.len() == body[0].words.len();
    if titles.iter().any(Line::is_row) || titles.last().is_some_and(is_alike) || !is_list(body) {
        return Ok(false);
    }
    let titles = titles.iter().filter(|title| title.words.len() > 1).map(|title| title.text);
    labels.warnings.extend(warning(&labels.name, "lines that are taken for a title", titles));
    let entries = body.iter().flat_map(|line| {
        let is_gene = |word: &&&str| !Heading::marks_header(word) && class(word).is_none();
        line.words.iter().filter(is_gene).map(|word| Entry {
            grade: None,
            name: GeneName::new(Some(word), None, None),
            line: line.number,
            positive: Some(true),
        })
    });
    labels.entries.extend(entries);
    Ok(true)
}

fn is_list(lines: &[Line]) -> bool {
    let words = || lines.iter().flat_map(|line| line.words.iter().copied());
    match lines {
        _ if mostly(words(), |word| label(word).is_some()) => false,
        _ if lines.iter().all(|line| line.words.len() == 1) => true,
        [_] => {
            let is_gene = |word| !is_value(word) || integer(word).is_some_and(|id| id > 1);
            words().all(is_gene) && !words().skip(1).any(Heading::marks_header)
        }
        // Several genes on several lines differ from a table only in that all words are alike.
        _ => {
            let is_symbol = |word: &str| {
                word.starts_with(char::is_uppercase)
                    && !is_ensembl(word)
                    && !is_value(word)
                    && !Heading::marks_header(word)
            };
            let is_unique = FxHashSet::from_iter(words()).len() == words().count();
            words().all(is_ensembl) || words().all(is_symbol) && is_unique
        }
    }
}

struct Line<'a> {
    number: usize,
    text: &'a str,
    words: Vec<&'a str>,
}

impl<'a> Line<'a> {
    /// The line without its comment, unless it has no word.
    fn new((text, number): (&'a str, usize)) -> Option<Self> {
        let text = text.split(" #").next().unwrap_or(text).trim();
        let words = text.split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c));
        let words = words.map(|word| word.trim_matches(['"', '\'', '[', ']']));
        let words = Vec::from_iter(words.filter(|word| word.contains(char::is_alphanumeric)));
        let is_note = is_comment(text.trim_start_matches('"'));
        (!words.is_empty() && !is_note).then_some(Self { number, text, words })
    }

    fn cells(&self) -> impl Iterator<Item = &str> {
        let cells = self.text.split(SEPARATORS).map(|cell| cell.trim_matches([' ', '"']));
        cells.filter(|cell| !cell.is_empty())
    }

    fn is_title(&self) -> bool {
        let is_prose = |cell: &str| cell.contains(' ') && cell.contains(char::is_lowercase);
        let is_header = matches!(self.words[..], [word] if Heading::marks_header(word) || Heading::is_made_up(word));
        is_header
            || self.text.starts_with("sep=")
            || self.cells().any(is_prose) && !self.words.iter().any(|word| is_ensembl(word))
    }

    /// Whether this is a table's header or row, although it holds prose.
    fn is_row(&self) -> bool {
        let is_cell = |cell| Heading::marks_header(cell) || label(cell).is_some();
        let is_pair =
            matches!(self.words[..], [_, last] if label(last).is_some() || is_number(last));
        is_pair || self.cells().count() > 1 && self.cells().any(is_cell)
    }
}
