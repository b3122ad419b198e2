//! Parts of messages.

/// The first few of `names` in backticks, and how many more there are.
pub(crate) fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut names = names.into_iter();
    let shown = Vec::from_iter(names.by_ref().take(8).map(|name| quoted(name.as_ref())));
    match names.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// `text` in backticks, cut short so that a damaged cell cannot flood a message.
pub(crate) fn quoted(text: &str) -> String {
    let mut characters = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let shown = String::from_iter(characters.by_ref().take(60));
    format!("`{shown}{}`", if characters.next().is_some() { "…" } else { "" })
}

/// A warning about `names` in `file`, if there are any.
pub(crate) fn warning(
    file: &str,
    what: &str,
    names: impl IntoIterator<Item = impl AsRef<str>>,
) -> Option<String> {
    let names = listed(names);
    (!names.is_empty()).then(|| format!("{file}: {what}: {names}"))
}
