//! The search, on generated families whose relatives are known.

use rand::{RngExt, seq::IndexedRandom};
use ribolearn_core::{Rng, Sequence, seeded};
use ribolearn_kmer::{Error, Index, clusters, representatives};

fn parse(letters: &str) -> Sequence {
    letters.parse().expect("nucleotides")
}

fn drawn(letters: &[u8], length: usize, rng: &mut Rng) -> Sequence {
    let letters: Vec<_> =
        letters.choose_iter(rng).expect("letters").take(length).copied().collect();
    Sequence::new(&letters).expect("nucleotides")
}

fn unrelated(count: usize, length: usize, rng: &mut Rng) -> Vec<Sequence> {
    (0..count).map(|_| drawn(b"ACGU", length, rng)).collect()
}

/// Changes this share of the bases, one change in ten being an insertion or a deletion.
fn mutated(sequence: &Sequence, share: f64, rng: &mut Rng) -> Sequence {
    let change = |letter: char| match rng.random_bool(share).then(|| rng.random_range(0..20)) {
        None => letter.to_string(),
        Some(0) => String::new(),
        Some(1) => format!("{letter}A"),
        Some(other) => "ACGU".replace(letter, "")[other % 3..][..1].to_owned(),
    };
    parse(&sequence.as_str().chars().map(change).collect::<String>())
}

fn index(references: &[Sequence]) -> Index {
    Index::new(references).expect("an index")
}

#[test]
fn a_relative_at_75_percent_identity_is_the_best_hit() {
    let mut rng = seeded(1);
    let references = unrelated(2_000, 150, &mut rng);
    let index = index(&references);
    let found = (0..200).filter(|&row| {
        let hits = index.search(&mutated(&references[row], 0.25, &mut rng), |_| true);
        assert!(hits.is_sorted_by(|a, b| a.bits >= b.bits));
        hits[0].reference == row && hits[0].bits > 10.0
    });
    assert!(found.count() >= 195);
}

#[test]
fn a_fragment_is_found_in_a_long_sequence_and_the_other_way_round() {
    let long = unrelated(20, 7_000, &mut seeded(2));
    let fragments: Vec<_> = long.iter().map(|one| one.slice(6_000..6_060)).collect();
    let best = |references, query| {
        let hit = index(references).search(query, |_| true)[0];
        (hit.reference, hit.score)
    };
    assert_eq!(best(&long, &fragments[7]), (7, 300));
    assert_eq!(best(&fragments, &long[7]), (7, 300));
    assert_eq!(best(&long, &long[7]), (7, 32_767));
}

#[test]
fn references_left_out_do_not_crowd_out_a_kept_one() {
    let mut rng = seeded(3);
    let query = drawn(b"ACGU", 120, &mut rng);
    let mut references = vec![query.clone(); 3_000];
    references.push(mutated(&query, 0.2, &mut rng));
    let index = index(&references);
    let rows = |from| -> Vec<_> {
        index.search(&query, |row| row >= from).iter().map(|hit| hit.reference).collect()
    };
    let copies = rows(5);
    assert!(copies.len() == 32 && copies.is_sorted() && copies[0] >= 5 && copies[31] < 3_000);
    assert_eq!(rows(3_000), [3_000]);
}

#[test]
fn chance_hits_centre_near_zero_bits_for_any_size_and_composition() {
    let mut rng = seeded(4);
    let alphabets: [&[u8]; 3] = [b"ACGU", b"AAACGUUU", b"ACCCGGGU"];
    for count in [40, 4_000] {
        let references: Vec<_> =
            (0..count).map(|row| drawn(alphabets[row % 3], 200, &mut rng)).collect();
        let index = index(&references);
        for (letters, length) in alphabets.iter().flat_map(|one| [(one, 60), (one, 600)]) {
            let best =
                |_| index.search(&drawn(letters, length, &mut rng), |_| true).into_iter().next();
            let bits: Vec<_> = (0..40).filter_map(best).map(|hit| hit.bits).collect();
            let mean = bits.iter().sum::<f32>() / bits.len() as f32;
            assert!(mean.abs() < 4.0, "{mean} bits for {length} nt in {count} references");
        }
    }
}

#[test]
fn shared_simple_repeats_are_not_significant() {
    let mut rng = seeded(5);
    for unit in ["A", "N", "CA", "CAG", "UUAGGG", "ACGGUCAUUG"] {
        let repeat = unit.repeat(120 / unit.len());
        let with_repeat = |one: &Sequence| parse(&format!("{one}{repeat}"));
        let references: Vec<_> = unrelated(50, 60, &mut rng).iter().map(with_repeat).collect();
        let hits = index(&references[1..]).search(&references[0], |_| true);
        assert!(hits.iter().all(|hit| hit.bits < 12.0), "{unit}: {:?}", hits[0]);
        assert!(index(&references).search(&references[0], |_| true)[0].bits > 50.0);
    }
}

