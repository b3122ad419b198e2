//! A gene as one source names it.

pub(crate) mod dates;
mod joined;

use ribolearn_core::text::EnsemblId;

use crate::cell::{integer, is_failed_formula, is_missing};

/// The sorts of name, from the surest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Ensembl,
    /// An id that is not Ensembl's or Entrez's. It may be a symbol.
    Own,
    Entrez,
    Symbol,
}

impl Kind {
    pub(crate) const ALL: [Self; 4] = [Self::Ensembl, Self::Own, Self::Entrez, Self::Symbol];
}

/// A name in the form in which its spellings are equal.
pub(crate) type Key = (Kind, String);

/// A gene as one source names it: by an id, a symbol, an Entrez id or several of them.
///
/// ```
/// use ribolearn_expr::GeneName;
///
/// let name = GeneName::new(Some("ensg00000100888.15"), Some("CHD8"), None);
/// assert_eq!(name, GeneName::new(Some("ENSG00000100888"), Some("CHD8"), Some("NA")));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct GeneName {
    /// By [`Kind`].
    names: [Option<Box<str>>; 4],
    /// What a spreadsheet made of the symbol.
    date: Option<Box<str>>,
    is_y_copy: bool,
}

impl GeneName {
    /// `id` is an Ensembl gene id of any species, in any case and with or without a version or
    /// `_PAR_Y`, or any other identifier; a number is taken for an Entrez id. An empty or `NA` part
    /// counts as absent. An id may be joined to its symbol, as in `ENSG…|CFH` or `CFH|3075`.
    pub fn new(id: Option<&str>, symbol: Option<&str>, entrez: Option<&str>) -> Self {
        let mut name = Self::default();
        let [id, symbol, entrez] =
            [id, symbol, entrez].map(|text| text.unwrap_or_default().trim_matches(is_invisible));
        let (id, symbol_in_id) = joined::split(id).unwrap_or((id, ""));
        let (id_in_symbol, symbol) = joined::split(symbol).unwrap_or(("", symbol));
        for (text, kind) in [
            (entrez, Kind::Entrez),
            (id, Kind::Own),
            (id_in_symbol, Kind::Own),
            (symbol, Kind::Symbol),
            (symbol_in_id, Kind::Symbol),
        ] {
            if !is_missing(text) && !is_failed_formula(text) && text.contains(char::is_alphanumeric)
            {
                name.add(text, kind);
            }
        }
        name
    }

    fn add(&mut self, text: &str, stated: Kind) {
        let (text, is_y_copy) = without_y_suffix(text);
        self.is_y_copy |= is_y_copy;
        // A clone name such as `12E4` is no number.
        let number = integer(text).filter(|_| stated == Kind::Entrez || !text.contains('E'));
        let (kind, text) = match (ensembl_id(text), number, stated) {
            (Some((id, is_y_copy)), ..) => {
                self.is_y_copy |= is_y_copy;
                (Kind::Ensembl, id)
            }
            (_, Some(number @ 1..), Kind::Entrez | Kind::Own) => (Kind::Entrez, number.to_string()),
            (.., Kind::Entrez) | (_, Some(_), Kind::Symbol) if !dates::is_serial(text) => return,
            (_, Some(1..), _) => return self.date = Some(text.into()),
            _ if dates::is_date(text) => return self.date = Some(text.into()),
            _ => (stated, text.to_owned()),
        };
        self.names[kind as usize].get_or_insert(text.into());
    }

    pub(crate) fn get(&self, kind: Kind) -> Option<&str> {
        self.names[kind as usize].as_deref()
    }

    /// An own id is looked up among the symbols, since a column of ids often holds them.
    pub(crate) fn key(&self, kind: Kind) -> Option<Key> {
        let looked_up_as = if kind == Kind::Own { Kind::Symbol } else { kind };
        self.get(kind).map(|name| (looked_up_as, name.to_uppercase()))
    }

    /// The keys, from the surest.
    pub(crate) fn keys(&self) -> impl Iterator<Item = Key> {
        Kind::ALL.into_iter().filter_map(|kind| self.key(kind))
    }

    /// The surest name, for messages. It is empty if there is none.
    pub(crate) fn shown(&self) -> &str {
        self.names.iter().chain([&self.date]).flatten().next().map_or("", |name| name)
    }

    pub(crate) fn date(&self) -> Option<&str> {
        self.date.as_deref()
    }

