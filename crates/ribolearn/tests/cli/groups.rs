use rand::seq::IndexedRandom;
use ribolearn::core::seeded;
use serde_json::{Value, json};

use crate::{
    Sandbox,
    learn::{accuracy, evaluate, fasta, records},
};

const KNN: &str = "classifier.knn.k = 1\n[subgraphs]\nmin_size = 3\nmax_size = 4";

/// 120 random sequences, whose classes mean nothing.
fn unrelated() -> Vec<[String; 3]> {
    let mut rng = seeded(1);
    let record = |row: usize| {
        let letters = (0..60).filter_map(|_| ['A', 'C', 'G', 'U'].choose(&mut rng));
        [format!("r{row}"), ["even", "odd"][row % 2].to_owned(), letters.collect()]
    };
    (0..120).map(record).collect()
}

/// The record with its last letter doubled.
fn near_copy([id, class, sequence]: [String; 3]) -> [String; 3] {
    [format!("{id}b"), class, format!("{sequence}{}", &sequence[sequence.len() - 1..])]
}

/// The fixture, with each class but `hairpin` in 3 families, of which 2 share a clan.
fn sandbox() -> Sandbox {
    let mut records = records();
    for (row, [_, class, _]) in records.iter_mut().enumerate() {
        let family = if class == "hairpin" { 0 } else { row % 3 };
        let clan = if family > 0 { class.as_str() } else { "-" };
        *class = format!("family={class}{family} {class} clan={clan}");
    }
    Sandbox::new().with("all.fa", fasta(&records)).with("r", KNN)
}

fn grouped(sandbox: &Sandbox, groups: &str) -> Value {
    evaluate(sandbox, &["all.fa", "--recipe", "r", "--groups", groups])
}

#[test]
fn near_copies_share_a_fold_unless_groups_are_turned_off() {
    let mut records = unrelated();
    records.extend(records.clone().into_iter().map(near_copy));
    let sandbox = sandbox().with("all.fa", fasta(&records));
    let (default, plain) =
        (evaluate(&sandbox, &["all.fa", "--recipe", "r"]), grouped(&sandbox, "NONE"));
    assert_eq!(default["protocol"]["grouping"], "cluster");
    assert_eq!([&default["protocol"]["groups"], &plain["protocol"]["groups"]], [120, 240]);
    assert!(accuracy(&default) < 0.65 && accuracy(&plain) > 0.85, "{default} {plain}");
}

#[test]
fn a_class_of_near_copies_is_split_but_its_exact_copies_stay_together() {
    let sandbox = sandbox().with("all.fa", fasta(&records()).repeat(2));
    let report = evaluate(&sandbox, &["all.fa", "--recipe", "r"]);
    assert_eq!((&report["records"], &report["protocol"]["left_out"]), (&json!(240), &json!([])));
    assert!((20..=120).contains(&report["protocol"]["groups"].as_u64().unwrap()), "{report}");
}

#[test]
fn a_class_of_one_group_is_left_out_and_few_groups_make_few_folds() {
    let sandbox = sandbox();
    for (kind, groups) in [("Family", 9), ("clan", 6)] {
        let report = grouped(&sandbox, kind);
        let protocol = &report["protocol"];
        assert_eq!([&report["records"], &protocol["groups"]], [90, groups]);
        assert_eq!(protocol["folds"].as_array().unwrap().len(), groups as usize);
        assert_eq!(protocol["left_out"], json!(["hairpin"]));
    }
    let args = ["evaluate", "all.fa", "--recipe", "r", "--groups", "clan", "-q", "--report", "p"];
    let run = sandbox.command(&args).assert().success().get_output().clone();
    let [text, warnings, page] =
        [run.stdout, run.stderr, sandbox.read("p")].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(warnings.contains("held out: hairpin") && warnings.contains("6 folds, not 10"));
    for part in ["grouped by clan into 6 groups", "single group: hairpin", "Calibration error"] {
        assert!(text.contains(part) && page.contains(part), "{part}");
    }
}

