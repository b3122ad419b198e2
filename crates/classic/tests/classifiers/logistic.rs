use linfa::traits::Fit as _;
use ndarray::{Array1, Array2, Axis, aview1};
use rayon::ThreadPoolBuilder;
use ribolearn_classic::{Error, FittedLogistic, Logistic};
use ribolearn_core::{Context, DenseMatrix, Fit, FitPrefixes, Labels, Predict, Rows, Tensors};
use sprs::CsMat;

use crate::data::*;

/// Fits in few iterations, and checks the gradient of the objective at the answer against the default tolerance.
#[track_caller]
fn assert_optimal(values: Array2<f32>, labels: &Labels) {
    let exact = values.mapv(f64::from);
    let settings = Logistic { max_iterations: 150, ..Logistic::default() };
    let model = settings.fit(&named(values), labels, STRICT).expect("it fits");
    let weights = aview1(model.weights());
    let signs = Array1::from_iter(labels.codes().iter().map(|&code| 1.0 - 2.0 * code as f64));
    let against = (exact.dot(&weights) + model.intercept()) * &signs;
    let objective = weights.dot(&weights) / 2.0 + against.exp().mapv(f64::ln_1p).sum();
    let residuals = signs / ((-against).exp() + 1.0);
    assert!(residuals.sum().abs() < 1e-5 * residuals.abs().sum());
    let centred = &exact - exact.sum_axis(Axis(0)) / exact.nrows() as f64;
    let gradient = centred.t().dot(&residuals) + weights;
    assert!(gradient.dot(&gradient) / 2.0 < 1.1e-5 * objective);
}

#[track_caller]
fn assert_prefixes_match_cold_fits(train: &DenseMatrix, labels: &Labels, widths: &[usize]) {
    let (model, all) = (Logistic::default(), train.schema().len());
    let test = random(30, all, 9).0;
    let swept =
        model.predict_prefixes(&prefix(train, all), labels, &prefix(&test, all), widths, STRICT);
    let swept = swept.expect("it sweeps");
    assert_eq!(swept.len(), widths.len());
    for (found, &width) in swept.iter().zip(widths) {
        let cold = Logistic { tolerance: 1e-9, ..model }.fit(&prefix(train, width), labels, STRICT);
        let expected = cold.and_then(|cold| cold.predict(&prefix(&test, width))).expect("it fits");
        assert_close(&second(found), &second(&expected), 5e-3);
    }
}

#[test]
fn weights_match_scikit_learn() {
    // LogisticRegression(C=0.5, tol=1e-12, solver="newton-cholesky").fit(x, y), version 1.9.1
    let (matrix, labels) = formula(&[0.0]);
    let settings = Logistic { c: 0.5, tolerance: 1e-12, ..Logistic::default() };
    let model = settings.fit(&matrix, &labels, STRICT).unwrap();
    assert_close(model.weights(), &[0.1779657, -0.1558664, 0.1489364, 0.4131853], 1e-6);
    assert_close(&[model.intercept()], &[0.3736129], 1e-6);
}

#[test]
fn probabilities_match_linfa() {
    for (rows, columns, c) in [(700, 30, 1.0), (60, 900, 0.1), (300, 200, 5.0)] {
        let (matrix, labels) = random(rows, columns, 1);
        let records = linfa_ndarray::Array2::from_shape_fn((rows, columns), |at| {
            f64::from(matrix.values()[at])
        });
        let dataset = linfa::Dataset::new(records, linfa_ndarray::arr1(labels.codes()));
        let peer = linfa_logistic::LogisticRegression::new().alpha(1.0 / c).max_iterations(2000);
        let peer = peer.gradient_tolerance(1e-6).fit(&dataset).unwrap();
        let mut expected = peer.predict_probabilities(&dataset.records);
        if peer.labels().pos.class == 0 {
            expected = 1.0 - expected;
        }
        let model = Logistic { c, ..Logistic::default() }.fit(&matrix, &labels, STRICT).unwrap();
        assert_close(&second(&model.predict(&matrix).unwrap()), &expected.to_vec(), 2e-3);
    }
}

