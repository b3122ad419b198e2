use rayon::ThreadPoolBuilder;
use ribolearn_core::Predict;

use super::*;

#[test]
fn a_few_rows_a_class_are_learnt_with_no_early_stop() {
    for rows in [6, 60] {
        let ((matrix, labels), log) = (data(rows, 100, 1), Log::default());
        let fitted = Cnn::default().fit(&matrix, &labels, Context { seed: 1, progress: &log });
        let (unseen, truth) = data(90, 100, 2);
        let predicted = fitted.unwrap().predict(&unseen).unwrap();
        let pairs = predicted.row_maxima().zip(truth.codes());
        let sure_and_right = pairs.filter(|&((class, p), &code)| class == code && p > 0.5).count();
        assert!(sure_and_right >= 85, "{sure_and_right} of 90 after {rows} rows");

        let (planned, done) = log.planned_and_done.into_inner().unwrap();
        assert_eq!(planned, done);
        assert_eq!(log.notes.into_inner().unwrap().len(), Training::default().epochs);
    }
}

#[test]
fn overfitting_stops_training_and_restores_the_best_epoch() {
    // The features say nothing of the labels, so all that is learnt harms the validation rows.
    let (matrix, _) = data(200, 100, 1);
    let labels = Labels::from_iter((0..200).map(|row| ["x", "y"][row % 2]));
    let mut cnn = Cnn { hidden: 32, dropout: 0.0, ..Cnn::default() };
    cnn.training = Training { epochs: 30, validation_fraction: 0.4, ..Training::default() };
    let mut run = |patience| {
        let log = Log::default();
        cnn.training.patience = patience;
        let fitted = cnn.fit(&matrix, &labels, Context { seed: 1, progress: &log }).unwrap();
        (log.notes.into_inner().unwrap().len(), fitted.tensors())
    };
    let ((early, first), (late, second)) = (run(3), run(6));
    assert_eq!(late, early + 3);
    assert!(first == second);
}

#[test]
fn weights_depend_on_the_seed_but_not_on_threads_or_other_fits() {
    // Enough features that every kernel cuts its work into several tasks.
    let (matrix, labels) = data(24, 1200, 1);
    let run = |threads, seed| {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            let fitted = quick().fit(&matrix, &labels, Context::silent(seed)).unwrap();
            (fitted.tensors(), fitted.predict(&matrix).unwrap())
        })
    };
    let alone = run(1, 1);
    let [two, five, other_seed] = std::thread::scope(|scope| {
        [(2, 1), (5, 1), (2, 2)]
            .map(|(threads, seed)| scope.spawn(move || run(threads, seed)))
            .map(|thread| thread.join().unwrap())
    });
    assert!(two == alone && five == alone);
    assert!(other_seed != alone);
}

#[test]
fn the_fewest_features_and_two_rows_are_enough() {
    assert!(fit(&quick(), &data(2, 16, 1)).is_ok());
}

#[test]
fn variants_are_trained_on_and_must_match_their_rows() {
    let (informative, labels) = data(60, 100, 1);
    let blank = matrix(Array2::zeros((60, 100)));
    let fit = |variants| {
        let input = ribolearn_core::Augmented { original: blank.clone(), variants };
        Cnn { hidden: 32, ..Cnn::default() }.fit(&input, &labels, Context::silent(1))
    };
    let predicted = fit(vec![informative.clone()]).unwrap().predict(&informative).unwrap();
    assert!(predicted.row_maxima().map(|(class, _)| class).eq(labels.codes().iter().copied()));
    assert!(matches!(fit(vec![data(59, 100, 1).0]), Err(Error::Mismatch(_))));
}

#[test]
fn sgd_learns_and_a_longer_fit_continues_a_shorter_one() {
    let ((matrix, labels), mut cnn) = (data(60, 100, 1), Cnn { hidden: 32, ..Cnn::default() });
    cnn.training = toml::from_str("optimizer = 'sgd'\nlearning_rate = 0.05").unwrap();
    let mut run = |epochs| {
        let log = Log::default();
        cnn.training.epochs = epochs;
        let fitted = cnn.fit(&matrix, &labels, Context { seed: 1, progress: &log }).unwrap();
        (log.notes.into_inner().unwrap(), fitted.predict(&matrix).unwrap())
    };
    // The rate is constant, so an epoch does not depend on how many are planned.
    let ((short, _), (long, predicted)) = (run(2), run(20));
    assert_eq!(short, long[..2]);
    assert!(predicted.row_maxima().map(|(class, _)| class).eq(labels.codes().iter().copied()));
}
