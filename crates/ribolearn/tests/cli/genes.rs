use serde_json::{Value, json};

use crate::{Sandbox, column, fixture};

const EVALUATE: [&str; 6] = ["genes", "evaluate", "--labels", "labels.csv", "--table", "table.tsv"];

fn text(name: &str) -> String {
    std::fs::read_to_string(fixture(&format!("genes/{name}"))).expect("the fixture exists")
}

fn sandbox() -> Sandbox {
    Sandbox::new()
        .with("labels.csv", text("labels.csv"))
        .with("table.tsv", text("expression.tsv"))
        .with("transcripts.fa", text("transcripts.fa"))
}

fn evaluate<'a>(args: &[&'a str]) -> Vec<&'a str> {
    [&EVALUATE, args].concat()
}

fn report(sandbox: &Sandbox, args: &[&str]) -> Value {
    let printed = sandbox.run(&[&evaluate(args)[..], &["--json"]].concat());
    serde_json::from_str(&printed).expect("the output is JSON")
}

fn roc_auc(report: &Value) -> f64 {
    report["metrics"]["roc_auc"].as_f64().expect("a number")
}

#[test]
fn by_default_the_protocol_is_nested_and_a_signal_is_found() {
    let found = report(&sandbox(), &[]);
    assert_eq!(found["protocol"]["kind"], "nested");
    assert_eq!((&found["genes"], &found["positives"]), (&json!(117), &json!(39)));
    assert!(roc_auc(&found) > 0.8, "{found}");
    assert!(found["intervals"]["roc_auc"][0].as_f64() < Some(roc_auc(&found)));
    assert_eq!(found["metrics"].as_object().map(|metrics| metrics.len()), Some(9));
    assert!(roc_auc(&report(&sandbox(), &["--shuffle-labels"])) < 0.7);
    let control = &report(&sandbox(), &["--permutations", "499"])["shuffled_roc_auc"];
    assert!(control["mean"].as_f64().is_some_and(|mean| (mean - 0.5).abs() < 0.015), "{control}");
    assert_eq!(control["p_value"], 0.002);
}

#[test]
fn a_table_of_one_column_is_not_scaled_to_zeros() {
    let value =
        |number| format!("GENERATED{number},{}\n", number + 90 * u32::from(number % 3 == 0));
    let table = format!("symbol,length\n{}", String::from_iter((1..=120).map(value)));
    let args = ["--transcripts", "transcripts.fa", "--recipe", "recipe.toml"];
    let recipe = "row_scaling = 'min_max'\n[kmers]\nk = 1";
    let found = report(&sandbox().with("table.tsv", table).with("recipe.toml", recipe), &args);
    assert!(roc_auc(&found) > 0.9, "{found}");
}

#[test]
fn the_published_protocol_prints_its_shuffled_figure_even_when_quiet() {
    let recipe = ["--recipe", "deepasdpred-logistic", "--transcripts", "transcripts.fa"];
    let args = [&recipe[..], &["--protocol", "published", "--quiet"]].concat();
    let (printed, found) = (sandbox().run(&evaluate(&args)), report(&sandbox(), &args));
    let shuffled = found["shuffled_roc_auc"]["mean"].as_f64().expect("a number");
    assert!(shuffled > 0.9, "{found}");
    assert!(printed.contains(&format!("with shuffled labels: {shuffled:.4}")), "{printed}");
    assert_eq!(found["features"], 8 + 65_536);
}

#[test]
fn genes_left_out_are_counted_by_class_and_listed() {
    let short = text("transcripts.fa").replacen('\n', "\nAC\n>other\n", 1);
    let sandbox = sandbox().with("transcripts.fa", short);
    let printed = sandbox.run(&evaluate(&["--transcripts", "transcripts.fa", "--dropped", "out"]));
    assert!(printed.contains("1 positive and 2 negatives left out: not in table.tsv"), "{printed}");
    assert!(printed.contains("0 positives and 1 negative left out: no transcript"), "{printed}");
    let list = String::from_utf8(sandbox.read("out")).expect("text");
    let mut genes = column(&list, 0);
    genes.sort_unstable();
    assert_eq!(genes, [1, 118, 119, 120].map(|number| format!("ENSG9{number:010}")));
}

#[test]
fn the_result_depends_on_the_seed_and_not_on_threads_or_the_order_of_rows() {
    let args = ["--recipe", "deepasdpred", "--folds", "2", "--repeats", "2"];
    let with = |sandbox, more: [&str; 2]| report(&sandbox, &[&args[..], &more].concat());
    let table = text("expression.tsv");
    let mut lines = Vec::from_iter(table.lines());
    lines[1..].reverse();
    let first = with(sandbox(), ["--threads", "1"]);
    assert_eq!(first, with(sandbox().with("table.tsv", lines.join("\n")), ["--threads", "3"]));
    assert_ne!(first["metrics"], with(sandbox(), ["--seed", "2"])["metrics"]);
}

#[test]
fn a_list_of_symbols_is_set_against_all_other_genes() {
    let list = String::from_iter((1..=40).map(|third| format!("generated{}\n", 3 * third)));
    let found = report(&sandbox().with("labels.csv", list), &[]);
    assert_eq!(found["negatives_assumed"], true);
    assert_eq!(found["metrics"], report(&sandbox(), &[])["metrics"]);
}

#[test]
fn faults_are_named_and_nothing_is_overwritten() {
    let sandbox = sandbox();
    sandbox.fails(&EVALUATE[..4], 2, "--table");
    sandbox.fails(&evaluate(&["--recipe", "nrc"]), 2, "deepasdpred");
    sandbox.fails(&evaluate(&["--dropped", "labels.csv"]), 2, "overwrite an input");
    sandbox.fails(&evaluate(&["--dropped", "out", "-o", "./out"]), 2, "a file of its own");
    sandbox.fails(&evaluate(&["--dropped", "-"]), 2, "a file of its own");
    sandbox.fails(&evaluate(&[".", "-o", "transcripts.fa"]), 2, "overwrite an input");
    sandbox.fails(&evaluate(&["--folds", "40"]), 1, "`positive` has 39");
    let conflict = sandbox.with("labels.csv", text("labels.csv") + "ENSG90000000003.2,0\n");
    conflict.fails(&EVALUATE, 1, "ENSG90000000003");
}