#[test]
fn a_table_of_families_gives_the_folds_of_the_clans_that_it_lists() {
    let rows = records()[..4]
        .iter()
        .map(|[_, class, _]| format!("{class}0\t-\n{class}1\t{class}\n{class}2\t{class}\n"))
        .collect::<String>();
    let sandbox = sandbox().with("clans.tsv", format!("family\tclan\n{rows}"));
    let (mut listed, tagged) = (grouped(&sandbox, "clans.tsv"), grouped(&sandbox, "clan"));
    assert_eq!(listed["protocol"]["grouping"], "table");
    listed["protocol"]["grouping"] = "clan".into();
    assert_eq!(listed, tagged);
}

#[test]
fn a_class_that_is_mostly_one_group_is_warned_of() {
    let table = String::from_iter((0..100).step_by(2).map(|row| format!("r{row},giant\n")));
    let sandbox = sandbox().with("all.fa", fasta(&unrelated())).with("t", table);
    let args = ["evaluate", "all.fa", "--recipe", "r", "--groups", "t", "-q"];
    let run = sandbox.command(&args).assert().success();
    let warnings = String::from_utf8_lossy(&run.get_output().stderr);
    assert!(warnings.contains("little to train on once it is held out: even\n"), "{warnings}");
    assert!(warnings.contains("stands alone: 70, the first `r1`"), "{warnings}");
}

#[test]
fn groups_that_cannot_be_held_out_are_explained() {
    let twins = [&records()[..2], &records()[..2]].concat();
    let sandbox = sandbox().with("twins.fa", fasta(&twins)).with("t", "id,group\nother,1\n");
    for (args, status, message) in [
        (&["twins.fa"][..], 1, "single group: cloverleaf, hairpin; `--groups none`"),
        (&["twins.fa", "--groups", "family"], 1, "`generated1` has no family"),
        (&["all.fa", "--groups", "t"], 1, "none of these records' ids"),
        (&["all.fa", "--groups", "t", "-o", "t"], 2, "overwrite an input"),
        (&["all.fa", "--groups", "families"], 2, "neither a file nor one of"),
        (&["all.fa", "--groups", "none", "--test", "all.fa"], 2, "cannot be used with"),
        (&["all.fa", "--groups", "none", "--model", "m"], 2, "cannot be used with"),
    ] {
        sandbox.fails(&[&["evaluate"], args].concat(), status, message);
    }
}

#[test]
fn a_test_file_is_scored_again_without_its_copies_and_near_copies() {
    let records = unrelated();
    let (train, novel) = records.split_at(80);
    let near = Vec::from_iter(train[..7].iter().cloned().map(near_copy));
    let sandbox = sandbox()
        .with("train.fa", fasta(train))
        .with("novel.fa", fasta(novel))
        .with("test.fa", fasta(&train[..3]) + &fasta(&near) + &fasta(novel));
    let [all, novel] = ["test.fa", "novel.fa"]
        .map(|test| evaluate(&sandbox, &["train.fa", "--recipe", "r", "--test", test]));
    let expected = json!({
        "kind": "held_out",
        "copies_of_training": 3,
        "near_copies_of_training": 7,
        "novel_records": 40,
        "novel_accuracy": accuracy(&novel),
    });
    assert_eq!(all["protocol"], expected);
    assert!(accuracy(&all) > accuracy(&novel));
}

#[test]
fn none_is_a_class_and_is_right_for_a_record_of_it_that_fails_the_screen() {
    let fasta = fasta(&records()).replace("hairpin", "None");
    let [without, with] = ["", ">stub NONE\nACGU\n"].map(|stub| {
        let report = grouped(&sandbox().with("all.fa", fasta.clone() + stub), "none");
        let classes = report["confusion"]["classes"].as_array().unwrap();
        let none = classes.iter().position(|class| class == "none").unwrap();
        report["confusion"]["counts"][none][none].as_u64().unwrap()
    });
    assert!(without > 15 && with == without + 1, "{without} {with}");
}
