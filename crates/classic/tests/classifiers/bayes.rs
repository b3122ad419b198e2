use ndarray::{Array2, ArrayView1, Axis, array};
use ribolearn_classic::{BayesNet, Distribution, Error, NaiveBayes};
use ribolearn_core::{DenseMatrix, Fit, Labels, Predict, Rows};

use crate::{data::*, hashed::*};

fn answers<F, M>(settings: &F, data: &Parts) -> Array2<f64>
where
    F: Fit<DenseMatrix, Error = Error, Fitted = M>,
    M: Predict<DenseMatrix, Error = Error>,
{
    let model = settings.fit(&data.train, &data.labels, STRICT);
    model.and_then(|model| model.predict(&data.test)).expect("it fits").values().mapv(f64::from)
}

fn first_two(probabilities: Array2<f64>) -> Vec<f64> {
    probabilities.slice_axis(Axis(1), (..2).into()).iter().copied().collect()
}

#[test]
fn naive_bayes_matches_scikit_learn() {
    // model.fit(x[:300], y[:300]).predict_proba(x[300:])[:, :2], version 1.9.1
    let ([real, bits], auto) = (hashed(300, 3, 12), NaiveBayes::default);
    let bernoulli = NaiveBayes { distribution: Distribution::Bernoulli, alpha: 0.1, ..auto() };
    let gaussian =
        NaiveBayes { distribution: Distribution::Gaussian, variance_smoothing: 0.1, ..auto() };
    for (settings, data, expected) in [
        // BernoulliNB(), and BernoulliNB(alpha=0.1)
        (auto(), &bits, [0.000736, 0.378434, 0.518389, 0.463528, 0.033459, 0.719656]),
        (bernoulli, &real, [0.000886, 0.232949, 0.440477, 0.452399, 0.406730, 0.512043]),
        // GaussianNB(), and GaussianNB(var_smoothing=0.1)
        (auto(), &real, [0.0, 0.595712, 1.0, 0.0, 0.0, 0.875635]),
        (gaussian, &bits, [0.0, 0.288571, 0.952842, 0.045965, 0.0, 0.777914]),
    ] {
        assert_close(&first_two(answers(&settings, data)), &expected, 3e-6);
    }
}

#[test]
fn naive_bayes_of_many_classes_has_the_odds_of_each_pair() {
    let labels = Labels::from_iter((0..300).map(|row| format!("{:02}", row % 19)));
    let settings = NaiveBayes { variance_smoothing: 1e-30, ..NaiveBayes::default() };
    for Parts { train, test, .. } in hashed(300, 5, 3) {
        let fit = |rows: Vec<usize>| {
            let labels = labels.select(&rows).names().collect();
            let model = settings.fit(&train.select(&rows), &labels, STRICT).unwrap();
            model.predict(&test).unwrap().values().mapv(f64::from)
        };
        let all = fit(Vec::from_iter(0..300));
        for class in 1..19 {
            let pair = fit(Vec::from_iter((0..300).filter(|row| [0, class].contains(&(row % 19)))));
            let found = &all.column(class) / (&all.column(0) + &all.column(class));
            assert_close(&found.to_vec(), &pair.column(1).to_vec(), 1e-6);
        }
    }
}

#[test]
fn naive_bayes_looks_at_the_last_value_too() {
    let [_, Parts { train, labels, .. }] = hashed(300, 0, 12);
    let fit = |settings: NaiveBayes, last| {
        let mut values = train.values().clone();
        values[[299, 11]] = last;
        let dense = named(values);
        let found = settings.fit(&dense, &labels, STRICT);
        assert_eq!(found, settings.fit(&prefix(&dense, 12), &labels, STRICT));
        found
    };
    let gaussian = NaiveBayes { distribution: Distribution::Gaussian, ..NaiveBayes::default() };
    assert_eq!(fit(NaiveBayes::default(), 0.5), fit(gaussian.clone(), 0.5));
    for settings in [NaiveBayes::default(), gaussian] {
        let error = Error::NotFinite { sample: "299".into(), feature: "11".into() };
        assert_eq!(fit(settings, f32::INFINITY), Err(error));
    }
}

fn tiny(train: Array2<f32>, labels: &[&str], test: Array2<f32>) -> Parts {
    let labels = Labels::from_iter(labels);
    Parts { train: named(train), test: named(test), truth: labels.clone(), labels }
}

#[test]
fn a_feature_that_training_never_saw_still_counts() {
    let data = tiny(Array2::zeros((3, 2)), &["a", "b", "b"], array![[1.0, 0.0]]);
    let (a, b) = (1.0 / 3.0 * (2.0 / 3.0), 2.0 * (1.0 / 4.0) * (3.0 / 4.0));
    let found = first_two(answers(&NaiveBayes::default(), &data));
    assert_close(&found, &[a / (a + b), b / (a + b)], 1e-6);
}

#[test]
fn a_large_constant_does_not_drown_the_other_features() {
    let train = array![[-1.0, 1e9], [1.0, 1e9], [1.0, 1e9], [3.0, 1e9]];
    let data = tiny(train, &["a", "a", "b", "b"], array![[1.5, 1e9]]);
    let found = answers(&NaiveBayes::default(), &data);
    assert_close(&[(found[[0, 1]] / found[[0, 0]]).ln()], &[1.0], 1e-6);
}

#[test]
fn very_long_odds_keep_their_order() {
    let test = Array2::from_shape_fn((400, 1), |(row, _)| (row as f32 - 200.0).powi(5) / 1e4);
    let data = tiny(array![[-2.0], [-1.0], [1.0], [2.0]], &["a", "a", "b", "b"], test);
    let odds = answers(&NaiveBayes::default(), &data).map_axis(Axis(1), |p| p[1] / p[0]);
    assert!(odds.iter().is_sorted_by(|one, next| one < next));
}