#[test]
fn empty_and_tiny_sequences_are_searched() {
    let tiny = ["", "A", "NNNN", "ACGUACG"].map(parse);
    for references in [&tiny[..0], &tiny] {
        let index = Index::from_bytes(&index(references).to_bytes()).expect("an index");
        assert_eq!(index.len(), references.len());
        for query in &tiny {
            assert!(index.search(query, |_| true).iter().all(|hit| hit.bits < 12.0));
            assert_eq!(index.has_near_copy(query, 0.8), !references.is_empty());
        }
    }
}

#[test]
fn bytes_restore_the_same_hits_at_any_thread_count() {
    let mut rng = seeded(6);
    let references: Vec<_> =
        (0..1_000).map(|length| drawn(b"AAACCCGGGUUUN", length, &mut rng)).collect();
    let written = index(&references);
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads");
        let read = pool.install(|| Index::from_bytes(&written.to_bytes())).expect("an index");
        for (row, query) in references.iter().enumerate().step_by(37) {
            assert_eq!(read.reference_length(row), row);
            assert_eq!(read.search(query, |_| true), written.search(query, |_| true));
        }
    }
}

#[test]
fn damaged_bytes_are_refused_and_never_panic_under_a_fresh_checksum() {
    let references = ["ACGGUNNCAUGCAUUAGCGAUGCAAGU", "", "GGCAUUAGCR"].map(parse);
    let bytes = index(&references).to_bytes();
    for at in 0..bytes.len() {
        assert_eq!(Index::from_bytes(&bytes[..at]).err(), Some(Error::Damaged));
        for bit in 0..8 {
            let mut damaged = bytes.clone();
            damaged[at] ^= 1 << bit;
            assert_eq!(Index::from_bytes(&damaged).err(), Some(Error::Damaged));
            let (body, checksum) = damaged.split_at_mut(bytes.len() - 4);
            checksum.copy_from_slice(&crc32fast::hash(body).to_le_bytes());
            if let Ok(index) = Index::from_bytes(&damaged) {
                assert!(index.search(&references[0], |_| true).len() <= 3);
            }
        }
    }
}

#[test]
fn clusters_are_the_planted_families_on_either_strand() {
    let mut rng = seeded(7);
    let mut founders = unrelated(30, 150, &mut rng);
    founders.extend(["ACG", "AAAAAAAAAAAAAAAAAAAA", ""].map(parse));
    let families: Vec<_> = (0..330).map(|row| row % 33).collect();
    let member = |(row, &family): (usize, &usize)| {
        let member = mutated(&founders[family], if family < 30 { 0.06 } else { 0.0 }, &mut rng);
        if row % 2 == 0 { member } else { member.reverse_complement() }
    };
    let sequences: Vec<_> = families.iter().enumerate().map(member).collect();
    assert_eq!(clusters(&sequences, 0.8), Ok(families));
}

#[test]
fn identity_sets_what_is_a_near_copy() {
    let mut rng = seeded(8);
    let references = unrelated(50, 400, &mut rng);
    let index = index(&references);
    for reference in &references {
        let close = mutated(reference, 0.17, &mut rng).reverse_complement();
        assert!(index.has_near_copy(&close, 0.8) && !index.has_near_copy(&close, 1.0));
        assert!(!index.has_near_copy(&mutated(reference, 0.4, &mut rng), 0.8));
    }
}

#[test]
fn crowds_of_copies_are_joined_through_a_chain() {
    let mut rng = seeded(9);
    let mut centre = drawn(b"ACGU", 200, &mut rng);
    let mut sequences = Vec::new();
    for _ in 0..8 {
        sequences.extend((0..100).map(|_| mutated(&centre, 0.01, &mut rng)));
        centre = mutated(&centre, 0.12, &mut rng);
    }
    assert!(!index(&sequences[..100]).has_near_copy(&sequences[799], 0.8));
    assert_eq!(clusters(&sequences, 0.8), Ok(vec![0; 800]));
}

#[test]
fn representatives_are_the_longest_of_each_family_in_each_group() {
    let mut rng = seeded(10);
    let founders = unrelated(2, 150, &mut rng);
    let [one, two] = [&founders[0], &founders[1]];
    let fragment = mutated(&one.slice(20..120), 0.05, &mut rng);
    let sequences = [&fragment, one, two, &two.reverse_complement(), &fragment].map(Clone::clone);
    assert_eq!(representatives(&sequences, &[9, 9, 9, 9, 4], 0.8), Ok(vec![1, 2, 4]));
}

#[test]
fn bad_settings_are_refused() {
    for identity in [0.5, 1.1, f32::NAN] {
        assert_eq!(clusters(&[], identity), Err(Error::Identity));
        assert_eq!(representatives(&[], &[], identity), Err(Error::Identity));
    }
    assert_eq!(representatives(&[], &[0], 0.8), Err(Error::Groups { sequences: 0, groups: 1 }));
}
