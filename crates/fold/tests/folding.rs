//! What holds for the built-in folder on any sequence.

use rand::RngExt;
use ribolearn_core::{Base, Rng, Sequence, seeded};
use ribolearn_fold::{Decoder, Error, Folder, MAX_LENGTH, Scores, WINDOW};
use ribolearn_structure::Structure;

fn random(rng: &mut Rng, length: usize) -> Sequence {
    (0..length).map(|_| Base::ALL[rng.random_range(0..4)]).collect()
}

fn parse(letters: &str) -> Sequence {
    letters.parse().expect("nucleotides")
}

fn fold(letters: &str) -> Structure {
    Folder::default().fold(&parse(letters)).expect("within the limit")
}

#[test]
fn ten_thousand_nucleotides_of_gc_repeats_have_finite_probabilities() {
    let sequence = parse(&"GC".repeat(5_000));
    let ensemble = Folder::default().ensemble(&sequence, 1e-4).unwrap();
    assert!(ensemble.log_partition.is_finite() && ensemble.log_partition > 1_000.0);
    let mut paired = vec![0.0; sequence.len()];
    for pair in &ensemble.pairs {
        paired[pair.i] += pair.probability;
        paired[pair.j] += pair.probability;
    }
    assert!(paired.iter().all(|total| (0.0..=1.0001).contains(total)));
    assert!(paired.iter().sum::<f32>() > 8_000.0);
}

#[test]
fn a_sequence_with_no_possible_pair_is_all_dots() {
    for letters in ["", "G", "GC", "GAAC", "NNNNNNNNNNNN", &"AC".repeat(WINDOW)] {
        assert_eq!(fold(letters).dot_bracket(), ".".repeat(letters.len()));
        assert!(
            Folder::default().ensemble(&parse(letters), 0.0).unwrap().log_partition.abs() < 1e-3
        );
    }
}

#[test]
fn pairs_are_canonical_and_never_lone_and_some_cross() {
    let (folder, mut rng) = (Folder::default(), seeded(1));
    let mut knotted = 0;
    for length in (5..300).step_by(3).chain([WINDOW, WINDOW + 1, 2 * WINDOW + 7]) {
        let structure = folder.fold(&random(&mut rng, length)).unwrap();
        let letters = structure.sequence().as_str().as_bytes();
        for (i, j) in structure.pairs() {
            assert!(
                j - i > 3
                    && matches!(
                        &[letters[i], letters[j]],
                        b"AU" | b"UA" | b"CG" | b"GC" | b"GU" | b"UG"
                    )
            );
            assert!(
                structure.partner(i + 1) == Some(j - 1)
                    || (i > 0 && structure.partner(i - 1) == Some(j + 1))
            );
        }
        knotted += usize::from(structure.dot_bracket().contains('['));
    }
    assert!(knotted > 0);
}

#[test]
fn yeast_trna_phe_is_a_cloverleaf() {
    let folded =
        fold("GCGGAUUUAGCUCAGUUGGGAGAGCGCCAGACUGAAGAUCUGGAGGUCCUGUGUUCGAUCCACAGAAUUCGCACCA");
    let cloverleaf = "(((((((..((((........)))).(((((.......))))).....(((((.......))))))))))))....";
    let known = Structure::from_dot_bracket(folded.sequence().clone(), cloverleaf).unwrap();
    assert!(folded.f1(&known) > 0.9, "{}", folded.dot_bracket());
}

#[test]
fn a_designed_pseudoknot_is_found_unless_knots_are_turned_off() {
    let letters = "AAGGGGCCGAAGUGCUGCAACGGCCCCAAAAAAGCAGCACAA";
    let pairs = |structure: Structure| [structure.partner(3), structure.partner(13)];
    assert_eq!(pairs(fold(letters)), [Some(25), Some(37)]);

    let nested =
        Folder::new(Scores::default(), Decoder { knot_threshold: 1.0, ..Decoder::default() });
    assert!(pairs(nested.unwrap().fold(&parse(letters)).unwrap()).contains(&None));
}

#[test]
fn a_hairpin_is_found_wherever_it_lies_in_a_long_sequence() {
    let hairpin = "GGCGCAGCGAAAGCUGCGCC";
    let expected = fold(hairpin).dot_bracket().to_owned();
    for start in [0, WINDOW / 2 - 10, WINDOW - 10, 2 * WINDOW - 20] {
        let (before, after) = (start, 2 * WINDOW - 20 - start);
        let folded = fold(&format!("{}{hairpin}{}", "A".repeat(before), "A".repeat(after)));
        assert_eq!(
            folded.dot_bracket(),
            format!("{}{expected}{}", ".".repeat(before), ".".repeat(after))
        );
    }
}

#[test]
fn a_sequence_past_the_limit_is_refused() {
    let sequence = parse(&"A".repeat(MAX_LENGTH + 1));
    assert_eq!(Folder::default().fold(&sequence), Err(Error::TooLong(MAX_LENGTH + 1)));
}

#[test]
fn scores_fitted_to_one_folders_structures_predict_its_other_structures() {
    let (teacher, mut rng) = (Folder::default(), seeded(2));
    let structures =
        Vec::from_iter((0..1_300).map(|_| teacher.fold(&random(&mut rng, 50)).unwrap()));
    let (train, test) = structures.split_at(1_200);
    let mean_f1 = |scores| {
        let pupil = Folder::new(scores, Decoder::default()).unwrap();
        test.iter().map(|known| pupil.fold(known.sequence()).unwrap().f1(known)).sum::<f64>()
            / test.len() as f64
    };
    let fitted = mean_f1(Scores::fit(train, ribolearn_core::Context::silent(1)).unwrap());
    let flat = mean_f1(Scores::new(vec![0.0; Scores::default().values().len()]).unwrap());
    assert!(fitted > 0.6 && flat < 0.3, "{fitted} against {flat}");
}
