//! Fields between pipes: GENCODE and BioMart.

use super::{Gene, ensembl, is_blank};
use crate::Record;

/// BioMart's chromosomes, biotypes and sources that are spelled like symbols.
const NOT_SYMBOLS: [&str; 8] =
    ["X", "Y", "MT", "antisense", "pseudogene", "ribozyme", "ensembl", "havana"];

pub fn gene(record: &Record) -> Gene {
    let header = record.header();
    match Vec::from_iter(header.split('|').map(str::trim)).as_slice() {
        [_, id, havana_gene, _, _, symbol, _, ..]
            if ensembl::is_gene(id) && (*havana_gene == "-" || havana_gene.starts_with("OTT")) =>
        {
            Gene::from_fields(Some(id), Some(symbol), None)
        }
        fields @ [_, _, ..] if fields.iter().any(|field| ensembl::is_id(field)) => biomart(fields),
        _ => Gene::default(),
    }
}

/// The user chose the fields, so each is known only by its look. A number may as well be a
/// position as an Entrez id, and is left alone.
fn biomart(fields: &[&str]) -> Gene {
    let mut first_words = fields.iter().filter_map(|field| field.split_whitespace().next());
    let mut symbols = fields.iter().copied().filter(|field| may_be_symbol(field));
    let symbol = symbols.next().filter(|first| symbols.all(|other| other == *first));
    Gene::from_fields(first_words.find(|word| ensembl::is_gene(word)), symbol, None)
}

fn may_be_symbol(field: &str) -> bool {
    let is_transcript_name = field
        .rsplit_once('-')
        .is_some_and(|(_, number)| number.len() == 3 && number.parse::<u16>().is_ok());
    field.contains(char::is_alphabetic)
        && field.chars().all(|letter| letter.is_alphanumeric() || "-.".contains(letter))
        && !(is_blank(field) || ensembl::is_id(field) || is_transcript_name)
        && !(field.ends_with("RNA") || NOT_SYMBOLS.contains(&field))
}
