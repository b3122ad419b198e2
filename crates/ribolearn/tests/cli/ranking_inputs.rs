//! Awkward tables and lists, which must neither leak a label nor change a figure.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::{Sandbox, column};

const GENES: usize = 300;

fn id(gene: usize) -> String {
    format!("ENSG9{gene:010}")
}

/// A number from 0 to 1 that says nothing of the gene.
fn noise(gene: usize, column: usize) -> f64 {
    (((gene * 131 + column * 7_919) as f64).sin() * 43_758.545_3).rem_euclid(1.0)
}

fn lines(genes: impl Iterator<Item = usize>, line: impl Fn(usize) -> String) -> String {
    genes.map(|gene| line(gene) + "\n").collect()
}

fn table(header: &str, cells: impl Fn(usize) -> String) -> String {
    format!("gene,{header}\n{}", lines(0..GENES, |gene| format!("{},{}", id(gene), cells(gene))))
}

/// Every fifth gene is positive.
fn sandbox() -> Sandbox {
    Sandbox::new()
        .with("old.txt", lines((0..GENES).step_by(5), id))
        .with("plain.csv", table("a", |gene| noise(gene, 0).to_string()))
}

fn args(line: &str) -> Vec<&str> {
    ["genes"]
        .into_iter()
        .chain(line.split(' '))
        .chain(["--labels", "old.txt", "--folds", "3"])
        .collect()
}

fn figures<const N: usize>(sandbox: &Sandbox, line: &str, paths: [&str; N]) -> [f64; N] {
    let printed = sandbox.run(&args(&format!("evaluate --json {line}")));
    let found: Value = serde_json::from_str(&printed).expect("the output is JSON");
    paths.map(|path| found.pointer(path).and_then(Value::as_f64).expect(path))
}

fn warnings(sandbox: &Sandbox, line: &str) -> String {
    let run = sandbox.command(&args(line)).assert().success();
    String::from_utf8_lossy(&run.get_output().stderr).into_owned()
}

/// The symbols of the genes with this label.
fn labelled<'a>(ranked: &'a str, label: &str) -> BTreeSet<&'a str> {
    let rows = column(ranked, 2).into_iter().zip(column(ranked, 4));
    rows.filter(|row| row.1 == label).map(|row| row.0).collect()
}

#[test]
fn positives_outside_the_background_are_ranked_but_neither_train_nor_count() {
    let coding = lines(0..180, |gene| format!("{},{}", id(gene), noise(gene, 1)));
    let sandbox = sandbox().with("gnomad.csv", format!("gene,LOEUF\n{coding}"));
    let paths = ["/positives", "/negatives", "/dropped/0/positives"];
    let found = figures(&sandbox, "--table plain.csv gnomad.csv --incomplete", paths);
    assert_eq!(found, [36.0, 144.0, 24.0]);
    let gaps = |gene| if gene < 180 { noise(gene, 1).to_string() } else { "NA".into() };
    let sandbox = sandbox.with("gaps.csv", table("LOEUF", gaps));
    let rank = "rank --table plain.csv gaps.csv";
    assert!(warnings(&sandbox, rank).contains("24 positives and 0 negatives left out: not of"));
    let all = sandbox.run(&args(rank));
    assert_eq!(column(&all, 4).iter().filter(|label| **label == "positive").count(), 60);
    let without = sandbox.with("old.txt", lines((0..180).step_by(5), id)).run(&args(rank));
    assert_eq!([1, 3].map(|at| column(&all, at)), [1, 3].map(|at| column(&without, at)));
}

#[test]
fn gaps_in_other_columns_neither_hide_a_copy_of_the_labels_nor_feign_one() {
    let known = |gene: usize| u8::from(gene.is_multiple_of(5));
    let sparse = |gene| if gene < 3 { known(gene).to_string() } else { "NA".into() };
    let sandbox = sandbox()
        .with("empty.csv", table("known,empty", |gene| format!("{},NA", known(gene))))
        .with(
            "gappy.csv",
            table("known,b", |gene| {
                format!("{},{}", known(gene), if known(gene) == 1 { "NA" } else { "1" })
            }),
        )
        .with(
            "fair.csv",
            table("a,few,empty", |gene| format!("{},{},NA", noise(gene, 0), sparse(gene))),
        );
    sandbox.fails(&args("rank --table empty.csv"), 1, "`known`");
    sandbox.fails(&args("rank --table gappy.csv"), 1, "`known`");
    let said = warnings(&sandbox, "rank --table fair.csv");
    assert!(said.contains("are left out: `empty`") && !said.contains("separate"), "{said}");
}

