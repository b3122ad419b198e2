//! An id and a symbol in one word, as RSEM and TCGA write them.

use super::is_bare_ensembl;
use crate::cell::label;

/// The id and the symbol in `ENSG…|CFH`, `ENSG….5_CFH` or `CFH|3075`, in either order.
pub(super) fn split(text: &str) -> Option<(&str, &str)> {
    if is_bare_ensembl(text) || text.contains(|c: char| c.is_whitespace() || ",;".contains(c)) {
        return None;
    }
    // From the right, since an id may end in `_2` or `_PAR_Y`.
    let cuts = text.rmatch_indices(['|', '_']).map(|(at, _)| (&text[..at], &text[at + 1..]));
    let either_way = |(left, right)| [(left, right), (right, left)];
    let is_number = |id: &str| id.parse::<u32>().is_ok_and(|id| id > 0);
    let with_entrez = || {
        let mut pairs = text.split_once('|').into_iter().flat_map(either_way);
        pairs.find(|&(id, symbol)| is_number(id) && !symbol.contains('|'))
    };
    let (id, rest) =
        cuts.flat_map(either_way).find(|(id, _)| is_bare_ensembl(id)).or_else(with_entrez)?;
    match rest.split('|').next()? {
        // Brainarray's probe sets.
        "at" => Some((id, "")),
        // A row such as `ENSG…|0` must not pass for a listed gene. These two are symbols.
        word if label(word).is_some() && !matches!(word, "T" | "CTRL") => None,
        symbol => Some((id, symbol)),
    }
}
