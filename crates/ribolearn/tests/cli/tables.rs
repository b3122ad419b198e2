use std::fs;

use rand::RngExt;
use ribolearn::core::seeded;
use serde_json::Value;

use crate::{Sandbox, assert_same_calls, column, fixture};

/// Rows of an id, a large measure of nothing, a small one that gives the class, and the class.
fn rows(seed: u64) -> Vec<[String; 4]> {
    let mut rng = seeded(seed);
    let row = |at: usize| {
        let noise = format!("{:.1}", rng.random_range(-9e3..9e3));
        let signal = (at % 2) as f64 / 100.0 + rng.random_range(0.0..0.002);
        let noise = if at % 7 == 3 { "NA".into() } else { noise };
        [format!("{at:03}"), noise, format!("{signal:.5}"), (at % 2).to_string()]
    };
    (0..60).map(row).collect()
}

fn table(seed: u64, columns: &[usize]) -> String {
    let header = ["id", "noise", "signal", "class"].map(String::from);
    let line = |row: [String; 4]| Vec::from_iter(columns.iter().map(|&at| &*row[at])).join(",");
    [header].into_iter().chain(rows(seed)).map(|row| line(row) + "\n").collect()
}

fn trained() -> Sandbox {
    let sandbox = Sandbox::new().with("train.csv", table(1, &[0, 1, 2, 3]));
    sandbox.run(&["train", "train.csv", "-o", "m"]);
    sandbox
}

fn evaluate(sandbox: &Sandbox, args: &[&str]) -> Value {
    serde_json::from_str(&sandbox.run(&[&["evaluate", "--json"], args].concat())).expect("JSON")
}

#[test]
fn columns_are_matched_by_name_and_ids_stay_text() {
    let sandbox = trained();
    let classify = |columns| sandbox.pipe(&["classify", "--model", "m"], &table(2, columns));
    let calls = classify(&[0, 1, 2]);
    assert_eq!(column(&calls, 0), Vec::from_iter((0..60).map(|at| format!("{at:03}"))));
    assert_eq!(column(&calls, 1), ["0", "1"].repeat(30));
    assert_eq!(column(&calls, 3), ["NA"; 60]);
    assert_eq!(classify(&[3, 2, 0, 1]), calls);
    let from_a_spreadsheet = table(2, &[0, 1, 2]).to_uppercase() + "Total,1.0,0.3\n";
    assert_eq!(sandbox.pipe(&["classify", "--model", "m"], &from_a_spreadsheet), calls);
}

#[test]
fn the_way_a_table_is_saved_does_not_change_its_model() {
    let (sandbox, clean) = (trained(), table(1, &[0, 1, 2, 3]));
    let sandbox = sandbox.with("labels", table(1, &[0, 3]));
    let from_a_spreadsheet = clean.replace(',', ";").replace('.', ",").replace('\n', "\r\n");
    for (text, labels) in [
        (format!("\u{feff}My RNAs;;;\r\n\r\n{from_a_spreadsheet}"), &[][..]),
        (clean.replacen("id,", "", 1).replace(',', "\t"), &[]),
        (clean.replacen("id", "rna", 1).replace("class", "Label").replace("NA", ""), &[]),
        (table(1, &[0, 1, 2]), &["--labels", "labels"]),
        (clean.clone(), &["--labels", "labels"]),
        (clean.replace("\n0", "\n>0"), &["--labels", "labels"]),
        (clean.replace(",0\n", ",0.0\n").replace(",1\n", ",1.0\n"), &[]),
    ] {
        sandbox.pipe(&[&["train", "-o", "other"], labels].concat(), &text);
        assert_eq!(sandbox.read("other"), sandbox.read("m"), "{text}");
    }
}

#[test]
fn scaling_lets_a_small_measure_count_and_the_labels_are_no_feature() {
    let sandbox =
        trained().with("knn.toml", "classifier = 'knn'").with("noise.csv", table(1, &[0, 1, 3]));
    let sandbox = sandbox.with("raw.toml", "classifier = 'knn'\ntable.scale = false");
    let accuracy =
        |args: &[&str]| evaluate(&sandbox, args)["metrics"]["accuracy"].as_f64().unwrap();
    assert_eq!(accuracy(&["train.csv", "--recipe", "knn.toml"]), 1.0);
    assert!(accuracy(&["train.csv", "--recipe", "raw.toml"]) < 0.7);
    assert!(accuracy(&["noise.csv"]) < 0.7);
}

#[test]
fn a_table_is_evaluated_in_every_way() {
    let groups = String::from_iter((0..60).map(|at| format!("{at:03} g{}\n", at / 10)));
    let sandbox = trained().with("groups", groups).with("test.csv", table(1, &[2, 3, 1, 0]));
    let grouped = evaluate(&sandbox, &["train.csv", "--groups", "groups", "--report", "page"]);
    assert_eq!(grouped["protocol"]["groups"], 6);
    assert!(grouped["provenance"]["recipe"]["classifier"]["forest"].is_object());
    assert_eq!(evaluate(&sandbox, &["train.csv"])["protocol"]["grouping"], "none");
    let held_out = evaluate(&sandbox, &["train.csv", "--test", "test.csv"]);
    assert_eq!(held_out["protocol"]["copies_of_training"], 60);
    assert_eq!(evaluate(&sandbox, &["test.csv", "--model", "m"])["metrics"], held_out["metrics"]);
}

#[test]
fn labels_under_another_heading_get_a_warning() {
    let sandbox = Sandbox::new().with("labels", table(1, &[0, 3]));
    let mut train = sandbox.command(&["train", "--labels", "labels", "-o", "m"]);
    let run = train.write_stdin(table(1, &[0, 1, 2, 3]).replace("class", "y")).assert().success();
    let warning = String::from_utf8_lossy(&run.get_output().stderr);
    assert!(warning.contains("`y` has one value for each class"), "{warning}");
}

