//! What each way of cross-validating sequences lets a fit see.

#![allow(clippy::unwrap_used)]

use std::io::Cursor;

use rand::{RngExt, seq::IndexedRandom};
use ribolearn_core::{Context, Rows, Silent, seeded};
use ribolearn_pipeline::{
    Assessment, CrossValidation, Dataset, Folded, Folds, Grouping, Outcome, Protocol, Recipe, Trial,
};
use ribolearn_seq::{GroupTable, Input};

/// 40 unrelated families of 5 near-copies, whose class says nothing of their sequence; one more
/// family in a class of its own; and a record too short to use.
fn families() -> Dataset {
    let (mut rng, mut fasta) = (seeded(1), String::from(">RF00000_short even\nACGU\n"));
    for family in 0..41 {
        let mut letters = Vec::from_iter((0..60).map(|_| *b"ACGU".choose(&mut rng).unwrap()));
        let class = if family == 40 { "lone" } else { ["even", "odd"][family % 2] };
        for member in 0..5 {
            letters[rng.random_range(0..60)] = b'A';
            fasta += &format!(
                ">RF{family:05}_{member} {class}\n{}\n",
                str::from_utf8(&letters).unwrap()
            );
        }
    }
    read(&fasta)
}

fn input(text: &str) -> Input {
    Input::new("in", Cursor::new(text.to_owned())).unwrap()
}

fn read(fasta: &str) -> Dataset {
    Dataset::read(input(fasta), None, &Silent).unwrap()
}

fn nearest_neighbour() -> Recipe {
    "classifier.knn.k = 1".parse().unwrap()
}

/// The accuracy, and the outcome of each fit.
fn run(change: fn(&mut Folds)) -> (f64, Vec<Outcome>) {
    let recipe = nearest_neighbour();
    let data = families().classes_of_several_families().unwrap();
    let (folded, mut folds) =
        (Folded::new(&recipe, &data, Context::silent(1)).unwrap(), Folds::new(4));
    change(&mut folds);
    let trial = CrossValidation::new(&recipe, &folded, folds).unwrap();
    let outcomes = trial.run(&Silent).unwrap();
    let predictions = trial.predictions(&outcomes).unwrap();
    assert_eq!(predictions.row_count(), 201);
    assert_eq!(predictions.confusion().classes()[..], ["even", "none", "odd"]);
    (predictions.confusion().metrics().accuracy, outcomes)
}

#[test]
fn memory_of_a_family_scores_in_random_folds_but_not_with_labels_shuffled() {
    assert!(run(|_| {}).0 > 0.9);
    assert!(run(|folds| folds.shuffle_labels = true).0 < 0.65);
}

#[test]
fn folds_share_their_subgraphs_only_when_asked_to() {
    let alike =
        |outcomes: Vec<Outcome>| outcomes.iter().all(|one| one.features == outcomes[0].features);
    assert!(!alike(run(|_| {}).1));
    assert!(alike(run(|folds| folds.mine_on_all = true).1));
}

#[test]
fn records_folded_for_one_recipe_are_refused_by_one_with_other_variants() {
    let folded = Folded::new(&Recipe::default(), &families(), Context::silent(1)).unwrap();
    let other = "variants.count = 1".parse().unwrap();
    let error = CrossValidation::new(&other, &folded, Folds::new(2)).err().unwrap();
    assert!(error.to_string().contains("[variants]"));
}

#[test]
fn memory_of_a_family_does_not_score_with_relatives_held_out_and_a_lone_one_is_left_out() {
    for grouping in [Grouping::Family, Grouping::Cluster] {
        let (recipe, context) = (nearest_neighbour(), Context::silent(1));
        let found = Assessment::cross_validate(&recipe, &families(), 4, &grouping, context);
        let Assessment { protocol, confusion, .. } = found.unwrap();
        let Protocol::CrossValidation { groups, left_out, .. } = protocol else { panic!() };
        assert_eq!((groups, left_out, confusion.total()), (40, vec!["lone".to_owned()], 201));
        assert!(confusion.metrics().accuracy < 0.7, "{grouping:?}");
    }
}

#[test]
fn a_record_falls_back_from_its_listed_group_or_clan_to_its_family_and_then_to_itself() {
    let headers = [
        "a x family=F clan=C",
        "b x family=F",
        "RF00001_c x family=G clan=C",
        "rf00002_d x",
        "RF00002_e x",
        "f NONE",
        "g None",
    ];
    let data = read(&headers.map(|header| format!(">{header}\nACGU\n")).concat());
    assert_eq!(data.labels().classes()[..], ["none", "x"]);
    let part = data.select(&[3, 2]);
    assert_eq!([part.family(0), part.clan(0)], [Some("RF00002"), None]);
    assert_eq!([part.family(1), part.clan(1)], [Some("G"), Some("C")]);

    let table = |text| Grouping::Table(GroupTable::read(input(text)).unwrap());
    for (grouping, first_of_group) in [
        (Grouping::Family, [0, 0, 2, 3, 3, 5, 6]),
        (Grouping::Clan, [0, 0, 0, 3, 3, 5, 6]),
        (table("id,group\nF,1\nb,2\nG,2\nRF00002,-\nf,NA\ng,1\n"), [0, 1, 1, 3, 3, 5, 0]),
    ] {
        let groups = grouping.groups(&data, &Silent).unwrap().unwrap();
        let first = |code| groups.codes().iter().position(|other| other == code).unwrap();
        assert_eq!(Vec::from_iter(groups.codes().iter().map(first)), first_of_group);
    }
}