#[test]
fn a_network_without_parents_matches_scikit_learn() {
    // x = bits[:, [0, 1, 2, 11]], since the other columns are noise and get no cut
    // CategoricalNB(alpha=0.5).fit(x[:1000], y[:1000]).predict_proba(x[1000:])[:, :2]
    let expected = [0.006789, 0.729859, 0.007265, 0.772152, 0.0, 0.166346];
    let settings = BayesNet { parents: 0, ..BayesNet::default() };
    assert_close(&first_two(answers(&settings, &hashed(1000, 3, 12)[1])), &expected, 1e-6);
}

/// The entropy in bits of `key` over `rows`, and its number of values.
fn entropy<K: Ord>(rows: &[usize], key: impl Fn(usize) -> K) -> (f64, f64) {
    let mut keys = Vec::from_iter(rows.iter().map(|&row| key(row)));
    keys.sort();
    let shares = keys.chunk_by(K::eq).map(|run| run.len() as f64 / rows.len() as f64);
    shares.fold((0.0, 0.0), |(sum, count), share| (sum - share * share.log2(), count + 1.0))
}

/// Fayyad and Irani's cuts, by trying every value.
fn cuts(x: ArrayView1<f32>, y: &[usize], rows: &[usize]) -> Vec<f32> {
    let mut values = Vec::from_iter(rows.iter().map(|&row| x[row]));
    values.sort_by(f32::total_cmp);
    values.dedup();
    let (n, of) = (rows.len() as f64, |rows: &[usize]| entropy(rows, |row| y[row]));
    let tried = values.windows(2).map(|pair| {
        let (low, high): (Vec<_>, Vec<_>) = rows.iter().partition(|&&row| x[row] <= pair[0]);
        let left = (low.len() as f64 * of(&low).0 + high.len() as f64 * of(&high).0) / n;
        (left, pair[0].midpoint(pair[1]), low, high)
    });
    let Some((left, cut, low, high)) = tried.min_by(|one, other| one.0.total_cmp(&other.0)) else {
        return Vec::new();
    };
    let [(e, k), (e1, k1), (e2, k2)] = [rows, &low, &high].map(of);
    let delta = (3_f64.powf(k) - 2.0).log2() - (k * e - k1 * e1 - k2 * e2);
    if e - left <= ((n - 1.0).log2() + delta) / n {
        return Vec::new();
    }
    [cuts(x, y, &low), vec![cut], cuts(x, y, &high)].concat()
}

/// The tree-augmented network, straight from its definition.
fn brute_force(data: &Parts, settings: &BayesNet) -> Vec<f64> {
    let (x, y) = (data.train.values(), data.labels.codes());
    let rows = &Vec::from_iter(0..y.len());
    let cuts = Vec::from_iter(x.columns().into_iter().map(|column| cuts(column, y, rows)));
    let bin = |f: usize, value: f32| cuts[f].iter().filter(|&&cut| value > cut).count();
    let at = |f: usize, row: usize| bin(f, x[[row, f]]);
    let joint = |f, g| entropy(rows, |row| (at(f, row), at(g, row), y[row])).0;
    let left = |f| joint(f, f) - entropy(rows, |row| at(f, row)).0;
    let mut outside = Vec::from_iter((0..x.ncols()).filter(|&f| !cuts[f].is_empty()));
    outside.sort_by(|&f, &g| left(f).total_cmp(&left(g)));
    outside.truncate(settings.max_features);
    assert!(outside.len() > 3 && cuts.iter().any(|cuts| cuts.len() > 1), "the data is too easy");

    let mut tree = vec![(outside.remove(0), None)];
    while !outside.is_empty() {
        let pairs = outside.iter().flat_map(|&f| tree.iter().map(move |&(g, _)| (f, g)));
        let links = pairs.map(|(f, g)| (joint(f, f) + joint(g, g) - joint(f, g), f, g));
        let (_, f, g) = links.max_by(|one, other| one.0.total_cmp(&other.0)).expect("one is left");
        outside.retain(|&other| other != f);
        tree.push((f, Some(g)));
    }
    let posterior = |test: ArrayView1<f32>| {
        let same = |f: usize, row: usize| at(f, row) == bin(f, test[f]);
        let joints = Vec::from_iter(data.labels.rows_by_class().iter().map(|rows| {
            let factors = tree.iter().map(|&(f, parent)| {
                let given = rows.iter().filter(|&&row| parent.is_none_or(|g| same(g, row)));
                let hits = given.clone().filter(|&&row| same(f, row)).count() as f64;
                let added = settings.alpha * (cuts[f].len() + 1) as f64;
                (hits + settings.alpha) / (given.count() as f64 + added)
            });
            rows.len() as f64 * factors.product::<f64>()
        }));
        Vec::from_iter(joints.iter().map(|joint| joint / joints.iter().sum::<f64>()))
    };
    data.test.values().outer_iter().flat_map(posterior).collect()
}

#[test]
fn the_network_matches_a_brute_force_twin() {
    let [mut data, _] = hashed(500, 40, 12);
    for matrix in [&mut data.train, &mut data.test] {
        // Mixtures, so that the features depend on one another.
        let x = matrix.values();
        *matrix = named(Array2::from_shape_fn(x.dim(), |(row, column)| match column {
            4..9 => x[[row, column % 3]] + x[[row, column]] / 4.0,
            _ => x[[row, column]],
        }));
    }
    for (alpha, max_features) in [(0.5, 1000), (2.0, 4)] {
        let settings = BayesNet { alpha, max_features, parents: 1 };
        assert_close(
            &Vec::from_iter(answers(&settings, &data)),
            &brute_force(&data, &settings),
            1e-6,
        );
    }
}
