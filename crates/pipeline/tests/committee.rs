//! The recipe `default` on generated families, whose classes and strands are known.

#![allow(clippy::unwrap_used)]

use std::sync::{LazyLock, Mutex};

use rand::{RngExt, seq::IndexedRandom};
use ribolearn_core::{Base, Context, Progress, Rng, Samples, Sequence, Silent, Strand, seeded};
use ribolearn_pipeline::{
    Assessment, Call, Committee, Dataset, Grouping, Labelled, Model, Recipe, Rejection,
};

/// The lengths of each class's stems. Its families share nothing else.
const CLASSES: [(&str, &[usize]); 3] = [("one", &[33]), ("two", &[15, 15]), ("three", &[9, 9, 9])];

fn random(length: usize, rng: &mut Rng) -> Sequence {
    (0..length).map(|_| *Base::ALL.choose(rng).unwrap()).collect()
}

fn joined(parts: &[Sequence]) -> Sequence {
    String::from_iter(parts.iter().map(Sequence::as_str)).parse().unwrap()
}

/// `members` of each of the families numbered `families` in each class.
fn records(families: std::ops::Range<u64>, members: usize, seed: u64) -> Vec<Labelled> {
    let (mut records, rng) = (Vec::new(), &mut seeded(seed));
    for (family, (class, stems)) in families.flat_map(|family| CLASSES.map(|one| (family, one))) {
        let own = &mut seeded(1_000 + 10 * family + stems.len() as u64);
        let hairpin = |&pairs: &usize| {
            let stem = random(pairs, own);
            [stem.clone(), random(6, own), stem.reverse_complement(), random(4, own)]
        };
        let founder = joined(Vec::from_iter(stems.iter().map(hairpin)).as_flattened());
        records.extend((0..members).map(|_| {
            let mutate =
                |base| if rng.random_bool(0.08) { *Base::ALL.choose(rng).unwrap() } else { base };
            let sequence = founder.bases().flatten().map(mutate).collect();
            Labelled { family: Some(format!("{class}{family}")), ..labelled(sequence, class) }
        }));
    }
    records
}

fn labelled(sequence: Sequence, class: &str) -> Labelled {
    Labelled { id: "r".into(), sequence, class: class.into(), family: None, clan: None }
}

/// Knows ten families of each class, and that the first of `three` is of none.
static MODEL: LazyLock<Model> = LazyLock::new(|| {
    let mut all = records(0..10, 5, 1);
    let outcast = all.iter_mut().filter(|one| one.family.as_deref() == Some("three0"));
    outcast.for_each(|one| one.class = "none".into());
    train("[committee]", all)
});

fn train(recipe: &str, records: Vec<Labelled>) -> Model {
    Model::train(&recipe.parse().unwrap(), &Dataset::new(records), Context::silent(1)).unwrap()
}

fn calls(model: &Model, records: &[Labelled], rejection: Rejection) -> Vec<Call> {
    let sequences = Samples::from_iter(records.iter().map(|one| ("r", one.sequence.clone())));
    model.classify(&sequences, rejection).unwrap()
}

/// The share of `records`, once altered, whose call passes `check`.
fn share(
    records: &[Labelled],
    mut alter: impl FnMut(&Sequence) -> Sequence,
    check: impl Fn(&Labelled, &Call) -> bool,
) -> f64 {
    let altered = Vec::from_iter(records.iter().map(|one| labelled(alter(&one.sequence), "")));
    let calls = calls(&MODEL, &altered, Rejection::Allowed);
    records.iter().zip(&calls).filter(|(one, call)| check(one, call)).count() as f64
        / calls.len() as f64
}

fn is_right(record: &Labelled, call: &Call) -> bool {
    call.class.as_ref() == Some(&record.class)
}

#[test]
fn known_families_get_their_class_family_and_strand() {
    let known = records(1..10, 4, 2);
    let reads = [
        (Strand::Plus, Sequence::clone as fn(&_) -> _),
        (Strand::Minus, Sequence::reverse_complement),
    ];
    for (strand, read) in reads {
        let check = |one: &Labelled, call: &Call| {
            is_right(one, call) && call.strand == Some(strand) && call.nearest_family == one.family
        };
        assert!(share(&known, read, check) > 0.95, "{strand}");
    }
}

