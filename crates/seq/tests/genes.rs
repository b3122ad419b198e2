//! The gene in each dialect of header.

use ribolearn_seq::{Input, Reader};

/// Each line is a header, ` => `, and its gene's id, symbol and Entrez id, with `_` for none.
fn assert_genes(cases: &str) {
    for case in cases.lines() {
        let (header, expected) = case.trim().split_once(" => ").expect("a case");
        let file = std::io::Cursor::new(format!(">{header}\nACGU\n"));
        let mut reader = Reader::new(Input::new("case", file).expect("text")).expect("FASTA");
        let gene = reader.next().expect("one record").expect("a valid record").gene();
        let found = [gene.id, gene.symbol, gene.entrez].map(|field| field.unwrap_or("_".into()));
        assert_eq!(found.join(" "), expected, "{header}");
    }
}

#[test]
fn gencode_keeps_versions_and_reads_a_dash_as_empty() {
    assert_genes(
        "ENST00000000001.2|ENSG00000000002.3|OTTHUMG00000000004.1|-|AB1-201|AB1|90|CDS:1-90| => ENSG00000000002.3 AB1 _
        ENST00000000001.2_PAR_Y|ENSG00000000002.3_PAR_Y|-|-|Y_RNA.1-201|Y_RNA|90| => ENSG00000000002.3_PAR_Y Y_RNA _
        ENSTR0000000001.2|ENSGR0000000002.3|-|-|AB1-001|AB1|90| lncRNA => ENSGR0000000002.3 AB1 _
        ENSMUST00000000001|ENSMUSG00000000002|-|-|-|-|90| => ENSMUSG00000000002 _ _",
    );
}

#[test]
fn biomart_fields_come_in_any_order() {
    assert_genes(
        "ENSG00000000002|ENSG00000000002.3|ENST00000000001|AB1 => ENSG00000000002 AB1 _
        ENSAP1|ENST00000000001|ENSG00000000002 => ENSG00000000002 ENSAP1 _
        ENST00000000001|ENSG00000000002|X|-1|10;90|AB1-201|protein_coding|AB1-AS1 => ENSG00000000002 AB1-AS1 _
        some protein 1 [Source:HGNC Symbol;Acc:HGNC:1]|lncRNA|AB1|ENSG00000000002|AB1 => ENSG00000000002 AB1 _
        ENST00000000001||AB1 => _ AB1 _",
    );
}

#[test]
fn biomart_fields_that_could_be_several_things_are_not_guessed() {
    assert_genes("ENSG00000000002|AB1|Q00001|1234 => ENSG00000000002 _ _");
}

#[test]
fn ensembl_tags_are_not_read_from_the_description() {
    assert_genes(
        "ENST00000000001.2 cdna gene:ENSG00000000002.3 gene_biotype:lncRNA gene_symbol:AB1 description:a b => ENSG00000000002.3 AB1 _
        FBtr01 cdna gene:FBgn02 gene_biotype:ncRNA description:like gene_symbol:AB1 => FBgn02 _ _",
    );
}

#[test]
fn ncbi_brackets_give_the_symbol_and_the_entrez_id() {
    assert_genes(
        "NM_01.2 AB1 [organism=Homo sapiens] [GeneID=34] [transcript=X1] => _ AB1 34
        NM_01.2 [organism=Homo sapiens] [GeneID=34] => _ _ 34
        lcl|NC_01.2_cds_NP_03.1_1 [gene=AB1] [db_xref=CCDS:CCDS5.1,GeneID:34] [protein=a (b)] => _ AB1 34
        lcl|NM_01.2_cds_NP_03.1_1 [gene=AB1] [location=1..90] => _ AB1 _",
    );
}

#[test]
fn the_refseq_symbol_is_in_the_parentheses_that_end_the_name() {
    assert_genes(
        "gi|5|ref|NM_01.2| Homo sapiens inhibitor, clade B (egg), member 1 (AB1), transcript variant 1, mRNA => _ AB1 _
        XR_01.2 PREDICTED: Homo sapiens uncharacterized LOC12 (LOC12), transcript variant X2, ncRNA => _ LOC12 _
        NR_01.2 Homo sapiens AB1 antisense RNA (AB1-AS1), long non-coding RNA => _ AB1-AS1 _
        NM_01.2 Homo sapiens carrier (AB1), mRNA; nuclear gene for mitochondrial product => _ AB1 _
        NM_01.2 Homo sapiens carrier (AB1), nuclear gene encoding mitochondrial protein, mRNA. => _ AB1 _
        NM_01.2 Drosophila melanogaster lethal (2) ab (l(2)ab), transcript variant A, mRNA => _ l(2)ab _
        NM_01.2 Homo sapiens inhibitor, clade B (egg), member 1, mRNA => NM_01.2 _ _",
    );
}

#[test]
fn tags_with_an_equals_sign_give_an_id_or_a_symbol() {
    assert_genes(
        "ENST00000000001.2 gene=AB1 CDS=1-90 => _ AB1 _
        ENST00000000001.2 gene=ENSG00000000002.3 => ENSG00000000002.3 _ _
        t1 gene_id=g1;gene_name=AB1 => g1 AB1 _
        ENSG00000000002 symbol=AB1 source=a => ENSG00000000002 AB1 _
        ENSG00000000002 symbol=NA source=a => ENSG00000000002 _ _",
    );
}

#[test]
fn any_other_header_gives_its_id() {
    assert_genes(
        "AB1 => AB1 _ _
        URS01_9606 Homo sapiens some RNA (human) => URS01_9606 _ _
        a|b|é [ ( gene= => a|b|é _ _",
    );
}

#[test]
fn a_gene_is_found_beside_a_transcript_a_position_or_a_feature_type() {
    assert_genes(
        "ENST00000000001.2 ENSG00000000002.3 => ENSG00000000002.3 _ _
        t1 similar to ENSG00000000002 => t1 _ _
        ENSG00000000002::chr1:1-500(+) => ENSG00000000002 _ _
        AB1::chr1:1-500 => AB1 _ _
        AB1(-) => AB1 _ _
        enst00000000001 ensg00000000002 => ensg00000000002 _ _
        rna-NM_01.2 gene=gene-AB1 => _ AB1 _
        transcript:ENST00000000001 gene=gene:ENSG00000000002 => ENSG00000000002 _ _",
    );
}
