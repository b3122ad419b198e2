//! Symbols such as MARCH1 and SEPT2, which spreadsheets turn into dates (Ziemann et al. 2016).

/// The months that begin a symbol, in English and as German and French spreadsheets differ.
const MONTHS: [&str; 11] =
    ["feb", "mar", "mrz", "mär", "mars", "apr", "sep", "oct", "nov", "dec", "dez"];
/// What comes before the number in those symbols, and in the ones that replaced them in 2020.
const STEMS: [&str; 13] = [
    "FEB", "MARC", "MARCH", "MARCHF", "MTARC", "APR", "SEP", "SEPT", "SEPTIN", "OCT", "NOV", "DEC",
    "DELEC",
];

/// Whether `text` reads like `1-Mar`, `Sep-02`, `2024-03-01` or `3/1/2024`.
pub(super) fn is_date(text: &str) -> bool {
    let parts = || text.split(['-', '/', '.', ' ', ':']).filter(|part| !part.is_empty());
    let numbers = parts().filter(|part| part.bytes().all(|byte| byte.is_ascii_digit())).count();
    let is_month = |part| MONTHS.iter().any(|month| month.eq_ignore_ascii_case(part));
    match parts().count() - numbers {
        0 => numbers >= 3,
        1 => numbers >= 1 && parts().any(is_month),
        _ => false,
    }
}

/// Whether `text` is a spreadsheet's number for a day from 1995 to 2036.
pub(super) fn is_serial(text: &str) -> bool {
    text.parse().is_ok_and(|day: u32| (35_000..50_000).contains(&day))
}

/// Whether a date could stand for the gene of this upper-case symbol.
pub(crate) fn is_at_risk(symbol: &str) -> bool {
    STEMS.contains(&symbol.trim_end_matches(|c: char| c.is_ascii_digit())) || symbol == "SELENOF"
}
