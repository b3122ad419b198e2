use rand::RngExt;
use ribolearn_core::seeded;

use super::*;
use crate::scores::MIN_HAIRPIN;

/// The same recurrences in cubic time, over the pairs that `is_allowed` accepts.
fn compute_best_score(bases: &[Option<Base>], is_allowed: impl Fn(usize, usize) -> bool) -> i16 {
    let length = bases.len();
    let mut paired = vec![vec![IMPOSSIBLE; length + 1]; length + 1];
    let mut best = vec![vec![0; length + 1]; length + 1];
    for i in (0..length).rev() {
        for j in i + MIN_HAIRPIN + 1..length {
            let small_loops = SMALL_LOOPS.map(|(five_prime, three_prime, cost)| {
                paired[i + 1 + five_prime][j - 1 - three_prime] - cost
            });
            if is_allowed(i, j) {
                let enclosed =
                    small_loops.into_iter().fold(best[i + 1][j] - LOOP_COSTS[j - i], i16::max);
                paired[i][j] = enclosed + score_pair(bases[i], bases[j]);
            }
            let splits = (i..=j).map(|end| paired[i][end] + best[end + 1][j + 1]);
            best[i][j + 1] = splits.fold(best[i + 1][j + 1], i16::max);
        }
    }
    best[0][length]
}

#[test]
fn every_instruction_set_finds_an_optimal_structure() {
    // Lengths alternate, so that stale cells of a longer sequence are in the tables.
    let (mut rng, mut tables) = (seeded(1), Tables::default());
    for length in (0..70).flat_map(|length| [length, 200 - length]) {
        let alphabet = ["ACGU", "GC", "AAUUGN"][length % 3].as_bytes();
        let draw_base = |_| Base::from_letter(alphabet[rng.random_range(0..alphabet.len())]);
        let bases = Vec::from_iter((0..length).map(draw_base));
        let expected = compute_best_score(&bases, |_, _| true);
        for level in [Level::new(), Level::baseline()] {
            dispatch!(level, simd => tables.fill(simd, &bases));
            let (score, pairs) = tables.trace_back(&bases);
            assert_eq!(score, expected, "length {length}");
            assert_eq!(compute_best_score(&bases, |i, j| pairs.contains(&(i, j))), expected);
        }
    }
}

#[test]
fn the_most_stable_window_folds_and_a_longer_sequence_is_an_error() {
    let arm_length = WINDOW / 2 - 2;
    let hairpin = "G".repeat(arm_length) + "AAAA" + &"C".repeat(arm_length);
    assert_eq!(fold_approximately(&hairpin.parse().unwrap()).unwrap().0.pairs.len(), arm_length);
    let error = fold_approximately(&(hairpin + "A").parse().unwrap()).unwrap_err();
    assert_eq!(error, Error::LongerThanWindow(WINDOW + 1));
}
