//! Tables within a page of prose.

use anyhow::Context;

/// `page` with `text` between the lines `<!-- name -->` and `<!-- /name -->`.
pub fn between_markers(page: &str, name: &str, text: &str) -> anyhow::Result<String> {
    let (open, close) = (format!("<!-- {name} -->"), format!("<!-- /{name} -->"));
    let (before, rest) = page.split_once(&open).with_context(|| format!("no `{open}`"))?;
    let (_, after) =
        rest.split_once(&close).with_context(|| format!("no `{close}` after `{open}`"))?;
    Ok(format!("{before}{open}\n\n{text}{close}{after}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_named_table_is_replaced() {
        let page = "Prose\n<!-- a -->\nold\n<!-- /a -->\nMore\n<!-- b -->\nkept\n<!-- /b -->\n";
        let once = between_markers(page, "a", "new\n").unwrap();
        assert_eq!(once, page.replace("old", "\nnew"));
        assert_eq!(between_markers(&once, "a", "new\n").unwrap(), once);
    }

    #[test]
    fn a_missing_marker_is_named() {
        for (page, part) in [("", "no `<!-- a -->`"), ("<!-- /a --><!-- a -->", "no `<!-- /a -->`")]
        {
            assert!(between_markers(page, "a", "").unwrap_err().to_string().starts_with(part));
        }
    }
}