/// pandas counts from 0, so rows that were numbered from 1 each got the class of the next.
#[test]
fn rows_without_ids_match_no_label_table() {
    let sandbox = Sandbox::new().with("a.csv", table(1, &[1, 2]));
    let labels = String::from_iter((0..60).map(|at| format!("{at},{}\n", at % 2)));
    let args = ["train", "a.csv", "--labels", "labels", "-o", "m"];
    sandbox.with("labels", labels).fails(&args, 1, "has none of these records' ids");
}

#[test]
fn plain_libsvm_may_omit_any_column() {
    let line = |at: usize| ["+1 0:1 7:2\n", "-1 3:1.5 4000000000:1 # a note\n"][at % 2];
    let sandbox = Sandbox::new().with("train", String::from_iter((0..20).map(line)));
    sandbox.run(&["train", "train", "-o", "m"]);
    let classify = |rows| sandbox.pipe(&["classify", "--model", "m"], rows);
    let calls = classify("0\n0 0:1 7:2 9:5");
    assert_eq!((column(&calls, 0), column(&calls, 1)[1]), (vec!["row_1", "row_2"], "1"));
    assert_eq!(calls, classify("0 3:0 4000000000:0\n0 0:1 7:2\n"));
    sandbox.with("a.csv", table(1, &[0, 1])).fails(
        &["classify", "--model", "m", "a.csv"],
        1,
        "lacks 4",
    );
}

#[test]
fn what_does_not_fit_is_named() {
    let (labelled, clean) = (fixture("labelled.fa"), table(1, &[0, 1, 2, 3]));
    let sandbox = trained().with("short.csv", table(1, &[0, 1])).with("table.toml", "[table]");
    sandbox.fails(&["classify", "--model", "m", "short.csv"], 1, "the first `signal`");
    sandbox.fails(&["classify", "--model", "m", &labelled], 1, "takes a table");
    sandbox.fails(&["explain", "--model", "m", &labelled, "-o", "page"], 1, "takes a table");
    sandbox.fails(&["evaluate", &labelled, "--recipe", "table.toml"], 1, "takes a table");
    sandbox.fails(&["classify", "train.csv"], 1, "this is a table of features");
    sandbox.fails(&["evaluate", "short.csv"], 1, "short.csv: no row has a class");
    sandbox.fails(&["features", "train.csv", "-o", "a.npz"], 1, "not from a table");
    sandbox.fails(&["features", &labelled, "-o", "a.csv"], 2, ".parquet, .npz or .svm");
    for (text, message) in [
        (clean.replacen("NA", "high", 1), "bad: line 5: `high` in column `noise`"),
        (clean.replace("noise", "signal"), "two columns are named `signal`"),
        (clean.replace("id,noise,signal,class\n", ""), "needs a header"),
        ("1 1:0.5 3:2\n0 2:1 2:3\n".into(), "bad: line 2: expected a class's number and ascending"),
        ("3 a\n1 G 0 2 3 1\n2 A 1 3 0 2\n3 C 2 0 1 3\n".into(), "this is a CT file"),
        ("# ribolearn_features 2\n".into(), "upgrade ribolearn"),
    ] {
        Sandbox::new().with("bad", text).fails(&["evaluate", "bad"], 1, message);
    }
}

#[test]
fn a_model_of_our_features_calls_as_the_recipe_does() {
    let (labelled, others) = (fixture("labelled.fa"), fixture("format-3.fa"));
    let sandbox = Sandbox::new().with("r", "subgraphs.max_size = 4\nclassifier = 'naive_bayes'");
    sandbox.run(&["train", &labelled, "--recipe", "r", "-o", "direct"]);
    let direct = sandbox.run(&["classify", &others, "--model", "direct", "--no-reject"]);
    let scored = direct.lines().filter(|row| row.starts_with("id\t") || row.contains("\tok\t"));
    let direct = Vec::from_iter(scored).join("\n");
    for kind in ["parquet", "npz", "svm"] {
        let [train, again, test] = ["train", "again", "test"].map(|name| format!("{name}.{kind}"));
        sandbox.run(&["features", &labelled, "--recipe", "r", "-o", &train]);
        sandbox.run(&["features", &labelled, "--model", "direct", "-o", &again, "--threads", "1"]);
        assert_eq!(sandbox.read(&train), sandbox.read(&again));
        sandbox.run(&["features", &others, "--model", "direct", "-o", &test]);
        sandbox.run(&["train", &train, "--recipe", "r", "-o", "m"]);
        let calls = sandbox.run(&["classify", &test, "--model", "m"]);
        assert_eq!(column(&calls, 0), column(&direct, 0));
        assert_same_calls(&calls, &direct);
    }
}

/// The model, the three feature files and the calls are never regenerated.
#[test]
fn a_format_4_model_gives_the_calls_that_it_always_gave_on_each_kind_of_feature_file() {
    let then = fs::read_to_string(fixture("format-4.tsv")).unwrap();
    for kind in ["parquet", "npz", "svm"] {
        let (model, file) = (fixture("format-4.model"), fixture(&format!("format-4.{kind}")));
        let now = Sandbox::new().run(&["classify", "--model", &model, &file]);
        assert_eq!(column(&now, 0), column(&then, 0));
        assert_same_calls(&now, &then);
        let report = evaluate(&Sandbox::new(), &["--model", &model, &file]);
        assert_eq!(report["confusion"]["classes"][3], "twin_stems");
    }
}