    /// Whether this is the copy on chromosome Y of a pseudoautosomal gene.
    pub(crate) fn is_y_copy(&self) -> bool {
        self.is_y_copy
    }
}

/// White space, and what web pages and joined files leave in its place.
fn is_invisible(character: char) -> bool {
    character.is_whitespace() || character.is_control() || "\u{200b}\u{feff}".contains(character)
}

fn without_y_suffix(text: &str) -> (&str, bool) {
    const SUFFIX: &str = "_PAR_Y";
    match text.split_at_checked(text.len().saturating_sub(SUFFIX.len())) {
        Some((id, end)) if !id.is_empty() && end.eq_ignore_ascii_case(SUFFIX) => (id, true),
        _ => (text, false),
    }
}

/// The Ensembl gene id in `text` without its version, and whether it is a Y copy.
fn ensembl_id(text: &str) -> Option<(String, bool)> {
    let id = EnsemblId::starting(text).filter(|id| id.is_gene())?;
    let version = if id.rest.is_empty() { "" } else { id.rest.strip_prefix('.')? };
    // GENCODE's lifted releases have versions such as `5_2`.
    let is_version = version.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_');
    let letters = if id.is_y_copy() { "ENSG0" } else { id.letters };
    is_version.then(|| ([letters, id.number].concat().to_ascii_uppercase(), id.is_y_copy()))
}

/// Whether `cell` is an Ensembl gene id, alone or joined to a symbol.
pub(crate) fn is_ensembl(cell: &str) -> bool {
    let cell = cell.trim_matches(is_invisible);
    is_bare_ensembl(joined::split(cell).map_or(cell, |(id, _)| id))
}

fn is_bare_ensembl(text: &str) -> bool {
    ensembl_id(without_y_suffix(text).0).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ensembl_id_loses_its_version_its_case_and_its_y_mark() {
        for (id, expected, is_y_copy) in [
            (" ensg00000182378.14\u{200b}", "ENSG00000182378", false),
            ("ENSG00000182378.14_3_PAR_Y", "ENSG00000182378", true),
            ("ENSGR0000182378.9", "ENSG00000182378", true),
            ("ENSMUSG00000053754.2", "ENSMUSG00000053754", false),
        ] {
            let name = GeneName::new(Some(id), None, None);
            assert_eq!((name.get(Kind::Ensembl), name.is_y_copy), (Some(expected), is_y_copy));
        }
    }

    #[test]
    fn an_id_is_parted_from_the_symbol_that_is_joined_to_it() {
        for (joined, id, symbol) in [
            ("ENSG01.5|CFH|protein_coding", "ENSG01", "CFH"),
            ("Y_RNA_ENSG01.5", "ENSG01", "Y_RNA"),
            ("ENSG01.5_2_5S_rRNA", "ENSG01", "5S_rRNA"),
            ("ENSG01.5_PAR_Y_SHOX", "ENSG01_PAR_Y", "SHOX"),
            ("ENSG01|T", "ENSG01", "T"),
            ("ENSG01_at", "ENSG01", ""),
            ("A1BG|1", "1", "A1BG"),
            ("?|100130426", "100130426", ""),
        ] {
            let expected = GeneName::new(Some(id), Some(symbol), None);
            assert_eq!(GeneName::new(Some(joined), None, None), expected);
            assert_eq!(GeneName::new(None, Some(joined), None), expected);
        }
        for whole in ["ENSG01|0", "ENSG01|no", "NM_3075", "Y_RNA", "gi|5|ref"] {
            assert_eq!(GeneName::new(Some(whole), None, None).get(Kind::Own), Some(whole));
        }
    }

    #[test]
    fn other_ids_are_kept_whole() {
        for id in ["ENSA", "ENST00000381192.3", "AC012345.1", "DEC1", "SEPT2", "Oct4", "NKX2-1"] {
            assert_eq!(GeneName::new(Some(id), None, None).get(Kind::Own), Some(id));
        }
    }

    #[test]
    fn a_date_is_no_symbol() {
        for date in
            ["1-Mar", "02-Sep", "Sep-15", "1-Dec-24", "2024-03-01 00:00:00", "3/1/2024", "45352"]
        {
            let name = GeneName::new(None, Some(date), None);
            assert_eq!((name.date(), name.keys().count()), (Some(date), 0));
        }
    }
}
