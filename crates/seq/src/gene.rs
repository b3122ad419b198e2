//! The gene that a header names.

mod ensembl;
mod pipes;
mod refseq;
mod tags;

use crate::Record;

/// What a header says about its gene, as written: versions and `_PAR_Y` are kept.
///
/// | Source | Header | Gives |
/// |---|---|---|
/// | GENCODE | `ENST…\|ENSG…\|-\|-\|LCT-201\|LCT\|6279\|` | id, symbol |
/// | BioMart | `ENSG…\|ENST…\|LCT`, in any order | id, and the symbol if only one field can be it |
/// | Ensembl | `ENST… cdna gene:ENSG… gene_symbol:LCT` | id, symbol |
/// | NCBI Datasets | `NM_… LCT [organism=…] [GeneID=3938]` | symbol, entrez |
/// | NCBI CDS | `lcl\|… [gene=LCT] [db_xref=GeneID:3938]` | symbol, entrez |
/// | RefSeq | `NM_… Homo sapiens lactase (LCT), mRNA` | symbol |
/// | gffread | `… gene=LCT`, `… gene=gene-LCT` | an Ensembl gene id as id, anything else as symbol |
/// | Tagged | `ENSG… symbol=LCT`, `… gene_id=… gene_name=…` | id, symbol |
/// | Two ids | `ENST… ENSG…` | id |
/// | bedtools | `ENSG…::chr1:1-500(+)` | the name before the position as id |
/// | Any other | | the record's id as id |
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Gene {
    /// The gene's id, usually Ensembl's.
    pub id: Option<String>,
    /// Its symbol, such as `LCT`.
    pub symbol: Option<String>,
    /// Its number in NCBI Gene.
    pub entrez: Option<String>,
}

impl Gene {
    pub(crate) fn of(record: &Record) -> Self {
        let dialects = [pipes::gene, tags::gene, refseq::gene];
        let named = dialects.iter().map(|read| read(record)).find(|gene| *gene != Self::default());
        named.unwrap_or_else(|| Self {
            id: Some(without_position(&record.id).into()),
            ..Self::default()
        })
    }

    fn from_fields(id: Option<&str>, symbol: Option<&str>, entrez: Option<&str>) -> Self {
        let filled = |field: Option<&str>| field.filter(|text| !is_blank(text)).map(str::to_owned);
        Self {
            id: filled(id.map(without_position)),
            symbol: filled(symbol),
            entrez: filled(entrez),
        }
    }
}

/// `name` without what bedtools appends to it.
fn without_position(name: &str) -> &str {
    let name = name.split_once("::").map_or(name, |(name, _)| name);
    ["(+)", "(-)", "(.)"].iter().find_map(|strand| name.strip_suffix(strand)).unwrap_or(name)
}

/// Whether a field only holds the place of a missing value.
fn is_blank(field: &str) -> bool {
    matches!(field, "" | "-" | "." | "NA")
}
