use ndarray::Array2;
use ribolearn_classic::Boosting;
use ribolearn_core::{Context, DenseMatrix, Fit, FitPrefixes, Labels, Predict, Rows};

use crate::data::*;

fn fitted(settings: &Boosting, (matrix, labels): &(DenseMatrix, Labels), seed: u64) -> DenseMatrix {
    let model = settings.fit(matrix, labels, Context::silent(seed));
    model.and_then(|model| model.predict(matrix)).expect("it fits")
}

/// Boosting that tries every value of every column at every node.
struct BruteForce<'a> {
    settings: &'a Boosting,
    values: &'a Array2<f32>,
    codes: &'a [usize],
    margins: Vec<f64>,
}

impl BruteForce<'_> {
    fn share(&self, row: usize) -> f64 {
        1.0 / (1.0 + (-self.margins[row]).exp())
    }

    /// The value and the score of a leaf, if `rows` may be one.
    fn leaf(&self, rows: &[usize]) -> Option<(f64, f64)> {
        let first: f64 = rows.iter().map(|&row| self.share(row) - self.codes[row] as f64).sum();
        let second: f64 = rows.iter().map(|&row| self.share(row) * (1.0 - self.share(row))).sum();
        let step = -first / (second + self.settings.lambda);
        (second >= self.settings.min_child_weight).then_some((step, -first * step))
    }

    fn grow(&mut self, rows: &[usize], depth: usize) {
        let (step, whole) = self.leaf(rows).expect("a split leaves enough");
        let (mut best, mut sides) = (whole + 1e-6, None);
        for column in self.values.columns().into_iter().filter(|_| depth > 0) {
            let mut limits = Vec::from_iter(rows.iter().map(|&row| column[row]));
            limits.sort_by(f32::total_cmp);
            limits.dedup();
            for limit in limits {
                let (left, right): (Vec<_>, Vec<_>) =
                    rows.iter().partition(|&&row| column[row] <= limit);
                if let (Some(one), Some(other)) = (self.leaf(&left), self.leaf(&right))
                    && one.1 + other.1 > best + 1e-9
                {
                    (best, sides) = (one.1 + other.1, Some([left, right]));
                }
            }
        }
        match sides {
            Some(sides) => sides.iter().for_each(|side| self.grow(side, depth - 1)),
            None => {
                rows.iter().for_each(|&row| self.margins[row] += self.settings.learning_rate * step)
            }
        }
    }
}

#[test]
fn trees_match_a_brute_force_search() {
    // Large nodes, whose histograms are subtracted, and small ones; more columns than one block.
    for (rows, columns, lambda, min_child_weight) in [(700, 10, 1.0, 1.0), (250, 45, 0.0, 2.5)] {
        let data = random(rows, columns, 1);
        let settings =
            &Boosting { trees: 4, depth: 4, lambda, min_child_weight, ..Boosting::default() };
        let (values, codes) = (data.0.values(), data.1.codes());
        let high = codes.iter().sum::<usize>() as f64;
        let margins = vec![(high / (rows as f64 - high)).ln(); rows];
        let mut twin = BruteForce { settings, values, codes, margins };
        for _ in 0..settings.trees {
            twin.grow(&Vec::from_iter(0..rows), settings.depth);
        }
        let expected = Vec::from_iter((0..rows).map(|row| twin.share(row)));
        assert_close(&second(&fitted(settings, &data, 0)), &expected, 1e-6);
    }
}

#[test]
fn rows_with_equal_values_are_never_parted() {
    // The first column would be perfect if its twenty ones could be told apart by their order.
    let ones = [0..20, 0..6];
    let values =
        Array2::from_shape_fn((200, 2), |(row, column)| f32::from(ones[column].contains(&row)));
    let labels = (0..200).map(|row| (row < 10).to_string()).collect();
    let settings =
        Boosting { trees: 1, depth: 1, min_child_weight: 0.0, lambda: 0.0, ..Boosting::default() };
    let found = second(&fitted(&settings, &(named(values), labels), 0));
    assert!(found[5] > found[6] && found[6] == found[199]);
}

#[test]
fn probabilities_match_xgboost() {
    // XGBClassifier(n_estimators=10, max_depth=3).fit(x, y).predict_proba(x)[:6, 1], version 3.2.0
    let two = [0.743196, 0.155353, 0.05012, 0.789327, 0.184936, 0.876879];
    let three = [0.05886, 0.091238, 0.014961, 0.566312, 0.072876, 0.081616];
    let settings = Boosting { trees: 10, depth: 3, ..Boosting::default() };
    for (limits, expected) in [(&[0.0][..], two), (&[0.0, 3.0], three)] {
        assert_close(&second(&fitted(&settings, &formula(limits), 0))[..6], &expected, 1e-5);
    }
}

#[test]
fn prefixes_equal_cold_fits() {
    let ((train, labels), test) = (random(200, 60, 2), random(40, 60, 3).0);
    let widths = [0, 1, 2, 17, 45, 60];
    for share in [1.0, 0.6] {
        let settings =
            Boosting { trees: 8, row_share: share, column_share: share, ..Boosting::default() };
        let swept = settings.predict_prefixes(
            &prefix(&train, 60),
            &labels,
            &prefix(&test, 60),
            &widths,
            STRICT,
        );
        let cold = |width| {
            settings.fit(&prefix(&train, width), &labels, STRICT)?.predict(&prefix(&test, width))
        };
        assert_eq!(swept.unwrap(), widths.map(|width| cold(width).unwrap()));
    }
}

#[test]
fn the_seed_matters_only_when_subsampling() {
    let data = random(200, 20, 4);
    for (row_share, column_share, matters) in
        [(1.0, 1.0, false), (0.5, 1.0, true), (1.0, 0.5, true)]
    {
        let settings = Boosting { trees: 3, row_share, column_share, ..Boosting::default() };
        assert_eq!(fitted(&settings, &data, 1) != fitted(&settings, &data, 2), matters);
    }
}

#[test]
fn a_class_without_rows_has_no_probability() {
    let (matrix, labels) = formula(&[0.0, 3.0]);
    let rows = Vec::from_iter((0..120).filter(|&row| labels.codes()[row] != 1));
    let found = fitted(&Boosting::default(), &(matrix.select(&rows), labels.select(&rows)), 0);
    assert_eq!(second(&found), vec![0.0; rows.len()]);
}

#[test]
fn probabilities_stay_finite_without_any_regularisation() {
    let settings = Boosting {
        trees: 200,
        learning_rate: 1.0,
        lambda: 0.0,
        min_child_weight: 0.0,
        row_share: 0.5,
        ..Boosting::default()
    };
    assert!(
        fitted(&settings, &formula(&[0.0, 3.0]), 0).values().iter().all(|share| share.is_finite())
    );
}