#[test]
fn flanks_and_cuts_keep_the_class() {
    let (known, rng) = (records(1..10, 4, 2), &mut seeded(3));
    let flanked = |one: &Sequence| joined(&[random(20, rng), one.clone(), random(10, rng)]);
    assert!(share(&known, flanked, is_right) > 0.9);
    let buried = |one: &Sequence| joined(&[random(150, rng), one.clone(), random(150, rng)]);
    assert!(share(&known, buried, |one, call| call.class.is_none() || is_right(one, call)) > 0.97);
    assert!(share(&known, |one| one.slice(..one.len() * 3 / 4), is_right) > 0.8);
}

#[test]
fn new_families_are_told_by_their_shape_with_honest_probabilities() {
    let new = records(10..50, 2, 2);
    let scored = Assessment::of_model(&MODEL, &Dataset::new(new.clone()), &Silent).unwrap();
    assert!(scored.confusion.metrics().accuracy > 0.85);
    assert!(scored.predictions.calibration_error().unwrap() < 0.1);
    assert!(share(&new, Sequence::clone, |_, call| call.nearest_family.is_none()) > 0.95);
}

#[test]
fn shuffles_repeats_and_the_family_of_no_class_get_none() {
    let (known, rng) = (records(1..10, 10, 2), &mut seeded(3));
    let is_none = |_: &Labelled, call: &Call| call.class.is_none() && call.runner_up.is_some();
    assert!(share(&known, |one| one.shuffled(rng), is_none) > 0.97);
    assert!(share(&known[..20], |_| random(2_000, rng), is_none) > 0.9);
    assert!(share(&known, |one| joined(&vec![one.slice(..3); 25]), is_none) > 0.9);

    let strong = |_: &Sequence| {
        (0..200).map(|_| Base::ALL[[0, 1, 1, 1, 2, 2, 2, 3][rng.random_range(0..8)]]).collect()
    };
    assert!(share(&known, strong, is_none) > 0.95);

    let outcasts = &records(0..1, 10, 2)[20..];
    let check =
        |one: &Labelled, call: &Call| is_none(one, call) && call.nearest_family == one.family;
    assert!(share(outcasts, Sequence::clone, check) > 0.8);
    assert!(calls(&MODEL, outcasts, Rejection::Never).iter().all(|call| call.class.is_some()));
}

#[test]
fn an_evaluation_with_none_among_its_classes_scores_the_calls_that_classify_makes() {
    let (mut test, rng) = (records(5..15, 2, 2), &mut seeded(3));
    test.extend((0..40).map(|_| labelled(random(80, rng), "none")));
    let calls = calls(&MODEL, &test, Rejection::Allowed);
    let right = test
        .iter()
        .zip(&calls)
        .filter(|(one, call)| one.class == call.class.as_deref().unwrap_or("none"));
    let accuracy = right.count() as f64 / 100.0;
    let scored = Assessment::of_model(&MODEL, &Dataset::new(test), &Silent).unwrap();
    assert!(scored.confusion.metrics().accuracy == accuracy && accuracy > 0.6);
}

#[test]
fn a_call_depends_neither_on_the_file_of_the_model_nor_on_the_other_records() {
    let (test, mut bytes) = (records(5..15, 3, 2), Vec::new());
    MODEL.write(&mut bytes).unwrap();
    let reread = Model::read(&bytes[..]).unwrap();
    let alone = test.chunks(1).flat_map(|one| calls(&reread, one, Rejection::Allowed));
    assert_eq!(Vec::from_iter(alone), calls(&MODEL, &test, Rejection::Allowed));
}

#[test]
fn the_prefilter_rejects_shuffles_early_and_keeps_the_calls_of_new_families() {
    // `sure = 1` changes no weight, but disables the prefilter.
    let [filtered, unfiltered] = ["0.9999999", "1"].map(|sure| {
        let recipe = format!("[committee]\nparts = ['structure']\nreversed = 0\nsure = {sure}");
        train(&recipe, records(0..170, 4, 1))
    });
    assert_eq!([&filtered, &unfiltered, &MODEL].map(Model::format_version), [5, 3, 3]);
    let mut bytes = Vec::new();
    filtered.write(&mut bytes).unwrap();
    let reread = Model::read(&bytes[..]).unwrap();

    let (new, rng) = (records(200..300, 1, 2), &mut seeded(3));
    let shuffles = Vec::from_iter(new.iter().map(|one| labelled(one.sequence.shuffled(rng), "")));
    // A record that is rejected early gets its runner-up from estimated descriptors.
    let compute_early_fraction = |records: &[Labelled], rejection| {
        let (actual, exact) =
            (calls(&filtered, records, rejection), calls(&unfiltered, records, rejection));
        assert_eq!(calls(&reread, records, rejection), actual);
        let early =
            Vec::from_iter(actual.iter().zip(&exact).filter(|(actual, exact)| actual != exact));
        assert!(
            early.iter().all(|(actual, _)| actual.class.is_none() && actual.runner_up.is_some())
        );
        let lost_count = early.iter().filter(|(_, exact)| exact.class.is_some()).count();
        assert!(lost_count <= records.len() / 50, "{lost_count}");
        early.len() as f64 / records.len() as f64
    };
    assert!(compute_early_fraction(&shuffles, Rejection::Allowed) > 0.8);
    assert!(compute_early_fraction(&new, Rejection::Allowed) < 0.1);
    assert_eq!(compute_early_fraction(&shuffles, Rejection::Never), 0.0);
}

