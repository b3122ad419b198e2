use super::*;

const GENES: &str =
    "id,symbol,entrez,s1\nENSG01,CHD8,57680,1.5\nENSG02,ALB,213,2\nENSG03,PTEN,5728,3\n";

#[track_caller]
fn assert_reads(text: &str, has_negatives: bool) {
    let outcome = join(text, GENES).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    let found = (outcome.genes(), outcome.dropped(), !outcome.cohort.negatives_assumed);
    assert_eq!(found, ("ENSG01+ ENSG02- ENSG03+".into(), vec![], has_negatives), "{text:?}");
    assert_eq!(labels(text).map(|labels| labels.has_negatives()), Ok(has_negatives));
}

#[test]
fn labels_are_the_same_however_they_are_written() {
    for text in [
        "ENSG|Gene Type\r\nENSG01|1\r\nENSG02|0\r\nENSG03|1\r\n",
        "ENSG01|1.0\nENSG02|0E+00\nENSG03|1",
        "CHD8|yes\nALB|no\nPTEN|Yes\n",
        "TRUE|chd8\nFALSE|alb\nTRUE|pten\n",
        "57680|+1\n213|-1\n5728|+1\n",
        "My ASD genes\n\nclass|gene\nASD|CHD8\nnon-ASD|ALB\nASD|ENSG03.4\nASD|PTEN\n",
        "Date|2024\ngene|group\nCHD8|case\nALB|control\nPTEN|case\n",
        "gene|syndromic|label|score\nCHD8|0|positive|0.5\nALB|1|negative|2\nPTEN|0|positive|3\n",
        "\"gene\"|\"x\"\n\"1\"|\"CHD8\"|1\n\"2\"|\"ALB\"|0\n\"3\"|\"PTEN\"|1\n",
        "\"\"|\"x\"\n\"CHD8\"|1\n\"ALB\"|0\n\"PTEN\"|1\n",
        "gene|chr|asd|notes\nCHD8|1|1|new\nALB|1|0|old\nPTEN|1|1\n",
        "gene|asd|gene-score|syndromic\nCHD8|1|1|0\nALB|0|NA|1\nPTEN|1|2|0\n",
        "SCN2A|NA\nCHD8|1\nALB|0\nPTEN|1\n",
    ] {
        for separator in ["\t", ",", ";", " "] {
            assert_reads(&text.replace('|', separator), true);
        }
    }
}

#[test]
fn every_gene_of_a_list_or_a_sfari_export_is_positive() {
    for text in [
        "CHD8\nPTEN\n",
        "# mine\nMy autism genes\n\nGene\n\"chd8\",\n- PTEN  # known\n",
        "CHD8, PTEN",
        "Genes: chd8 pten\n",
        "Candidates, by hand\nENSG01;ENSG03\n",
        "CHD8,\nPTEN,\n",
        "ENSG01 ENSG03\nENSG01.2\n",
        "57680, 5728",
        "x\nCHD8\nPTEN\n",
        "\"x\"\n\"CHD8\"\n\"PTEN\"\n",
        "0\n57680\n5728\n",
        "Positives:\nCHD8\nPTEN\n",
        "genes from a case-control study\nCHD8\nPTEN\n",
        "# case-control genes\nCHD8\n# negative regulators of growth\nPTEN\n",
        "ENSG01|CHD8\nPTEN|5728\n",
        "gene-symbol,ensembl-id,syndromic\nCHD8,ENSG01,1\nPTEN,ENSG03,0\n",
        "gene,SFARI score,syndromic\nCHD8,1,1\nPTEN,2S,0\n",
        "gene-symbol,gene-score\nCHD8,1.0\nPTEN,3.0\n",
        "ENSG01\tCHD8\nENSG03\tPTEN\n",
        "1. CHD8\n2. PTEN\n3. PTEN\n",
        "symbol,description\nCHD8,a helicase\nPTEN,a phosphatase\n",
        "status,gene-symbol,gene-name,chromosome,gene-score,syndromic\n9,CHD8,\"a, b\",14,1,1\n9,PTEN,\"c d\",10,S,0\n",
        "status,gene-symbol,ensembl-id,gene-score,syndromic\n9,CHD8,,1,1\n9,PTEN,ENSG03,,0\n",
    ] {
        assert_reads(text, false);
    }
}

#[test]
fn a_gene_with_both_labels_is_named_with_both_lines() {
    let message = labels("gene,label\nENSG01,1\n\nensg01.2,0\n").unwrap_err();
    assert_eq!(
        message,
        "labels: line 4: `ENSG01` has both labels: it is negative here but not on line 2"
    );
    let message = join("ENSG01,0\nALB,0\nCHD8,1\n", GENES).unwrap_err();
    assert_holds(
        &message,
        "line 3: `CHD8`, which is `ENSG01`, has both labels: it is positive here but not on line 1",
    );
}

#[test]
fn a_first_row_that_is_taken_for_a_header_is_reported() {
    let outcome = join("CHD8,yse\nALB,no\nPTEN,yes\n", GENES).unwrap();
    assert_holds(&outcome.warnings, "line 1 is taken for a header: `CHD8`, `yse`");
}

#[test]
fn a_title_above_a_list_is_reported() {
    let outcome = join("ALB (not sure)\nCHD8\nPTEN\n", GENES).unwrap();
    assert_holds(&outcome.warnings, "taken for a title: `ALB (not sure)`");
}

