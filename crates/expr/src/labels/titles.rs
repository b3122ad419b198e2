//! Titles such as `# negatives` or `Control genes`, which give the genes of a list a class.

use ribolearn_core::text::SEPARATORS;

use crate::{Cause, NEGATIVE, POSITIVE, error::Fault, wording::quoted};

const POSITIVES: [&str; 9] =
    ["positive", "positives", "pos", "case", "cases", "asd", "autism", "risk", "disease"];
const NEGATIVES: [&str; 7] =
    ["negative", "negatives", "neg", "control", "controls", "nonasd", "background"];
/// Words after which `control` or `negative` is no class.
const OTHER_SENSES: [&str; 4] = ["case", "positive", "quality", "dominant"];
const FILLERS: [&str; 13] = [
    "gene",
    "genes",
    "id",
    "ids",
    "symbol",
    "symbols",
    "list",
    "set",
    "of",
    "the",
    "my",
    "known",
    "associated",
];
const PREPOSITIONS: [&str; 7] = ["from", "for", "in", "with", "to", "by", "and"];

#[derive(Clone, Debug)]
pub(super) struct Title {
    pub positive: bool,
    /// Whether it cannot be the label in a row: its line holds only titles, or has a colon.
    pub is_certain: bool,
    text: String,
    line: usize,
}

impl Title {
    /// The fault of a list that has this title, and whose genes would all get the other class.
    pub(super) fn fault(&self) -> Fault {
        let class = if self.positive { POSITIVE } else { NEGATIVE };
        Cause::Malformed(format!(
            "{} heads {class} genes, but a list is of one class; write a gene and its label, 1 or \
             0, on each row, or give the positives as --labels and the negatives as --negatives",
            quoted(&self.text)
        ))
        .on_line(self.line)
    }
}

/// The titles that begin a line, or that head any column down to the line of the `first_gene`.
pub(super) fn find(text: &str, first_gene: usize) -> Vec<Title> {
    let mut titles = Vec::new();
    for (text, line) in text.lines().zip(1..) {
        let cells = text.split(|c| c == ':' || SEPARATORS.contains(&c)).map(str::trim);
        let cells = cells.filter(|cell| !cell.is_empty());
        let is_alone = cells.clone().all(|cell| class(cell).is_some());
        let is_certain = is_alone || text.contains(':');
        let headings = cells.take(if is_alone || line <= first_gene { usize::MAX } else { 1 });
        titles.extend(headings.filter_map(|cell| {
            Some(Title { positive: class(cell)?, is_certain, text: cell.to_owned(), line })
        }));
    }
    titles
}

/// The class that `title` is about. `Negative regulators` and `a case-control study` have none.
pub(super) fn class(title: &str) -> Option<bool> {
    // Symbols such as the worm's `pos-1`.
    if title.ends_with(|c: char| c.is_ascii_digit()) && !title.contains(' ') {
        return None;
    }
    let title = title.split('(').next()?.to_lowercase();
    let words = title.split(|c: char| !c.is_alphanumeric());
    let words = words.filter(|word| word.contains(char::is_alphabetic) && !FILLERS.contains(word));
    let words = Vec::from_iter(words.take_while(|word| !PREPOSITIONS.contains(word)));
    let are_positive =
        |words: &[&str]| !words.is_empty() && words.iter().all(|word| POSITIVES.contains(word));
    match words[..] {
        ["non" | "not", ref rest @ ..] if are_positive(rest) => Some(false),
        [first, _] if OTHER_SENSES.contains(&first) && !are_positive(&words) => None,
        [last] | [_, last] if NEGATIVES.contains(&last) => Some(false),
        _ => are_positive(&words).then_some(true),
    }
}
