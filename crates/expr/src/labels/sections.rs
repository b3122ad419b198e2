//! Sections of a list, such as `# syndromic` or `# housekeeping`, which only its author can class.

use super::{Entry, titles::class};
use crate::sheet::is_comment;

/// The headings above the runs of `genes`, unless all of them stand for the same.
pub(super) fn unlike<'a>(text: &'a str, genes: &[Entry]) -> Vec<&'a str> {
    let (mut sections, mut above) = (Vec::new(), None);
    for (text, line) in text.lines().map(str::trim).zip(1..) {
        if is_heading(text) {
            above = Some(text);
        } else if genes.binary_search_by_key(&line, |gene| gene.line).is_ok() {
            sections.push(above);
        }
    }
    sections.dedup_by(|one, other| {
        one == other || one.and_then(class).is_some_and(|one| other.and_then(class) == Some(one))
    });
    if sections.len() > 1 { sections.into_iter().flatten().collect() } else { Vec::new() }
}

/// Whether `line` is like `# Housekeeping`, `Housekeeping:` or `[housekeeping]`.
fn is_heading(line: &str) -> bool {
    // A gene that is commented out, such as `#FOXP2`, is a word with a digit.
    let words = line.trim_start_matches(|c: char| !c.is_alphanumeric());
    let is_gene = !words.contains(' ') && words.contains(|c: char| c.is_ascii_digit());
    is_comment(line) && !words.is_empty() && !is_gene
        || line.ends_with(':')
        || line.starts_with('[') && line.ends_with(']') && !line.contains(',')
}
