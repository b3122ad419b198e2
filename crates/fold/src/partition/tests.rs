use std::collections::BTreeMap;

use rand::RngExt;
use ribolearn_core::{Rng, seeded};

use super::*;
use crate::{
    WINDOW,
    scores::{MAX_INTERIOR, loops},
};

#[derive(Clone, Default)]
struct Everything {
    pairs: BTreeMap<(usize, usize), f64>,
    terms: BTreeMap<usize, f64>,
}

impl Observer for Everything {
    const COUNTS_TERMS: bool = true;

    fn pair(&mut self, i: usize, j: usize, probability: f64) {
        *self.pairs.entry((i, j)).or_default() += probability;
    }

    fn term(&mut self, term: Term, expected: f64) {
        if expected != 0.0 {
            *self.terms.entry(term.index()).or_default() += expected;
        }
    }
}

fn assert_close<K: Ord + std::fmt::Debug>(
    one: &BTreeMap<K, f64>,
    other: &BTreeMap<K, f64>,
    tolerance: f64,
) {
    for key in one.keys().chain(other.keys()) {
        let [a, b] = [one, other].map(|map| map.get(key).copied().unwrap_or(0.0));
        assert!((a - b).abs() <= tolerance * a.max(1.0), "{key:?}: {a} against {b}");
    }
}

/// Every nested structure of `start..end`.
fn structures(sites: &[Site], start: usize, end: usize) -> Vec<Vec<(usize, usize)>> {
    if start >= end {
        return vec![Vec::new()];
    }
    let mut all = structures(sites, start + 1, end);
    for partner in (start + MIN_SPAN..end).filter(|&j| sites[start].pairs_with(sites[j])) {
        let rests = structures(sites, partner + 1, end);
        for inner in structures(sites, start + 1, partner) {
            all.extend(rests.iter().map(|rest| [&[(start, partner)][..], &inner, rest].concat()));
        }
    }
    all
}

fn enumerate(scores: &Scores, sites: &[Site]) -> (f64, Everything) {
    let (mut total, mut seen) = (0.0, Everything::default());
    for pairs in structures(sites, 0, sites.len()) {
        let mut partners = vec![None; sites.len()];
        for &(i, j) in &pairs {
            (partners[i], partners[j]) = (Some(j), Some(i));
        }
        let too_large = |&(i, j): &(usize, usize)| matches!(loops::branches(&partners, i + 1, j)[..], [(p, q)] if p - i + j - q - 2 > MAX_INTERIOR);
        if pairs.iter().any(too_large) {
            continue;
        }
        let terms = loops::terms(sites, &partners);
        let weight = terms.iter().map(|&term| f64::from(scores.get(term))).sum::<f64>().exp();
        total += weight;
        pairs.iter().for_each(|&(i, j)| seen.pair(i, j, weight));
        terms.iter().for_each(|&term| seen.term(term, weight));
    }
    seen.pairs.values_mut().chain(seen.terms.values_mut()).for_each(|weight| *weight /= total);
    (total.ln(), seen)
}

/// Scores under which every kind of loop is likely, so that a fault in any of them shows.
fn random_scores(rng: &mut Rng) -> Scores {
    Scores::new((0..Term::COUNT).map(|_| rng.random_range(-0.5..0.5)).collect()).unwrap()
}

/// A sequence in which about `pairable` letters are not N.
fn random_sites(rng: &mut Rng, length: usize, pairable: usize) -> Vec<Site> {
    let letter =
        |_| if rng.random_range(0..length) < pairable { rng.random_range(0..4) } else { 4 };
    Site::from_letters((0..length).map(letter))
}

fn sites(letters: &str) -> Vec<Site> {
    Site::all(&letters.parse().unwrap())
}

#[test]
fn partition_function_probabilities_and_counts_equal_enumeration() {
    let mut rng = seeded(1);
    // The long, sparse cases reach the interior-loop limit and cross vector boundaries.
    let sizes = (0..=22).chain([30, 36, 40, 45, 64, 65, 70, 90, 130, 200]);
    for (case, length) in sizes.enumerate() {
        let scores = if case % 3 == 2 { Scores::default() } else { random_scores(&mut rng) };
        let sites = random_sites(&mut rng, length, if length <= 22 { length } else { 15 });
        let (log_z, expected) = enumerate(&scores, &sites);
        let nothing = Everything::default();
        for level in [Level::baseline(), Level::new()] {
            let single = run(level, &Weights::<f32>::new(&scores), &sites, &nothing).unwrap();
            let double = run(level, &Weights::<f64>::new(&scores), &sites, &nothing).unwrap();
            for ((prefixes, seen), tolerance) in [(single, 1e-4), (double, 1e-10)] {
                assert!((prefixes[length] - log_z).abs() < tolerance, "length {length}");
                assert_close(&seen.pairs, &expected.pairs, tolerance);
                assert_close(&seen.terms, &expected.terms, tolerance);
            }
        }
    }
}

#[derive(Clone, Default)]
struct Likely(BTreeMap<(usize, usize), f64>);

impl Observer for Likely {
    fn pair(&mut self, i: usize, j: usize, probability: f64) {
        if probability > 1e-6 {
            self.0.insert((i, j), probability);
        }
    }
}

#[test]
fn windows_at_both_ends_of_the_range_match_double_precision() {
    let mut rng = seeded(2);
    let partition = Partition::new(Scores::default());
    let double = Weights::<f64>::new(partition.scores());
    let hairpin = |arm: usize| "G".repeat(arm) + "AAAA" + &"C".repeat(arm);
    let weak_then_strong =
        |arm| format!("GGGAAAACCC{}{}", "A".repeat(WINDOW - 14 - 2 * arm), hairpin(arm));
    let mut cases =
        vec![random_sites(&mut rng, WINDOW, WINDOW), random_sites(&mut rng, WINDOW, 40)];
    cases.extend([0, 20, 30, 40, 50, 60, 300].map(|arm| sites(&weak_then_strong(arm))));
    for sites in cases {
        let (log_z, seen) = partition.run(&sites, &Likely::default()).unwrap();
        let (expected_log_z, expected) =
            run(Level::new(), &double, &sites, &Likely::default()).unwrap();
        assert!((log_z[WINDOW] - expected_log_z[WINDOW]).abs() < 1e-3);
        assert_close(&seen.0, &expected.0, 1e-3);
    }
}

#[test]
fn the_most_stable_windows_leave_room_in_double_precision() {
    let partition = Partition::new(Scores::default());
    for (five, three) in
        [("G", "C"), ("C", "G"), ("GC", "GC"), ("GGCC", "GGCC"), ("GGC", "GCC"), ("AU", "AU")]
    {
        let arm = |unit: &str| unit.repeat(WINDOW / 2 / unit.len());
        let (log_z, _) =
            partition.run(&sites(&(arm(five) + &arm(three))), &Likely::default()).unwrap();
        let damped = log_z.last().unwrap() - f64::DECAY * WINDOW as f64;
        assert!(damped < f64::RANGE.end.ln() - 100.0, "{five}: {damped}");
    }
}

#[test]
fn absurd_scores_are_an_error() {
    let partition = Partition::new(Scores::new(vec![50.0; Term::COUNT]).unwrap());
    assert!(matches!(
        partition.run(&sites(&"GC".repeat(50)), &Likely::default()),
        Err(Error::Overflow)
    ));
}
