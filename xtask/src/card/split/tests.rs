//! The training set and its held-out part, on generated files.

#[path = "../../../tests/card/data.rs"]
mod data;

use ribolearn::{
    core::{Sequence, seeded},
    pipeline::{Dataset, Screen},
};

use super::*;
use crate::shipped::{Files, negatives::genome};

fn corpus() -> (Corpus, Sequence) {
    let folder = data::folder();
    let files = Files::find(folder.path(), Corpus::FILES).unwrap();
    (Corpus::read(&files).unwrap(), genome(&files).unwrap().sequence)
}

fn dataset(corpus: &Corpus) -> Dataset {
    corpus.dataset(&Screen::default())
}

/// Whether `record` was cut from either strand of `source`.
fn is_from(record: &Labelled, source: &Sequence) -> bool {
    let strands = [record.sequence.clone(), record.sequence.reverse_complement()];
    strands.iter().any(|strand| source.as_str().contains(strand.as_str()))
}

#[test]
fn families_are_relabelled_thinned_and_free_of_repeats() {
    let data = dataset(&corpus().0);
    assert_eq!(data, dataset(&corpus().0));
    let of = |family: &str| {
        Vec::from_iter(data.records().filter(|one| one.family.as_deref() == Some(family)))
    };
    for (family, class, count) in [
        ("RF01852", "tRNA", 4),
        ("RF02554", "", 0),
        ("RF80001", "none", 12),
        ("RF80002", "none", 150),
        ("RF80003", "none", 3),
        ("RF90000", "tRNA", data::MEMBERS),
    ] {
        let classes = Vec::from_iter(of(family).into_iter().map(|one| one.class));
        assert_eq!(classes, vec![class; count], "{family}");
    }
    assert_eq!(of("RF80001").last().unwrap().id, "other47");
    assert_eq!(of("RF90000")[0].clan.as_deref(), Some("CL00"));
}

#[test]
fn the_genome_is_used_up_to_100_nucleotides_from_each_hit() {
    let (corpus, genome) = corpus();
    let mut used = vec![false; genome.len()];
    for Source { sequence, .. } in &corpus.genome {
        let start = genome.as_str().find(sequence.as_str()).unwrap();
        used[start..start + sequence.len()].fill(true);
    }
    let is_near =
        |at| data::HITS.iter().any(|start| (start - 100..start + data::LENGTH + 100).contains(&at));
    assert!((0..genome.len()).all(|at| used[at] != is_near(at)));

    let windows =
        Vec::from_iter(dataset(&corpus).records().filter(|one| one.id.starts_with("chr")));
    assert!(
        windows.iter().all(|one| corpus.genome.iter().any(|from| is_from(one, &from.sequence)))
    );
    let plus = windows.iter().filter(|one| genome.as_str().contains(one.sequence.as_str())).count();
    assert!((windows.len() / 4..3 * windows.len() / 4).contains(&plus));
}

#[test]
fn nothing_that_is_held_out_reaches_the_training_set() {
    for seed in 0..5 {
        let (mut corpus, _) = corpus();
        let HeldOut { known, known_others, new } = HeldOut::take(&mut corpus, &mut seeded(seed));
        let training = Vec::from_iter(dataset(&corpus).records());

        for (held, staying) in
            [(new.mrna, corpus.mrna), (new.lncrna, corpus.lncrna), (new.genome, corpus.genome)]
        {
            assert!(!held.is_empty());
            for Source { group, sequence, .. } in &held {
                assert!(staying.iter().all(|one| one.group != *group));
                assert!(!training.iter().any(|one| is_from(one, sequence)));
            }
        }
        for (held, stays) in
            [(new.classed, false), (new.others, false), (known, true), (known_others, true)]
        {
            assert!(!held.is_empty());
            for record in &held {
                assert!(training.iter().all(|one| one.sequence != record.sequence));
                assert_eq!(training.iter().any(|one| one.family == record.family), stays);
                assert_eq!(training.iter().any(|one| clan(one) == clan(record)), stays);
            }
        }
    }
}
