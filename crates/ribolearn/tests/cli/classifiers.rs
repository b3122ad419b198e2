use std::fs;

use ribolearn::pipeline::Model;
use serde_json::Value;

use crate::{Sandbox, assert_same_calls, fixture};

const SUBGRAPHS: &str = "subgraphs = { min_size = 4, max_size = 5 }";

/// Each classifier with quick settings, and what a model of it holds.
const CLASSIFIERS: [(&str, &str); 11] = [
    ("classifier = 'logistic'", "logistic"),
    ("classifier = 'svm'", "svm"),
    ("classifier = 'knn'", "knn"),
    ("classifier.forest.trees = 30", "forest"),
    ("classifier.boosting.trees = 10", "boosting"),
    ("classifier = 'naive_bayes'", "naive_bayes"),
    ("classifier.bayes_net.max_features = 100", "bayes_net"),
    ("classifier.cnn = { kernels = [4], width = 3, hidden = 16, training.epochs = 4 }", "cnn"),
    (
        "[classifier.cnn_lstm]\nkernels = 2\nlstm_units = 2\nhidden = 16\ndropout = 0\n\
         training = { epochs = 2, batch_size = 8, learning_rate = 0.02 }",
        "cnn_lstm",
    ),
    ("classifier.grid.svm = { c = [0.1, 10], kernel = ['linear', 'rbf'] }", "svm"),
    ("classifier.grid.knn.k = [1, 9]", "knn"),
];

fn json(sandbox: &Sandbox, args: &[&str]) -> Value {
    serde_json::from_str(&sandbox.run(&[args, &["--json"]].concat())).expect("JSON")
}

fn train(sandbox: &Sandbox, threads: &str) -> Vec<u8> {
    sandbox.run(&[
        "train",
        &fixture("labelled.fa"),
        "--recipe",
        "r",
        "-o",
        "m",
        "--threads",
        threads,
    ]);
    sandbox.read("m")
}

#[test]
fn every_classifier_is_trained_stored_and_reopened_unchanged() {
    let labelled = fixture("labelled.fa");
    for (classifier, name) in CLASSIFIERS {
        let recipe = format!("precision = 'f16'\n{SUBGRAPHS}\n{classifier}");
        let sandbox = Sandbox::new().with("r", recipe);
        let bytes = train(&sandbox, "1");
        assert!(bytes == train(&sandbox, "3"), "{name} depends on the threads");
        let mut again = Vec::new();
        Model::read(&bytes[..]).unwrap().write(&mut again).unwrap();
        assert!(bytes == again, "{name} changes when it is reopened");

        let fresh = json(&sandbox, &["evaluate", &labelled, "--recipe", "r", "--test", &labelled]);
        let stored = json(&sandbox, &["evaluate", &labelled, "--model", "m"]);
        assert_eq!(fresh["metrics"], stored["metrics"], "{name}");
        let calls = sandbox.run(&["classify", "--model", "m", &labelled]);
        assert!(calls.lines().nth(2).unwrap().starts_with("generated2\thairpin\t"), "{name}");

        let info = json(&sandbox, &["model", "info", "m"]);
        assert_eq!((&info["format_version"], &info["classifier"]), (&2.into(), &name.into()));
        assert_eq!(info["grid_winner"][name].is_object(), classifier.contains("grid"));
        assert!(sandbox.run(&["model", "info", "m"]).contains(&format!("classifier = \"{name}\"")));
        if name == "logistic" {
            assert_eq!(info["parameters"], 4 * (info["features"].as_u64().unwrap() + 1));
        }
    }
}

#[test]
fn every_classifier_learns_sequences() {
    for (classifier, _) in CLASSIFIERS {
        let sandbox = Sandbox::new().with("r", format!("{SUBGRAPHS}\n{classifier}"));
        let args = ["evaluate", &fixture("labelled.fa"), "--recipe", "r", "--folds", "3"];
        let args = [&args[..], &["--groups", "none"]].concat();
        let accuracy = json(&sandbox, &args)["metrics"]["accuracy"].as_f64().unwrap();
        assert!(accuracy > 0.7, "{classifier}: {accuracy}");
    }
}

#[test]
fn every_classifier_learns_genes() {
    let (labels, table) = (fixture("genes/labels.csv"), fixture("genes/expression.tsv"));
    for (classifier, _) in CLASSIFIERS {
        let args = ["genes", "evaluate", "--labels", &labels, "--table", &table, "--recipe", "r"];
        let report = json(&Sandbox::new().with("r", classifier), &args);
        let area = report["metrics"]["roc_auc"].as_f64().unwrap();
        assert!(area > 0.7, "{classifier}: {area}");
    }
}

#[test]
fn the_network_is_the_same_under_either_name_and_trains_on_variants() {
    let calls = |variants: usize, table: &str| {
        let network = "kernels = [4]\nhidden = 16\ntraining.epochs = 1";
        let recipe = format!("variants.count = {variants}\n{SUBGRAPHS}\n[{table}]\n{network}");
        let sandbox = Sandbox::new().with("r", recipe);
        let version = train(&sandbox, "2")[16];
        (version, sandbox.run(&["classify", "--model", "m", &fixture("labelled.fa")]))
    };
    let (version, expected) = calls(1, "cnn");
    assert_eq!(version, 1);
    assert_eq!(calls(1, "classifier.cnn"), (2, expected.clone()));
    assert_eq!(calls(1, "classifier.grid.cnn").1, expected);
    assert_ne!(calls(0, "classifier.cnn").1, expected);
}

/// A model of each classifier, one after the other, and their calls. They are never regenerated.
#[test]
fn format_2_models_give_the_calls_that_they_always_gave() {
    let bytes = liblzma::decode_all(&fs::read(fixture("format-2.models.xz")).unwrap()[..]).unwrap();
    let (mut rest, mut calls) = (&bytes[..], String::new());
    while !rest.is_empty() {
        let length = u64::from_le_bytes(rest[20..28].try_into().unwrap());
        let model;
        (model, rest) = rest.split_at(32 + length as usize);
        let args = ["classify", "--model", "m", &fixture("format-1.fa")];
        calls += &Sandbox::new().with("m", model).run(&args);
    }
    assert_same_calls(&calls, &fs::read_to_string(fixture("format-2.tsv")).unwrap());
}