#[test]
fn meaningless_labels_give_chance_and_probabilities_that_say_so() {
    let rng = &mut seeded(1);
    let noise = Dataset::new((0..300).map(|row| labelled(random(40, rng), ["a", "b"][row % 2])));
    let recipe = Recipe::find("default").unwrap();
    let found = Assessment::cross_validate(&recipe, &noise, 2, &Grouping::None, Context::silent(1))
        .unwrap();
    assert!((0.4..0.6).contains(&found.confusion.metrics().accuracy));
    assert!(found.predictions.calibration_error().unwrap() < 0.15);
}

#[test]
fn each_part_learns_alone_from_the_smallest_training_sets() {
    let two = &records(0..1, 2, 1)[..4];
    for parts in ["alignments", "kmers", "composition", "structure", "motifs"] {
        let model = train(&format!("[committee]\nparts = ['{parts}']\nreversed = 0"), two.to_vec());
        let calls = calls(&model, two, Rejection::Never);
        assert!(two.iter().zip(&calls).all(|(one, call)| is_right(one, call)), "{parts}");
        assert!(calls.iter().all(|call| call.strand.is_none()));
    }
}

#[test]
fn classes_that_mirror_each_other_are_warned_of() {
    struct Warnings(Mutex<String>);
    impl Progress for Warnings {
        fn start(&self, _: &str, _: usize) {}
        fn advance(&self, _: usize) {}
        fn note(&self, _: &str) {}
        fn warn(&self, message: &str) {
            self.0.lock().unwrap().push_str(message);
        }
    }
    let rng = &mut seeded(1);
    let sense = random(60, rng);
    for (other, is_warned) in [(sense.reverse_complement(), true), (random(60, rng), false)] {
        let member = |row: usize| {
            labelled(
                joined(&[[&sense, &other][row % 2].clone(), random(9, rng)]),
                ["a", "b"][row % 2],
            )
        };
        let (data, progress) = (Dataset::new((0..12).map(member)), &Warnings(Mutex::default()));
        let recipe = "committee.parts = ['alignments']".parse().unwrap();
        Model::train(&recipe, &data, Context { seed: 1, progress }).unwrap();
        assert_eq!(progress.0.lock().unwrap().contains("`reversed = 0`"), is_warned);
    }
}

#[test]
fn small_rnas_that_differ_in_a_base_or_two_share_a_cluster() {
    let (rng, mut all) = (&mut seeded(1), Vec::new());
    for founder in 0..200 {
        let bases = Vec::from_iter(random(22, rng).bases().flatten());
        all.extend((0..4).map(|_| {
            let mut bases = bases.clone();
            bases[rng.random_range(0..22)] = *Base::ALL.choose(rng).unwrap();
            labelled(bases.into_iter().collect(), ["a", "b"][founder % 2])
        }));
    }
    let clusters = Grouping::Cluster.groups(&Dataset::new(all), &Silent).unwrap().unwrap();
    assert!((150..=215).contains(&clusters.classes().len()), "{}", clusters.classes().len());
}

#[test]
fn too_many_classes_are_refused() {
    let record = |row: usize| labelled("ACGU".repeat(5).parse().unwrap(), &(row / 2).to_string());
    let data = Dataset::new((0..2 * Committee::MAX_CLASSES + 2).map(record));
    let error =
        Model::train(&Recipe::find("default").unwrap(), &data, Context::silent(1)).err().unwrap();
    assert!(error.to_string().ends_with("at most 1000 classes, but there are 1001"));
}