#[test]
fn correlated_columns_of_any_scale_converge() {
    // With one value in five, the matrix is kept sparse.
    for (rows, columns, gap) in [(1500, 150, 1), (1500, 150, 5), (80, 6000, 1), (80, 6000, 5)] {
        let (matrix, labels) = random(rows, columns, 2);
        let values = matrix.values();
        let unscaled = |(row, column): (usize, usize)| {
            (values[[row, column]] + 2.0 * values[[row, 0]]).exp()
                * 10_f32.powi(column as i32 % 7 - 3)
                * f32::from((row + column / 7) % gap == 0)
        };
        assert_optimal(Array2::from_shape_fn((rows, columns), unscaled), &labels);
    }
}

#[test]
fn a_dense_fit_is_optimal_whatever_the_storage_and_threads() {
    // Several tasks, and sizes that fill no whole vector.
    let (matrix, labels) = random(4099, 131, 10);
    for values in [matrix.values() + 0.01, matrix.values().clone()] {
        assert_optimal(values.clone(), &labels);
        let (dense, settings) = (named(values), Logistic::default());
        let (sparse, pool) =
            (prefix(&dense, 131), |n| ThreadPoolBuilder::new().num_threads(n).build());
        let one = pool(1).unwrap().install(|| settings.fit(&dense, &labels, STRICT).unwrap());
        let many = pool(5).unwrap().install(|| settings.fit(&sparse, &labels, STRICT).unwrap());
        assert_eq!(one, many);
        assert_eq!(one.predict(&dense), one.predict(&sparse));
    }
}

#[test]
fn columns_far_from_zero_converge() {
    let (matrix, labels) = random(300, 20, 3);
    assert_optimal(matrix.values() + 1e5, &labels);
}

#[test]
fn separable_classes_converge() {
    let values = random(300, 20, 4).0.values() * 1000.0;
    let labels = values.column(0).iter().map(|value| (*value > 0.0).to_string()).collect();
    assert_optimal(values, &labels);
}

#[test]
fn tiny_features_still_get_their_weights() {
    let labels = Labels::from_iter(["a", "a", "b", "b"]);
    let matrix = named(ndarray::array![[0.0], [0.0], [1e-4], [1e-4]]);
    let model = Logistic::default().fit(&matrix, &labels, STRICT).unwrap();
    // Every probability stays at ½, so the weight is Σ x (y − ½).
    assert_close(model.weights(), &[1e-4], 1e-9);
}

#[test]
fn empty_columns_change_nothing() {
    let (matrix, labels) = random(100, 20, 5);
    let narrow = Logistic::default().fit(&matrix, &labels, STRICT).unwrap();
    let (starts, columns, values) = prefix(&matrix, 20).values().clone().into_raw_storage();
    let columns = columns.iter().map(|column| column * 10_000).collect();
    let wide = named(CsMat::new((100, 200_000), starts, columns, values));
    let wide = Logistic::default().fit(&wide, &labels, STRICT).unwrap();
    assert!(wide.weights().iter().step_by(10_000).eq(narrow.weights()));
}

#[test]
fn prefixes_match_cold_fits() {
    let (train, labels) = random(120, 1400, 6);
    let widths = Vec::from_iter([0, 1, 2, 3, 3].into_iter().chain((1..=50).map(|step| step * 28)));
    assert_prefixes_match_cold_fits(&train, &labels, &widths);
}

#[test]
fn prefixes_match_cold_fits_where_single_precision_is_too_coarse() {
    let (train, labels) = random(200, 40, 7);
    let mut values = train.values().clone();
    values.column_mut(30).mapv_inplace(|value| value * 1e8);
    assert_prefixes_match_cold_fits(&named(values), &labels, &Vec::from_iter(1..=40));
}

#[test]
fn running_out_of_iterations_is_a_warning() {
    let (matrix, labels) = random(100, 300, 8);
    let (settings, matrix) =
        (Logistic { max_iterations: 1, ..Logistic::default() }, prefix(&matrix, 300));
    let log = Log::default();
    let context = Context { seed: 0, progress: &log };
    settings.fit(&matrix, &labels, context).unwrap();
    settings.predict_prefixes(&matrix, &labels, &matrix, &[0, 200, 300], context).unwrap();
    let log = log.0.into_inner().unwrap();
    assert!(log.contains("in 1 of 1 fits") && log.contains("in 2 of 3 fits"), "{log}");
}