#[test]
fn genes_that_either_list_may_mean_are_not_negatives() {
    let symbol = |gene| match gene {
        1 | 2 => "OLD".to_owned(),
        3 | 4 => "NEW".to_owned(),
        6 => "SEPT2".to_owned(),
        _ => format!("G{gene}"),
    };
    let sandbox = sandbox()
        .with("twins.csv", table("symbol,a", |gene| format!("{},{}", symbol(gene), noise(gene, 0))))
        .with("old.txt", lines((0..GENES).step_by(5), symbol) + "OLD\n2-Sep\n")
        .with("new.txt", "G7\nG8\nG9\nNEW\n");
    let paths = ["/genes", "/positives", "/training/negatives"];
    let found = figures(&sandbox, "--table twins.csv --later-labels new.txt", paths);
    assert_eq!(found, [235.0, 3.0, 237.0]);
    let ranked = sandbox.run(&args("rank --table twins.csv"));
    assert_eq!(labelled(&ranked, "ambiguous"), ["OLD", "SEPT2"].into());
    assert!(!labelled(&ranked, "unlabelled").contains("OLD"));
}

#[test]
fn compared_scores_keep_an_order_that_single_precision_would_lose() {
    let scores = table("plain,near,tiny,huge", |gene| {
        let score = noise(gene, 2) + f64::from(gene.is_multiple_of(5));
        let [near, tiny, huge] = [1.0 - 1e-8 / (1.0 + score), score * 1e-90, score * 1e90];
        if gene == 1 { "NA,NA,NA,NA".into() } else { format!("{score},{near},{tiny:e},{huge:e}") }
    });
    let paths = [0, 1, 2, 3].map(|at| format!("/comparisons/{at}/roc_auc"));
    let sandbox = sandbox().with("scores.csv", scores);
    let line = "--table plain.csv --compare scores.csv";
    assert_eq!(figures(&sandbox, line, paths.each_ref().map(String::as_str)), [1.0; 4]);
}

#[test]
fn a_merged_table_ranks_like_its_parts() {
    let tissues = |gene| {
        Vec::from_iter((1..9).map(|at| (9.0 * noise(gene, 0) + noise(gene, at)).to_string()))
            .join(",")
    };
    let measures = |gene| format!("{},{}", noise(gene, 9), noise(gene, 10));
    let (left, right) = ("a,b,c,d,e,f,g,h", "LOEUF,length");
    let sandbox =
        sandbox().with("t.csv", table(left, tissues)).with("u.csv", table(right, measures));
    let apart = sandbox.run(&args("rank --table t.csv u.csv"));
    let both = table(&format!("{left},{right}"), |gene| tissues(gene) + "," + &measures(gene));
    let merged = sandbox.with("t.csv", both).run(&args("rank --table t.csv"));
    assert!(merged.contains("pattern in t") && merged.contains("constraint"));
    assert_eq!([1, 3, 11].map(|at| column(&merged, at)), [1, 3, 11].map(|at| column(&apart, at)));
}

#[test]
fn gnomad_4_ranks_like_its_main_transcripts_under_the_headings_of_gnomad_2() {
    let values = |gene| format!("{},{},{}", noise(gene, 1), noise(gene, 2), noise(gene, 3));
    let rows = lines(0..GENES, |gene| {
        let (id, entrez, main, other) = (id(gene), 7 * gene + 1, values(gene), values(gene + 1));
        let is_mane = !gene.is_multiple_of(4);
        [
            format!("G{gene},{entrez},NM_{gene}.1,true,true,{other}"),
            format!("G{gene},{entrez},NM_{gene}.2,false,false,{main}"),
            format!("G{gene},{id},ENST1{gene},{is_mane},false,{other}"),
            format!("G{gene},{id},ENST2{gene},{},{is_mane},{main}", !is_mane),
        ]
        .join("\n")
    });
    let header = "gene,gene_id,transcript,canonical,mane_select,lof.oe_ci.upper,mis.oe,mis.z_score";
    let old = table("symbol,oe_lof_upper,oe_mis,mis_z", |gene| format!("G{gene},{}", values(gene)));
    let [new, old] = [format!("{header}\n{rows}"), old]
        .map(|text| sandbox().with("gnomad.csv", text).run(&args("rank --table gnomad.csv")));
    assert!(new.contains("length"));
    assert_eq!(new, old);
}

#[test]
fn a_labelled_gene_is_shown_by_its_symbol_in_the_labels_which_moves_no_score() {
    let named = |stem| table("symbol,b", |gene| format!("{stem}{gene},{}", noise(gene, 1)));
    let sandbox = sandbox().with("then.csv", named("MLL")).with("now.csv", named("KMT"));
    let rank = args("rank --table then.csv now.csv");
    let by_id = sandbox.run(&rank);
    assert!(labelled(&by_id, "positive").contains("MLL5"));
    let list = lines((0..GENES).step_by(5), |gene| format!("kmt{gene}"));
    let by_symbol = sandbox.with("old.txt", list).run(&rank);
    assert!(labelled(&by_symbol, "positive").iter().all(|symbol| symbol.starts_with("KMT")));
    assert_eq!([1, 3].map(|at| column(&by_symbol, at)), [1, 3].map(|at| column(&by_id, at)));
}
