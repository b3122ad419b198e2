use std::fs;

use serde_json::Value;

use crate::{Sandbox, column, fixture};

const PLAIN_FOLDS: [&str; 7] =
    ["all.fa", "--recipe", "quick.toml", "--folds", "3", "--groups", "none"];

/// The fixture's records as id, class and sequence.
pub fn records() -> Vec<[String; 3]> {
    let text = fs::read_to_string(fixture("labelled.fa")).expect("the fixture exists");
    let words =
        Vec::from_iter(text.split_whitespace().map(|word| word.trim_start_matches('>').to_owned()));
    words.as_chunks().0.to_vec()
}

pub fn fasta(records: &[[String; 3]]) -> String {
    records.iter().map(|[id, class, sequence]| format!(">{id} {class}\n{sequence}\n")).collect()
}

/// Two thirds of the fixture to train on, the rest to test on, and a recipe that is quick.
fn sandbox() -> Sandbox {
    let records = records();
    let (train, test) = records.split_at(records.len() * 2 / 3);
    Sandbox::new()
        .with("train.fa", fasta(train))
        .with("test.fa", fasta(test))
        .with("quick.toml", fs::read(fixture("quick.toml")).expect("the fixture exists"))
}

pub fn evaluate(sandbox: &Sandbox, args: &[&str]) -> Value {
    serde_json::from_str(&sandbox.run(&[&["evaluate", "--json"], args].concat())).expect("JSON")
}

pub fn accuracy(report: &Value) -> f64 {
    report["metrics"]["accuracy"].as_f64().expect("a number")
}

#[test]
fn a_saved_model_scores_what_the_held_out_evaluation_reports() {
    let sandbox = sandbox();
    sandbox.run(&["train", "train.fa", "--recipe", "quick.toml", "-o", "m"]);
    let held_out = evaluate(&sandbox, &["train.fa", "--recipe", "quick.toml", "--test", "test.fa"]);
    assert!(accuracy(&held_out) > 0.8, "{held_out}");
    assert_eq!(held_out["protocol"]["copies_of_training"], 0);
    assert_eq!(
        evaluate(&sandbox, &["test.fa", "--model", "m"])["confusion"],
        held_out["confusion"]
    );

    let table = sandbox.run(&["classify", "--model", "m", "test.fa"]);
    let truth = &records()[80..];
    let right =
        column(&table, 1).into_iter().zip(truth).filter(|(called, [_, class, _])| called == class);
    assert_eq!(right.count() as f64 / 40.0, accuracy(&held_out));

    let info: Value =
        serde_json::from_str(&sandbox.run(&["model", "info", "m", "--json"])).unwrap();
    assert_eq!(
        (&info["recipe"]["name"], &info["training"]["records"]["hairpin"]),
        (&"quick".into(), &20.into())
    );
}

#[test]
fn a_model_depends_on_the_seed_but_not_on_the_threads_or_on_where_labels_are_written() {
    let train = &records()[..80];
    let sandbox = sandbox()
        .with(
            "bare.fa",
            String::from_iter(train.iter().map(|[id, _, sequence]| format!(">{id}\n{sequence}\n"))),
        )
        .with(
            "labels.csv",
            String::from_iter(train.iter().rev().map(|[id, class, _]| format!("{id};{class}\r\n"))),
        );
    let model = |args: &[&str]| {
        sandbox.run(&[&["train", "--recipe", "quick.toml", "-o", "m"], args].concat());
        sandbox.read("m")
    };
    let first = model(&["train.fa", "--threads", "1"]);
    assert!(first == model(&["bare.fa", "--labels", "labels.csv", "--threads", "3"]));
    assert!(first != model(&["train.fa", "--seed", "2"]));
}

#[test]
fn the_default_recipe_gives_one_model_at_any_thread_count() {
    let sandbox = sandbox();
    let [one, three] = ["1", "3"].map(|threads| {
        sandbox.run(&["train", "train.fa", "--threads", threads, "-o", "m"]);
        sandbox.read("m")
    });
    assert!(one == three);
    assert!(accuracy(&evaluate(&sandbox, &["test.fa", "--model", "m"])) > 0.95);
}

