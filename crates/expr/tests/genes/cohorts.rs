use ribolearn_expr::{NEGATIVE, POSITIVE};

use super::*;

fn tables<const N: usize>(texts: [&str; N]) -> [GeneTable; N] {
    texts.map(|text| table(text).expect("a valid table"))
}

fn transcripts<const N: usize>(names: [(&str, &str); N]) -> [GeneName; N] {
    names.map(|(id, symbol)| GeneName::new(Some(id), Some(symbol), None))
}

#[test]
fn the_order_of_rows_does_not_matter() {
    let outcome = join(
        "ENSG03,1\nENSG01,1\nENSG02,0\n",
        "gene,s1,s2\nENSG02,0,100\nENSG03,12.5,7\nENSG01,6.08,-3\n",
    );
    let outcome = outcome.unwrap();
    outcome.assert_is_clean_table("shuffled");
    assert_eq!(outcome.cohort.labels.classes()[..], [NEGATIVE, POSITIVE]);
}

#[test]
fn aliases_are_followed_through_all_the_sources() {
    let tables = tables([
        "id,entrez,x\nENSG01,11,1.5\nENSG02,22,2\nENSG03,33,3\n",
        "symbol,GeneID,y\nC,33,6\nB,22,5\nA,11,4.5\n",
    ]);
    let records = transcripts([
        ("NM_2", "b"),
        ("NM_1", "A"),
        ("ENSG01.3_PAR_Y", "A"),
        ("ENSG01.3", ""),
        ("NM_3", "C"),
    ]);
    let outcome = assemble("a 1\n22 0\nNM_3 0\n", None, &tables, Some(&records)).unwrap();
    assert_eq!(outcome.genes(), "ENSG01+ ENSG02- ENSG03-");
    assert_eq!(outcome.values(), [1.5, 2.0, 3.0, 4.5, 5.0, 6.0]);
    assert_eq!(outcome.cohort.transcripts, [vec![1, 3], vec![0], vec![4]]);
    assert_eq!(outcome.cohort.symbols, ["A", "B", "C"].map(|symbol| Some(symbol.into())));
}

#[test]
fn transcripts_are_enough_and_those_of_one_symbol_are_one_gene() {
    let records = transcripts([("NM_1", "A"), ("NM_2", "B"), ("NM_3", "A")]);
    let outcome = assemble("a 1\nB 0\nC 0\n", None, &[], Some(&records)).unwrap();
    assert_eq!(outcome.genes(), "A+ B-");
    assert_eq!(outcome.cohort.transcripts, [vec![0, 2], vec![1]]);
    assert_eq!(outcome.dropped(), ["C- no transcript in cds.fa"]);
    assert_holds(&assemble(LABELS, None, &[], None).unwrap_err(), "give a table or transcripts");
}

#[test]
fn genes_that_share_a_symbol_stay_apart() {
    for (a, b, c) in [("ENSG01", "ENSG02", "ENSG03"), ("g1", "g2", "g3"), ("11", "22", "33")] {
        let text = format!("id,symbol,x\n{a},SAME,1.5\n{b},SAME,2\n{c},OTHER,3\n");
        let outcome = join(&format!("gene,label\n{a},1\n{b},0\nsame,1\nother,0\n"), text).unwrap();
        assert_eq!(outcome.genes(), format!("{a}+ {b}- {c}-"));
        assert_eq!(outcome.dropped(), ["same+ the symbol names several genes"]);
    }
}

#[test]
fn a_renumbered_gene_is_matched_only_by_a_symbol_that_leaves_no_doubt() {
    let text = "id,symbol,x\nENSG01,MOVED,1.5\nENSG02,B,2\nENSG03,SWAPPED,3\nENSG04,D,4\n\
                ENSG05,TWICE,5\nENSG06,TWICE,6\nENSG07,MOUSE,7\nENSG08,BOTH,8\nENSG09,,9\n";
    let labels = "id,symbol,label\nENSG91,moved,1\nENSG02,B,0\nENSG04,SWAPPED,0\n\
                  ENSG95,TWICE,1\nENSMUSG07,Mouse,1\nENSG09,BOTH,0\n";
    let outcome = join(labels, text).unwrap();
    assert_eq!(outcome.genes(), "ENSG01+ ENSG02- ENSG09-");
    assert_eq!(outcome.values(), [1.5, 2.0, 9.0]);
    assert_eq!(
        outcome.dropped(),
        [
            "ENSG04- the id and the symbol name different genes",
            "ENSG95+ not in table",
            "ENSMUSG07+ not in table"
        ]
    );
    assert_holds(&outcome.warnings, "as their Ensembl ids differ: `MOVED`\n");
}

