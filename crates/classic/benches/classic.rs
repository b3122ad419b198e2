//! Fitting and applying each classifier, on random real values and on random bits.

use divan::Bencher;
use ndarray::Array2;
use rand::RngExt;
use ribolearn_classic::{Boosting, Error, Forest, Logistic, NaiveBayes, Neighbours, Svm};
use ribolearn_core::{
    Context, DenseMatrix, Fit, FitPrefixes, Labels, Names, Predict, SparseMatrix, Storage, seeded,
};

const SHAPE: (usize, usize) = (1_000, 256);

fn main() {
    divan::main();
}

/// Two classes, which differ a little in every column.
fn data(cells: &str) -> (DenseMatrix, Labels) {
    let mut rng = seeded(1);
    let values = Array2::from_shape_fn(SHAPE, |(row, column)| {
        let value = rng.random::<f32>() + 0.05 * ((row + column) % 2) as f32;
        if cells == "bits" { f32::from(value > 0.7) } else { value }
    });
    let names = |count: usize| Names::from_iter((0..count).map(|index| index.to_string()));
    let matrix = DenseMatrix::new(names(SHAPE.0), names(SHAPE.1), values).expect("the names fit");
    (matrix, (0..SHAPE.0).map(|row| ["even", "odd"][row % 2]).collect())
}

fn fit_and_predict<C, M>(bencher: Bencher, classifier: C, (matrix, labels): (M, Labels))
where
    C: Fit<M, Error = Error, Fitted: Predict<M, Error = Error>>,
{
    bencher.bench_local(|| {
        let fitted = classifier.fit(&matrix, &labels, Context::silent(1));
        fitted.and_then(|fitted| fitted.predict(&matrix)).expect("the data are valid")
    });
}

macro_rules! classifiers {
    ($($name:ident: $Classifier:ty),*) => {$(
        #[divan::bench(args = ["reals", "bits"], max_time = 1)]
        fn $name(bencher: Bencher, cells: &str) {
            fit_and_predict(bencher, <$Classifier>::default(), data(cells));
        }
    )*};
}

classifiers! {
    boosting: Boosting, forest: Forest, knn: Neighbours, logistic: Logistic,
    naive_bayes: NaiveBayes, svm: Svm
}

#[divan::bench(args = [16, 128], max_time = 1)]
fn logistic_prefixes(bencher: Bencher, subsets: usize) {
    let (dense, labels) = data("bits");
    let values = dense.values().to_sparse().into_owned();
    let matrix = SparseMatrix::new(dense.ids().clone(), dense.schema().clone(), values);
    let matrix = matrix.expect("the names fit");
    let widths = Vec::from_iter((1..=subsets).map(|subset| subset * SHAPE.1 / subsets));
    bencher.bench(|| {
        Logistic::default()
            .predict_prefixes(&matrix, &labels, &matrix, &widths, Context::silent(1))
            .expect("the data are valid")
    });
}