#[test]
fn labels_that_would_be_a_guess_are_refused() {
    for (text, expected) in [
        ("gene,label\nA,1\nB,2\n", "line 3: `2` is not a label"),
        ("ENSG01,maybe\nENSG02,0\nENSG03,1\n", "line 1: `maybe` is not a label"),
        ("gene,label\nA,1\nB,0\nC,-1\n", "line 4: both 0 and -1"),
        ("gene,a,b\nA,1,0\nB,0,1\n", "several columns could hold the labels (`a`, `b`)"),
        ("CHD8,high\nALB,low\nPTEN,high\n", "no labels are in"),
        ("CHD8 high\nALB low\nPTEN high\n", "no labels are in"),
        ("gene-symbol,gene-score,syndromic\nA,2,1\nB,0,0\nC,3,0\n", "no labels are in"),
        (TABLE, "no labels are in `s1`, `s2`"),
        ("gene,label\nA,1\nB,0\nC", "line 4: expected 2 cells, found 1"),
        ("gene,label,note\nA,1,\"x\nB,0,y\n", "line 2: a quote is never closed"),
        ("1\n0\n1\n", "no column holds gene ids"),
        ("status,gene-symbol,gene-score,syndromic\n", "no row holds"),
        (">CHD8\nACGT\n", "FASTA"),
        ("", "no row holds"),
    ] {
        let message = labels(text).map(|labels| format!("{labels:?}")).expect_err(text);
        assert!(message.contains(expected), "{text:?}: {message}");
    }
}

#[test]
fn a_column_of_labels_under_an_unknown_heading_is_named() {
    let warnings = |header| join(&format!("{header}ENSG01,1\nENSG02,0\n"), GENES).unwrap().warnings;
    assert_holds(&warnings("gene,expressed\n"), "the labels are taken from `expressed`");
    for header in ["ENSG,Gene Type\n", "gene,label\n", ",x\n", ""] {
        assert_eq!(warnings(header), "", "{header}");
    }
}

#[test]
fn a_list_with_a_column_or_a_section_of_negatives_is_refused() {
    for (text, expected) in [
        ("ASD genes,Control genes\nCHD8,ALB\nPTEN,CFH\n", "line 1: `Control genes`"),
        ("Positives,Negatives\nCHD8,ALB\nPTEN,CFH\n", "line 1: `Negatives`"),
        ("non_ASD\tASD\nENSG02\tENSG01\nENSG04\tENSG03\n", "line 1: `non_ASD`"),
        ("ASD,Control\nCHD8,ALB\nPTEN,CFH\n", "line 1: `Control`"),
        ("# positives\nCHD8\n# negatives\nALB\n", "line 3: `# negatives`"),
        ("CHD8\nPTEN\n\n# Housekeeping controls (2)\nALB\n", "line 4: `# Housekeeping"),
        ("Positives: CHD8, PTEN\nNegatives: ALB, CFH\n", "line 2: `Negatives`"),
        ("ASD genes\nCHD8\nPTEN\nControl genes\nALB\n", "line 4: `Control genes`"),
        ("Controls\nALB\n", "line 1: `Controls`"),
    ] {
        let message = join(text, GENES).expect_err(text);
        assert_holds(&message, expected);
        assert_holds(&message, "write a gene and its label");
    }
}

#[test]
fn a_list_of_negatives_may_say_so_but_may_hold_no_positives() {
    let with = |negatives| assemble("CHD8", Some(negatives), &[table(GENES).unwrap()], None);
    for text in ["# negatives\nALB\n", "Controls\nALB\n", "Genes not linked to ASD\nALB\n"] {
        let outcome = with(text).unwrap();
        assert_eq!((outcome.genes(), outcome.dropped()), ("ENSG01+ ENSG02-".into(), vec![]));
    }
    assert_holds(&with("# negatives\nALB\n# positives\nPTEN\n").unwrap_err(), "line 3: `# pos");
}

#[test]
fn sections_of_a_list_that_may_differ_in_class_are_named() {
    let warnings = |text| join(text, GENES).unwrap().warnings;
    for (text, sections) in [
        ("# positives\nCHD8\n\n# housekeeping\nALB\n", "`# positives`, `# housekeeping`"),
        ("CHD8\n# from 2024\n# housekeeping\nALB\n", "`# housekeeping`"),
        ("Syndromic:\nCHD8\nHousekeeping:\nALB\n", "`Syndromic:`, `Housekeeping:`"),
        ("# ASD\nENSG01,CHD8\n# OTHERS\n# ---\nENSG02,ALB\n", "`# ASD`, `# OTHERS`"),
        ("[syndromic]\nCHD8\n[housekeeping]\nALB\n", "`[syndromic]`, `[housekeeping]`"),
    ] {
        assert_holds(&warnings(text), &format!("taken as one class: {sections}\n"));
    }
    for text in [
        "# mine\n# from 2024\nCHD8\nPTEN  # see: paper\n# the end\n",
        "# ASD genes\nCHD8\n# positives (new)\nPTEN\n",
        "CHD8\n#FOXP2\nPTEN\n",
    ] {
        assert!(!warnings(text).contains("sections"), "{text:?}");
    }
}
