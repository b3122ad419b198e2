//! The metrics against scikit-learn and against their definitions.

use rand::RngExt;
use ribolearn_core::seeded;
use ribolearn_eval::{ClassMetrics, Confusion, Metrics};

#[track_caller]
fn assert_close<const N: usize>(found: [f64; N], expected: [f64; N]) {
    let close = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-9);
    assert!(close, "{found:?} is not {expected:?}");
}

fn overall(m: Metrics) -> [f64; 7] {
    [m.accuracy, m.balanced_accuracy, m.sensitivity, m.specificity, m.precision, m.f_score, m.mcc]
}

fn of_class(m: &ClassMetrics) -> [f64; 6] {
    [m.accuracy, m.sensitivity, m.specificity, m.precision, m.f_score, m.mcc]
}

#[test]
fn metrics_equal_those_of_scikit_learn() {
    // `d` is never predicted and `n` is never true. Means are with `labels=list("abcd")`.
    let truth = "a a a a a b b b b c c d".split(' ');
    let predicted = "a a a b n b b a c c c b".split(' ');
    let confusion = Confusion::from_pairs(truth.zip(predicted));
    assert_close(
        overall(confusion.metrics()),
        [0.5833333333, 0.525, 0.525, 0.8767857143, 0.4791666667, 0.4916666667, 0.4200840252],
    );

    let classes = confusion.per_class();
    let supports = Vec::from_iter(classes.iter().map(|class| (&class.class[..], class.support)));
    assert_eq!(supports, [("a", 5), ("b", 4), ("c", 2), ("d", 1)]);
    assert_close(of_class(&classes[1]), [0.6666666667, 0.5, 0.75, 0.5, 0.5, 0.25]);
}

#[test]
fn zero_denominators_give_zero() {
    assert_eq!(overall(Confusion::default().metrics()), [0.0; 7]);
    let one_class = Confusion::from_pairs([("a", "a")]).metrics();
    assert_eq!(overall(one_class), [1.0, 1.0, 1.0, 0.0, 1.0, 1.0, 0.0]);
    assert_eq!(overall(Confusion::from_pairs([("a", "none")]).metrics()), [0.0; 7]);
}

type Pair<'a> = (&'a str, &'a str);

fn or_zero(value: f64) -> f64 {
    if value.is_finite() { value } else { 0.0 }
}

/// Pearson's correlation of the one-hot columns of `classes`, summed sample by sample.
fn correlation(pairs: &[Pair], classes: &[&str]) -> f64 {
    let centred = |column: Vec<f64>| {
        let mean = column.iter().sum::<f64>() / column.len() as f64;
        column.into_iter().map(move |value| value - mean)
    };
    let (mut xy, mut xx, mut yy) = (0.0, 0.0, 0.0);
    for &class in classes {
        let truth = centred(pairs.iter().map(|pair| f64::from(pair.0 == class)).collect());
        let predicted = centred(pairs.iter().map(|pair| f64::from(pair.1 == class)).collect());
        for (x, y) in truth.zip(predicted) {
            (xy, xx, yy) = (xy + x * y, xx + x * x, yy + y * y);
        }
    }
    or_zero(xy / f64::sqrt(xx * yy))
}

fn naive(pairs: &[Pair], class: &str) -> [f64; 6] {
    let count = |cell| pairs.iter().filter(|p| (p.0 == class, p.1 == class) == cell).count() as f64;
    let [tp, fn_, fp, tn] = [(true, true), (true, false), (false, true), (false, false)].map(count);
    let (recall, precision) = (tp / (tp + fn_), tp / (tp + fp));
    let f_score = 2.0 * precision * recall / (precision + recall);
    let accuracy = (tp + tn) / pairs.len() as f64;
    [accuracy, recall, tn / (tn + fp), precision, f_score, correlation(pairs, &[class])]
        .map(or_zero)
}

#[test]
fn metrics_equal_brute_force_on_random_predictions() {
    let names = ["a", "b", "c", "none"];
    let mut rng = seeded(1);
    for _ in 0..500 {
        let pairs: Vec<Pair> = (0..rng.random_range(1..25))
            .map(|_| (names[rng.random_range(0..3)], names[rng.random_range(0..4)]))
            .collect();
        let confusion = Confusion::from_pairs(pairs.clone());

        let present = names.iter().filter(|&&class| pairs.iter().any(|pair| pair.0 == class));
        let expected = Vec::from_iter(present.map(|class| naive(&pairs, class)));
        assert_eq!(confusion.per_class().len(), expected.len());
        for (found, &expected) in confusion.per_class().iter().zip(&expected) {
            assert_close(of_class(found), expected);
        }

        let mean =
            |i: usize| expected.iter().map(|row| row[i]).sum::<f64>() / expected.len() as f64;
        let accuracy = pairs.iter().filter(|p| p.0 == p.1).count() as f64 / pairs.len() as f64;
        assert_close(
            overall(confusion.metrics()),
            [accuracy, mean(1), mean(1), mean(2), mean(3), mean(4), correlation(&pairs, &names)],
        );
    }
}
