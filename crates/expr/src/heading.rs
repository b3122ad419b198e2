//! What the name of a column says about its content.

use crate::cell::folded;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Heading {
    /// No name, or the one that R or pandas makes up for row names.
    Blank,
    /// Any id of a gene.
    Gene,
    Symbol,
    /// A symbol in some files and a description in others.
    Name,
    Entrez,
    /// Row numbers, other ids, positions and notes.
    Annotation,
    Label,
    Other,
}

impl Heading {
    pub(crate) fn of(cell: &str) -> Self {
        let word = folded(cell);
        let last_word = cell.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        match word.as_str() {
            "" | "indexlevel0" | "rownames" | "rowname" => Self::Blank,
            _ if cell.starts_with("Unnamed: ") || cell.starts_with("...") => Self::Blank,
            "gene" | "genes" | "geneid" | "geneids" | "id" | "ids" | "idref" | "ensg"
            | "ensgid" | "genestableid" | "feature" | "featureid" | "targetid" | "identifier" => {
                Self::Gene
            }
            _ if word.starts_with("ensembl") => Self::Gene,
            "symbols" | "genesymbols" | "externalgenename" | "geneshortname" => Self::Symbol,
            _ if word.ends_with("symbol") => Self::Symbol,
            "name" | "names" | "genename" | "genenames" => Self::Name,
            "ncbi" | "ncbiid" | "ncbigene" | "ncbigeneid" => Self::Entrez,
            _ if word.contains("entrez") => Self::Entrez,
            "chr" | "chrom" | "seqname" | "seqnames" | "strand" | "biotype" | "genebiotype"
            | "note" | "notes" | "comment" | "comments" | "source" | "reference" => {
                Self::Annotation
            }
            _ if word.starts_with("chromosome") || word.ends_with("description") => {
                Self::Annotation
            }
            "row" | "rownum" | "rownumber" | "rowid" | "index" | "idx" | "level0" | "no" | "nr"
            | "num" | "number" | "start" | "end" | "position" | "startposition" | "endposition"
            | "genestartbp" | "geneendbp" | "hgnc" | "hgncid" | "omim" | "mim" | "pmid" => {
                Self::Annotation
            }
            _ if last_word.eq_ignore_ascii_case("id") => Self::Annotation,
            "label" | "labels" | "class" => Self::Label,
            _ => Self::Other,
        }
    }

    /// Whether R or pandas made this name up for a column of data that had none.
    pub(crate) fn is_made_up(cell: &str) -> bool {
        matches!(cell, "" | "x" | "0" | "V1" | "V2" | "value")
    }

    /// Whether only a header would hold this cell.
    pub(crate) fn marks_header(cell: &str) -> bool {
        matches!(
            Self::of(cell),
            Self::Gene | Self::Symbol | Self::Name | Self::Entrez | Self::Label
        )
    }
}
