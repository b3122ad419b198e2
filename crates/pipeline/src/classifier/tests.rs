use std::sync::Mutex;

use ndarray::Array2;
use rand::RngExt;
use ribolearn_core::{DenseMatrix, Progress, Rows, SparseMatrix, seeded};

use super::*;
use crate::{Recipe, genes::GeneRecipe};

fn classifier(text: &str) -> Classifier {
    text.parse::<Recipe>().unwrap().classifier.unwrap()
}

fn candidates(text: &str) -> Vec<Classifier> {
    let Classifier::Grid(grid) = classifier(text) else { panic!("not a grid") };
    grid.candidates().unwrap()
}

#[derive(Default)]
struct Log(Mutex<String>);

impl Progress for Log {
    fn start(&self, _: &str, _: usize) {}
    fn advance(&self, _: usize) {}
    fn note(&self, message: &str) {
        self.0.lock().unwrap().push_str(message);
    }
}

fn sparse(values: Array2<f32>) -> SparseMatrix {
    let names = |count| Names::from_iter((0..count).map(|index: usize| index.to_string()));
    let (ids, schema) = (names(values.nrows()), names(values.ncols()));
    SparseMatrix::new(ids, schema, values.to_sparse().into_owned()).unwrap()
}

/// The class is the sum of two features modulo `classes`, of which one alone says nothing.
fn chequered(classes: usize) -> (SparseMatrix, Labels) {
    let mut rng = seeded(1);
    let values = Array2::from_shape_fn((240, 2), |_| rng.random_range(0..classes) as f32);
    let class = |row: usize| ((values[[row, 0]] + values[[row, 1]]) as usize % classes).to_string();
    let labels = (0..240).map(class).collect();
    (sparse(values), labels)
}

fn fit(text: &str, features: &SparseMatrix, labels: &Labels) -> (FittedClassifier, String) {
    let log = Log::default();
    let fitted = classifier(text).fit(features, labels, Context { seed: 1, progress: &log });
    (fitted.unwrap(), log.0.into_inner().unwrap())
}

fn predict(fitted: &FittedClassifier, features: &SparseMatrix) -> DenseMatrix {
    fitted.predict(features).unwrap()
}

#[test]
fn a_grid_has_each_combination_once() {
    let found = candidates(
        "[classifier.grid.cnn]\nkernels = [[2], [2, 3]]\nwidth = 3\ntraining.epochs = [1, 2, 3]",
    );
    let expected = [1, 2, 3].into_iter().flat_map(|epochs| {
        ["[2]", "[2, 3]"].map(|kernels| {
            let settings = format!("kernels = {kernels}\nwidth = 3\ntraining.epochs = {epochs}");
            classifier(&format!("[classifier.cnn]\n{settings}"))
        })
    });
    assert_eq!(found, Vec::from_iter(expected));
    let plain = classifier("[classifier.cnn]\nkernels = [2, 3]");
    assert_eq!(candidates("[classifier.grid.cnn]\nkernels = [2, 3]"), [plain]);
    assert_eq!(candidates("[classifier.grid.cnn_lstm]\nkernels = [2, 3]").len(), 2);
}

#[test]
fn a_faulty_grid_is_refused_when_a_recipe_of_either_kind_is_read() {
    let many = format!("{:?}", Vec::from_iter(1..=17));
    for (text, part) in [
        ("classifier = 'grid'", "one method"),
        ("[classifier.grid]\nfold = 3\nlogistic.c = [1, 2]", "\"fold\""),
        ("[classifier.grid]\nfolds = 1\nlogistic.c = [1, 2]", "`folds`"),
        ("[classifier.grid.oracle]", "unknown variant `oracle`"),
        ("[classifier.grid.grid.logistic]", "another grid"),
        ("[classifier.grid.logistic]\nk = [1, 2]", "unknown field `k`"),
        ("[classifier.grid.logistic]\nc = [1, -1]", "`c` must be"),
        ("[classifier.grid.logistic]\nc = [1, 'high']", "in `c`"),
        ("[classifier.grid.logistic]\nc = []", "`logistic.c` lists no value"),
        (&format!("[classifier.grid.logistic]\nc = {many}\nmax_iterations = {many}"), "than 256"),
    ] {
        for error in [text.parse::<Recipe>().unwrap_err(), text.parse::<GeneRecipe>().unwrap_err()]
        {
            assert!(error.to_string().contains(part), "{error}");
        }
    }
}

#[test]
fn a_grid_refits_the_settings_that_can_learn_the_classes() {
    for (classes, measure) in [(2, "ROC AUC"), (3, "accuracy")] {
        let (features, labels) = chequered(classes);
        let (found, log) = fit("[classifier.grid.boosting]\ndepth = [1, 5, 6]", &features, &labels);
        assert_eq!(
            log,
            format!("grid search chose boosting.depth = 5: {measure} 1.0000 in 3 folds")
        );
        let (alone, _) = fit("[classifier.boosting]\ndepth = 5", &features, &labels);
        assert_eq!(found.settings(), alone.settings());
        assert_eq!(predict(&found, &features), predict(&alone, &features));
    }
}

#[test]
fn by_accuracy_a_grid_passes_over_a_penalty_that_ranks_well_but_calls_nothing() {
    let features = sparse(Array2::from_shape_fn((60, 1), |(row, _)| row as f32 / 60.0));
    let labels = Labels::from_iter((0..60).map(|row| ["a", "b"][row / 45]));
    for (by_accuracy, winner) in [(false, "c = 0.001:"), (true, "c = 1000:")] {
        let grid =
            format!("[classifier.grid]\nby_accuracy = {by_accuracy}\nlogistic.c = [0.001, 1000]");
        let (_, log) = fit(&grid, &features, &labels);
        assert!(log.contains(winner), "{log}");
    }
}

#[test]
fn a_grid_is_not_scored_on_the_rows_that_it_fits() {
    let mut rng = seeded(2);
    let features = sparse(Array2::from_shape_fn((300, 4), |_| rng.random()));
    let labels = Labels::from_iter(["a", "b"].repeat(150));
    let (_, log) = fit("[classifier.grid.boosting]\ndepth = [1, 8]", &features, &labels);
    let score: f64 = log.split(' ').nth_back(3).unwrap().parse().unwrap();
    assert!(score < 0.62, "{log}");
}

#[test]
fn small_classes_get_fewer_folds_or_the_first_combination() {
    for (sizes, part) in [
        (&[9, 2][..], "in 2 folds"),
        (&[9, 9, 1], "in 3 folds"),
        (&[9, 1], "so it took logistic.c = 2"),
        (&[9, 1, 1], "so it took logistic.c = 2"),
    ] {
        let names =
            sizes.iter().enumerate().flat_map(|(class, &size)| vec![class.to_string(); size]);
        let labels = Labels::from_iter(names);
        let code = |(row, _): (usize, usize)| labels.codes()[row] as f32;
        let features = sparse(Array2::from_shape_fn((labels.row_count(), 1), code));
        let (_, log) = fit("[classifier.grid.logistic]\nc = [2, 3]", &features, &labels);
        assert!(log.contains(part), "{log}");
    }
}
