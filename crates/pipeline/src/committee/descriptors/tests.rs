use rand::RngExt;
use ribolearn_core::seeded;
use ribolearn_structure::Structure;

use super::*;

fn named(blocks: impl IntoIterator<Item = Block>, name: &str) -> Vec<f32> {
    blocks.into_iter().find(|block| block.name == name).unwrap().values
}

#[test]
fn every_sequence_gets_a_finite_value_for_each_name() {
    let (committee, folder, mut rng) = (Committee::default(), Folder::default(), seeded(1));
    let names = schema(&committee, &folder).unwrap().0;
    for length in (0..45).chain([DESCRIBED, DESCRIBED + 1, 2_000]) {
        for alphabet in ["ACGU", "GC", "A", "N", "ACGUNRY"].map(str::as_bytes) {
            let letters = (0..length).map(|_| alphabet[rng.random_range(0..alphabet.len())]);
            let sequence = Sequence::new(&Vec::from_iter(letters)).unwrap();
            let exact = describe(&committee, &folder, &sequence, None).unwrap();
            for values in [exact, describe_approximately(&committee, &sequence).unwrap()] {
                assert_eq!(values.len(), names.len());
                assert!(values.iter().all(|value| value.is_finite()), "{sequence}");
            }
        }
    }
}

#[test]
fn loops_are_counted_as_by_eye() {
    let notation = format!("..(((.((....))..((.((.....))))...)))((..((...))..)){}", ".".repeat(49));
    let structure = Structure::from_dot_bracket("A".repeat(100).parse().unwrap(), &notation);
    let of = |name| named(loops::blocks(structure.as_ref().unwrap()), name);
    // Hairpins by size, a bulge, a symmetric loop, their asymmetry, three arms and a junction.
    let counts = Vec::from_iter(of("loops")[..11].iter().map(|root| (root * root).round()));
    assert_eq!(counts, [2.0, 1.0, 0.0, 0.0, 1.0, 0.0, 1.0, 0.0, 1.0, 3.0, 1.0]);
    assert_eq!(of("helices"), [0.13, 3_f32.ln_1p(), 13.0 / 6.0]);
    assert_eq!(of("exterior")[2..], [0.34, 0.34, 0.15, 2_f32.ln_1p(), 49_f32.ln_1p()]);
}

#[test]
fn a_box_counts_only_in_its_place() {
    let early_c_box = |before: usize| {
        let letters = format!("{}AUGAUGA{}", "C".repeat(before), "C".repeat(80 - before));
        let fold = |sequence: &Sequence| Folder::default().fold_nested(sequence);
        let blocks = blocks(&Committee::default(), fold, &letters.parse().unwrap(), None);
        named(blocks.unwrap(), "box_mean")[0]
    };
    assert!(early_c_box(6) > 5.0 && early_c_box(60) < 0.0);
}