#[test]
fn repeated_symbols_and_dates_are_dropped_by_name() {
    let text = "symbol,x\nA,1.5\nB,2\nC,3\nD,3.5\nC,4\n1-Mar,5\n2-Sep,6\n1-Mar,7\n";
    let outcome = join("A 1\nB 0\nC 1\nD 0\n2-Sep 0\n", text).unwrap();
    assert_eq!(outcome.genes(), "A+ B- D-");
    assert_eq!(
        outcome.dropped(),
        [
            "2-Sep- a spreadsheet turned the symbol into a date",
            "C+ the name is repeated, and so ambiguous, in table"
        ]
    );
    assert_holds(&outcome.warnings, "repeated with other values are left out: `C`");
    assert_holds(&outcome.warnings, "into dates, which name no gene: `1-Mar`, `2-Sep`");
}

#[test]
fn a_gene_in_both_lists_stays_positive() {
    let outcome =
        assemble("ENSG01 ENSG03", Some("ENSG02\nENSG03.1\n"), &tables([TABLE]), None).unwrap();
    assert_eq!(outcome.genes(), "ENSG01+ ENSG02- ENSG03+");
    assert_eq!(outcome.dropped(), ["ENSG03- also listed as positive"]);
    assert!(!outcome.cohort.negatives_assumed);
}

#[test]
fn a_labelled_file_of_negatives_gives_only_its_negatives() {
    let with = |negatives| assemble("ENSG01", Some(negatives), &tables([TABLE]), None);
    assert_eq!(with(LABELS).unwrap().genes(), "ENSG01+ ENSG02-");
    assert_holds(&with("ENSG02,1\nENSG03,1\n").unwrap_err(), "no gene is labelled negative");
}

#[test]
fn no_gene_that_might_be_a_positive_is_assumed_negative() {
    let text = "id,symbol,x\nENSG01,A,1.5\nENSG02,B,2\nENSG03,TWICE,3\nENSG04,TWICE,4\nENSG05,MOVED,5\n\
                ENSG06,MARCHF1,6\nENSG07,,7\nENSG08,UNSURE,8\nENSG09,MOVED,9\n";
    let positives =
        "id,symbol,label\nENSG01,A,1\n,TWICE,1\nENSG99,MOVED,1\n,1-Mar,1\n,GONE,1\n,UNSURE,NA\n";
    let outcome = join(positives, text).unwrap();
    assert_eq!(outcome.genes(), "ENSG01+ ENSG02-");
    assert!(outcome.cohort.negatives_assumed);
    assert_eq!(
        outcome.dropped().iter().filter(|gene| gene.contains("- could be a positive")).count(),
        6
    );
    assert_holds(&outcome.warnings, "every other gene that all sources cover");
    assert_holds(&outcome.warnings, "other names: `1-Mar`, `ENSG99`, `GONE`, `TWICE`");
}

#[test]
fn feature_names_are_unique_across_tables() {
    let other = "gene,s1,x,x\nENSG01,1,2,3\nENSG02,4,5,6\nENSG03,7,8,9\n";
    let tables =
        [table(TABLE).unwrap(), opened("other", other.as_bytes(), GeneTable::open).unwrap()];
    let cohort = assemble(LABELS, None, &tables, None).unwrap().cohort;
    assert_eq!(cohort.tables[0].schema()[..], ["table:s1", "s2"]);
    assert_eq!(cohort.tables[1].schema()[..], ["other:s1", "x", "x (2)"]);
}

#[test]
fn a_column_that_equals_the_labels_is_refused_and_a_near_copy_is_reported() {
    let text = "gene,x,other\nENSG01,1.5,1\nENSG02,2,2\nENSG03,3,1\n";
    assert_holds(&join(LABELS, text).unwrap_err(), "table: the column `other` equals the labels");

    let rows = |flipped| {
        String::from_iter((0..40).map(|n| format!("g{n},{}\n", u8::from(n < 20 && n != flipped))))
    };
    let outcome = join(&rows(99), format!("gene,listed\n{}", rows(3))).unwrap();
    assert_holds(&outcome.warnings, "nearly equal the labels make any score meaningless: `listed`");
}