#[test]
fn a_classifier_that_was_trained_on_none_names_it_only_if_it_may_reject() {
    let sandbox = sandbox().with("all.fa", fasta(&records()).replace("hairpin", "none"));
    sandbox.run(&["train", "all.fa", "--recipe", "quick.toml", "-o", "m"]);
    let nones = |args: &[&str]| {
        let table = sandbox.run(&[&["classify", "--model", "m", "all.fa"], args].concat());
        column(&table, 1)
            .into_iter()
            .zip(column(&table, 2))
            .filter(|&call| call == ("none", "NA"))
            .count()
    };
    assert!((27..=33).contains(&nones(&[])) && nones(&["--no-reject"]) == 0);
}

#[test]
fn cross_validation_scores_each_record_once_and_counts_unusable_ones_as_errors() {
    let sandbox = sandbox().with("all.fa", fasta(&records()) + ">stub hairpin\nACGU\n");
    let report = evaluate(&sandbox, &PLAIN_FOLDS);
    assert_eq!(report["records"], 121);
    assert!(report["confusion"]["classes"].as_array().unwrap().contains(&"none".into()));
    assert!((0.8..1.0).contains(&accuracy(&report)), "{report}");
}

#[test]
fn cross_validation_of_meaningless_labels_is_at_chance() {
    let mut records = records();
    // The fixture cycles through its four classes, so each of these labels holds all four alike.
    for (row, [_, class, _]) in records.iter_mut().enumerate() {
        *class = format!("group{}", row / 4 % 2);
    }
    let sandbox = sandbox().with("all.fa", fasta(&records));
    let report = evaluate(&sandbox, &PLAIN_FOLDS);
    assert!(accuracy(&report) < 0.65, "{report}");

    sandbox.run(&["train", "all.fa", "--recipe", "quick.toml", "-o", "m"]);
    assert!(accuracy(&evaluate(&sandbox, &["all.fa", "--model", "m"])) > 0.8, "a leak would show");
}

#[test]
fn labels_that_cannot_be_learnt_from_are_explained() {
    let sequence = "ACGU".repeat(10);
    for (headers, message) in [
        (["a x", "b"], "in.fa: line 3: `b` has no class"),
        (
            ["a tRNA", "b trna"],
            "in.fa: line 3: class `trna` differs from `tRNA` only in letter case",
        ),
        (["a Homo sapiens", "b Mus musculus"], "found 2 records: Homo (1), Mus (1)"),
        (["a x", "b x"], "found 2 records: x (2)"),
        (["a x", "b family=x"], "in.fa: line 3: `b` has no class"),
    ] {
        let sandbox = Sandbox::new()
            .with("in.fa", headers.map(|header| format!(">{header}\n{sequence}\n")).concat());
        sandbox.fails(&["train", "in.fa", "-o", "m"], 1, message);
        assert!(!sandbox.path("m").exists());
    }
}

#[test]
fn a_repeat_among_the_training_records_does_not_turn_rejection_off() {
    let poly_a = format!(">a hairpin\n{}\n", "A".repeat(60));
    let sandbox = sandbox().with("all.fa", fasta(&records()) + &poly_a);
    sandbox.run(&["train", "all.fa", "--recipe", "quick.toml", "-o", "m"]);
    assert_eq!(column(&sandbox.pipe(&["classify", "--model", "m"], &poly_a), 1), ["none"]);
}

#[test]
fn classes_that_a_model_lacks_are_warned_of_even_when_quiet() {
    let args = [
        "evaluate",
        &fixture("labelled.fa"),
        "--model",
        &fixture("format-1.model"),
        "--labels",
        "-",
        "-q",
    ];
    let run = Sandbox::new().command(&args).write_stdin("generated2,Hairpin\n").assert().success();
    let stderr = String::from_utf8_lossy(&run.get_output().stderr);
    assert!(stderr.contains("count as errors: 1, the first `Hairpin`"), "{stderr}");
    assert!(stderr.contains("no class in the label table: 119"), "{stderr}");
}
