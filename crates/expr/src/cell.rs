//! What a single cell can hold.

use ribolearn_core::text;

/// `text` in lower case with only its letters and digits, so that spellings compare equal.
pub(crate) fn folded(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(crate) fn is_missing(cell: &str) -> bool {
    text::is_missing(cell)
        || ["NULL", "None", "<NA>"].iter().any(|word| word.eq_ignore_ascii_case(cell))
}

/// Whether `cell` is a failed formula, such as `#N/A`, `#DIV/0!` or `#NAME?`.
pub(crate) fn is_failed_formula(cell: &str) -> bool {
    cell == "#N/A" || cell.starts_with('#') && cell.ends_with(['!', '?']) && !cell.contains(' ')
}

/// Whether `cell` is a number in any notation.
pub(crate) fn is_number(cell: &str) -> bool {
    let cell = percentage(cell).unwrap_or(cell);
    cell.contains(|c: char| c.is_ascii_digit())
        && cell.replace([',', '.'], "").replace('−', "-").parse::<f64>().is_ok()
}

/// What stands before a closing `%`.
pub(crate) fn percentage(cell: &str) -> Option<&str> {
    cell.strip_suffix('%').map(str::trim_end)
}

/// The whole number in `cell`, which pandas writes as `7.0` in a column with gaps.
pub(crate) fn integer(cell: &str) -> Option<i64> {
    let number: f64 = cell.parse().or_else(|_| cell.replace(',', ".").parse()).ok()?;
    (number.fract() == 0.0).then_some(number as i64)
}

/// Whether `cell` says positive or negative, if it says either.
pub(crate) fn label(cell: &str) -> Option<bool> {
    if is_number(cell) {
        return integer(cell).filter(|number| (-1..=1).contains(number)).map(|number| number == 1);
    }
    match folded(cell).as_str() {
        "yes" | "y" | "true" | "t" | "positive" | "pos" | "case" | "asd" | "autism" | "risk" => {
            Some(true)
        }
        "no" | "n" | "false" | "f" | "negative" | "neg" | "control" | "ctrl" | "nonasd"
        | "notasd" | "nonautism" | "nonrisk" => Some(false),
        _ => None,
    }
}

/// Whether `cell` says something about a gene, rather than naming one.
pub(crate) fn is_value(cell: &str) -> bool {
    is_number(cell) || label(cell).is_some()
}

/// Whether more than half of `items` pass `test`.
pub(crate) fn mostly<T>(items: impl IntoIterator<Item = T>, test: impl Fn(T) -> bool) -> bool {
    items.into_iter().map(|item| if test(item) { 1 } else { -1 }).sum::<isize>() > 0
}