#[test]
fn an_empty_class_is_explained_with_an_id_from_each_side() {
    assert_eq!(
        join("CHD8 1\nALB 0\n", TABLE).unwrap_err(),
        "no labelled gene is left: 2 left out, such as `ALB`: not in table; table has ids such as `ENSG01`"
    );
    assert_holds(
        &join("ENSG01 1\nENSG09 0\n", TABLE).unwrap_err(),
        "no negative gene is left: 1 left out",
    );
    assert_holds(
        &join("ENSG01 0\nENSG02 0\n", TABLE).unwrap_err(),
        "no positive gene is left: labels names none",
    );
    let transposed = "sample,CHD8,ALB\ns1,1.5,2\ns2,3,4\n";
    assert_holds(
        &join("CHD8 1\nALB 0\n", transposed).unwrap_err(),
        "transposed: genes such as `CHD8`",
    );
}

#[test]
fn an_entry_with_one_genes_id_and_anothers_symbol_labels_neither() {
    for prefix in ["ENSG0", "g", "7"] {
        let text = "id,symbol,x\n@1,SOS1,1.5\n@2,SON,2\n@3,MLL,3\n@4,ALB,4\n".replace('@', prefix);
        let positives = "id,symbol\n@1,SON\n@3,KMT2A\n".replace('@', prefix);
        let outcome = join(&positives, &text).unwrap();
        assert_eq!(outcome.genes(), "@3+ @4-".replace('@', prefix));
        let dropped = [
            "@1- could be a positive that was not identified",
            "@1+ the id and the symbol name different genes",
            "@2- could be a positive that was not identified",
        ];
        let dropped = dropped.map(|line| line.replace('@', prefix));
        assert!(dropped.iter().all(|line| outcome.dropped().contains(line)), "{outcome:?}");

        let outcome = assemble(&positives, Some("SON"), &tables([&text]), None).unwrap();
        assert_eq!(outcome.genes(), "@2- @3+".replace('@', prefix));
    }
}

#[test]
fn an_entry_links_a_renamed_gene_to_a_source_that_has_only_its_new_symbol() {
    let tables =
        tables(["id,symbol,x\nENSG01,MLL,1.5\nENSG02,ALB,2\n", "symbol,y\nKMT2A,3.5\nALB,4\n"]);
    let outcome = assemble("id,symbol\nENSG01,KMT2A\n", None, &tables, None).unwrap();
    assert_eq!(outcome.genes(), "ENSG01+ ENSG02-");
}

#[test]
fn a_column_that_separates_the_classes_is_reported_unless_the_genes_are_few() {
    let warnings = |genes: i32| {
        let labels = String::from_iter((0..genes).map(|n| format!("g{n},{}\n", n % 2)));
        let row = |n| format!("g{n},{},{},{n}.5\n", n % 2 * (1 + n % 3), n % 2 * (n - 4));
        let rows = String::from_iter((0..genes).map(row));
        join(&labels, format!("gene,score,signed,other\n{rows}")).unwrap().warnings
    };
    assert!(warnings(30).ends_with("may be made from the labels: `score`, `signed`\n"));
    assert_eq!(warnings(8), "");
}

#[test]
fn a_cohort_and_a_census_made_together_are_those_made_apart_and_warn_once() {
    let tables =
        [table("gene,s1,gap,chr\nA1,1.5,NA,1\nB1,2,NA,1\nC1,NA,NA,2\nD1,4,NA,2\n").unwrap()];
    let labels = labels("A1\nC1\nUNKNOWN1\n").unwrap();
    let sources = Sources { labels: &labels, negatives: None, tables: &tables, transcripts: None };
    let (apart, together) = (Warnings::default(), Warnings::default());
    let (cohort, census) = Cohort::with_census(sources, &together).unwrap();
    let alone = Cohort::assemble(sources, &apart).unwrap();
    assert_eq!((cohort.genes, cohort.dropped), (alone.genes, alone.dropped));
    let alone = ribolearn_expr::Census::assemble(sources, &ribolearn_core::Silent).unwrap();
    assert_eq!((census.genes, census.assumable), (alone.genes, alone.assumable));

    let warnings = together.0.into_inner().unwrap();
    assert_eq!(warnings, apart.0.into_inner().unwrap());
    assert_eq!(["`gap`", "`chr`", "`UNKNOWN1`"].map(|part| warnings.matches(part).count()), [1; 3]);
}
