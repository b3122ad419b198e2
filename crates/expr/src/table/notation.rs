//! Decimal marks and thousands separators.

use crate::cell::{is_number, percentage};

/// The decimal mark of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Decimal {
    Point,
    Comma,
    /// Semicolons suggest a decimal comma, and no number settles it.
    Unknown,
}

impl Decimal {
    /// The mark that most of `cells` show beyond doubt.
    pub(super) fn of<'a>(cells: impl Iterator<Item = &'a str>, separator: char) -> Self {
        let (mut points, mut commas) = (0, 0);
        for cell in cells.filter(|cell| !is_ambiguous(cell, '.') && !is_ambiguous(cell, ',')) {
            let Some(last) = cell.rfind(['.', ',']).filter(|_| is_number(cell)) else { continue };
            let (before, mark) = (&cell[..last], &cell[last..=last]);
            // A mark that repeats separates thousands, so the decimal mark is the other one.
            *if (mark == ",") != before.contains(mark) { &mut commas } else { &mut points } += 1;
        }
        match (points, commas) {
            (0, 0) if separator == ';' => Self::Unknown,
            _ if commas > points => Self::Comma,
            _ => Self::Point,
        }
    }

    pub(super) fn mark(self) -> Option<u8> {
        match self {
            Self::Point => Some(b'.'),
            Self::Comma => Some(b','),
            Self::Unknown => None,
        }
    }
}

/// Turns a decimal comma into a decimal point, and back.
pub(super) fn swap_marks(character: char) -> char {
    match character {
        ',' => '.',
        '.' => ',',
        other => other,
    }
}

/// Whether `mark` could be decimal or separate thousands, as in `1,234`.
pub(super) fn is_ambiguous(cell: &str, mark: char) -> bool {
    let cell = percentage(cell).unwrap_or(cell);
    cell.matches(mark).count() == 1 && is_grouped(cell, mark)
}

fn is_grouped(text: &str, mark: char) -> bool {
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let mut groups = text.trim_start_matches(['-', '+', '−']).split(mark);
    let first = groups.next().unwrap_or_default();
    (1..=3).contains(&first.len())
        && is_digits(first)
        && !first.starts_with('0')
        && groups.all(|group| group.len() == 3 && is_digits(group))
}

/// A number with thousands separators, a typeset minus, a lone decimal comma or a `%`, in a file of
/// decimal points.
pub(super) fn unusual_number(cell: &str) -> Option<f64> {
    let (bare, unit) = percentage(cell).map_or((cell, 1.0), |bare| (bare, 100.0));
    let cell = bare.replace('−', "-");
    let whole = cell.split('.').next().unwrap_or_default();
    let marks = [',', ' ', '\u{a0}', '\u{202f}', '\''];
    let plain =
        match marks.into_iter().find(|&mark| whole.contains(mark) && is_grouped(whole, mark)) {
            Some(mark) => cell.replace(mark, ""),
            None => cell.replace(',', "."),
        };
    Some(plain.parse::<f64>().ok()? / unit)
}
