//! `card`, through the real binary.

#![allow(clippy::unwrap_used)]

#[path = "card/data.rs"]
mod data;

use std::{
    fs,
    path::Path,
    process::{Command, Output},
};

fn card(data: &Path, only: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command.args(["card", "--only", only, "--data"]).arg(data).output().unwrap()
}

fn tables(only: &str) -> String {
    let run = card(data::folder().path(), only);
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    String::from_utf8(run.stdout).unwrap().replace('\\', "")
}

/// The number that starts each cell after the cell `label`.
fn row(tables: &str, label: &str) -> Vec<f64> {
    let (_, rest) = tables.split_once(&format!("| {label} |")).expect(tables);
    let cells = rest.lines().next().unwrap().split('|');
    cells.filter_map(|cell| cell.split_whitespace().next()?.parse().ok()).collect()
}

#[test]
fn benchmarks_are_learnt_on_both_strands() {
    let text = tables("benchmarks");
    for test in ["nrc_test_2600", "nrc_test_distinct_2253, reversed", "ncypred_test"] {
        assert!(matches!(row(&text, test)[..], [13.0, 0.8..=1.0, ..]), "{text}");
    }
}

#[test]
fn the_class_of_one_family_is_left_out_of_the_folds() {
    for (only, recipes) in [("families", 1), ("clans", 2)] {
        let text = tables(only);
        let accuracy = row(&text, "Balanced accuracy");
        assert_eq!((accuracy[0], accuracy.len()), (48.0, 1 + recipes), "{text}");
        assert!(accuracy[1] > 0.8 && text.contains("miRNA") && !text.contains("IRES"), "{text}");
    }
}

#[test]
fn negatives_are_rejected_and_the_genomes_rnas_are_found_on_their_strands() {
    let text = tables("rejection");
    assert!(matches!(row(&text, "Genomic windows")[..], [(10.0..), _, ..0.5, ..0.1]), "{text}");
    assert!(matches!(row(&text, "Known families")[..], [_, ..0.5, 0.5..=1.0, ..]), "{text}");
    assert_eq!(row(&text, "New families, never rejecting")[1], 0.0);
    assert!(text.contains("| 2 | 2 | 2 |"), "{text}");
}

#[test]
fn a_draw_of_every_record_leaves_nothing_to_score() {
    let text = tables("small");
    assert!(matches!(row(&text, "20")[..], [0.7..=1.0, _, _, _]), "{text}");
    assert!(row(&text, "100").is_empty(), "{text}");
}

#[test]
fn missing_and_faulty_files_are_named() {
    let folder = data::folder();
    let fails = |part: &str| {
        let run = card(folder.path(), "rejection");
        let message = String::from_utf8(run.stderr).unwrap();
        assert!(run.status.code() == Some(1) && message.contains(part), "{message}");
    };
    fs::write(folder.path().join("mrum_truth.bed"), "chr\t9\t99999\ttRNA\t50\t+\ttRNA\n").unwrap();
    fails("mrum_truth.bed: line 1");
    fs::remove_file(folder.path().join("negatives_mrna.fa")).unwrap();
    fails("lacks negatives_mrna.fa.gz");
}