#[test]
fn three_classes_match_scikit_learn() {
    // OneVsRestClassifier(LogisticRegression(C=0.5, tol=1e-12, solver="newton-cholesky"))
    //     .fit(x, y).predict_proba(x[:2]), version 1.9.1
    let (matrix, labels) = formula(&[0.0, 3.0]);
    let settings = Logistic { c: 0.5, tolerance: 1e-12, ..Logistic::default() };
    let found = settings.fit(&matrix, &labels, STRICT).unwrap().predict(&matrix).unwrap();
    let found = Vec::from_iter(found.values().iter().take(6).map(|&share| f64::from(share)));
    assert_close(&found, &[0.6610438, 0.3354237, 0.0035325, 0.5441789, 0.1755323, 0.2802889], 1e-6);
}

#[test]
fn classes_that_are_fitted_together_match_fits_of_their_own() {
    let limits = Vec::from_iter((-9..9).map(|limit| limit as f32));
    let (matrix, labels) = formula(&limits);
    assert!(labels.classes().len() > 16);
    // With the second scale, single precision is too coarse.
    for scale in [1.0, 1e8] {
        let matrix = named(matrix.values() * &aview1(&[1.0, scale, 1.0, 1.0]));
        let fit = |labels| Logistic::default().fit(&matrix, &labels, STRICT).unwrap();
        let alone = Vec::from_iter((0..labels.classes().len()).map(|class| {
            let labels = labels.codes().iter().map(|&code| (code == class).to_string()).collect();
            second(&fit(labels).predict(&matrix).unwrap())
        }));
        let together = fit(labels.clone()).predict(&matrix).unwrap();
        for ((row, class), &found) in together.values().indexed_iter() {
            let expected = alone[class][row] / alone.iter().map(|shares| shares[row]).sum::<f64>();
            assert_close(&[found.into()], &[expected], 5e-3);
        }
    }
}

#[test]
fn a_class_without_training_rows_is_never_predicted() {
    let (matrix, labels) = formula(&[0.0, 3.0]);
    let rows = Vec::from_iter((0..120).filter(|&row| labels.codes()[row] != 1));
    let model = Logistic::default().fit(&matrix.select(&rows), &labels.select(&rows), STRICT);
    assert_eq!(second(&model.unwrap().predict(&matrix).unwrap()), [0.0; 120]);
}

#[test]
fn a_sweep_refuses_three_classes() {
    let (matrix, labels) = formula(&[0.0, 3.0]);
    let matrix = prefix(&matrix, 4);
    let found = Logistic::default().predict_prefixes(&matrix, &labels, &matrix, &[4], STRICT);
    assert_eq!(found, Err(Error::TooManyClasses { found: 3 }));
}

#[test]
fn tensors_give_back_the_same_model_unless_they_are_damaged() {
    for limits in [&[0.0][..], &[-2.0, 0.0, 3.0]] {
        let ((matrix, labels), settings) = (formula(limits), Logistic::default());
        let model = settings.fit(&matrix, &labels, STRICT).unwrap();
        let load = |change: fn(&mut Tensors)| {
            let (schema, mut tensors) = (matrix.schema().clone(), model.tensors());
            change(&mut tensors);
            FittedLogistic::from_tensors(&settings, schema, labels.classes().clone(), tensors)
        };
        assert_eq!(load(|_| {}).as_ref(), Ok(&model));
        let damages: [fn(&mut Tensors); 4] = [
            |tensors| drop(tensors.pop_first()),
            |tensors| drop(tensors.insert("other".into(), tensors["weights"].clone())),
            |tensors| drop(tensors.insert("intercepts".into(), tensors["weights"].clone())),
            |tensors| tensors.values_mut().for_each(|tensor| tensor.fill(f32::NAN)),
        ];
        for damage in damages {
            assert!(matches!(load(damage), Err(Error::Tensors(_))));
        }
    }
}
