//! Named fields: Ensembl's `key:value`, NCBI's `[key=value]` and gffread's `key=value`.

use super::{Gene, ensembl};
use crate::Record;

pub fn gene(record: &Record) -> Gene {
    // Ensembl's last field is free text.
    let text = record.description.split(" description:").next().unwrap_or_default();
    let word = |key| text.split([' ', '\t', ';']).find_map(|word| word.strip_prefix(key));
    let bracketed = |key| Some(text.split_once(key)?.1.split_once(']')?.0);

    // gffread writes the gene's name if the annotation has one, and otherwise its id.
    let id_or_name = word("gene=").map(without_feature_type);
    let untagged = [&*record.id].into_iter().chain(text.split_whitespace().next());
    let id = word("gene:")
        .or_else(|| word("gene_id=").map(without_feature_type))
        .or_else(|| id_or_name.into_iter().chain(untagged).find(|id| ensembl::is_gene(id)));
    let entrez = bracketed("[GeneID=").or_else(|| {
        bracketed("[db_xref=")?.split(',').find_map(|link| link.strip_prefix("GeneID:"))
    });
    let symbol = ["gene_symbol:", "gene_name=", "symbol="]
        .into_iter()
        .find_map(word)
        .or_else(|| bracketed("[gene="))
        .or_else(|| id_or_name.filter(|name| Some(*name) != id))
        .or_else(|| entrez.and(word_before_brackets(text)));
    Gene::from_fields(id, symbol, entrez)
}

/// In GFF3, NCBI writes a gene's id as `gene-LCT` and Ensembl as `gene:ENSG…`.
fn without_feature_type(id: &str) -> &str {
    ["gene-", "gene:"].iter().find_map(|prefix| id.strip_prefix(prefix)).unwrap_or(id)
}

fn word_before_brackets(text: &str) -> Option<&str> {
    Some(text.split_once('[')?.0.trim()).filter(|before| !before.contains(' '))
}
