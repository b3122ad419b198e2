//! Ensembl's ids among the words of a header.

use ribolearn_core::text::EnsemblId;

/// Whether `word` is the id of anything in Ensembl.
pub fn is_id(word: &str) -> bool {
    id(word).is_some()
}

/// Whether `word` is the id of a gene.
pub fn is_gene(word: &str) -> bool {
    id(word).is_some_and(EnsemblId::is_gene)
}

/// No heading says what a word is, so its number must be too long for a symbol.
fn id(word: &str) -> Option<EnsemblId<'_>> {
    EnsemblId::starting(word).filter(|id| id.number.len() >= 10)
}
