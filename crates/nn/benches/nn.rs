//! An epoch of each convolutional network and a prediction by it, by the number of features.

use divan::Bencher;
use ndarray::Array2;
use rand::RngExt;
use ribolearn_core::{Context, DenseMatrix, Fit, Labels, Names, Predict, seeded};
use ribolearn_nn::{Cnn, CnnLstm};

const ROWS: usize = 1_024;
const FEATURES: [usize; 2] = [100, 1_000];

fn main() {
    divan::main();
}

fn data(features: usize) -> (DenseMatrix, Labels) {
    let mut rng = seeded(1);
    let values = Array2::from_shape_fn((ROWS, features), |_| f32::from(rng.random_bool(0.3)));
    let names = |count: usize| Names::from_iter((0..count).map(|index| index.to_string()));
    let matrix = DenseMatrix::new(names(ROWS), names(features), values).expect("the names fit");
    (matrix, (0..ROWS).map(|row| ["even", "odd"][row % 2]).collect())
}

macro_rules! networks {
    ($($name:ident: $Network:ty),*) => {$(
        mod $name {
            use super::*;

            fn network() -> $Network {
                let mut network = <$Network>::default();
                network.training.epochs = 1;
                network
            }

            #[divan::bench(args = FEATURES, max_time = 2)]
            fn epoch(bencher: Bencher, features: usize) {
                let (matrix, labels) = data(features);
                bencher.bench_local(|| {
                    network().fit(&matrix, &labels, Context::silent(1)).expect("a fit")
                });
            }

            #[divan::bench(args = FEATURES, max_time = 1)]
            fn predict(bencher: Bencher, features: usize) {
                let (matrix, labels) = data(features);
                let fitted = network().fit(&matrix, &labels, Context::silent(1)).expect("a fit");
                bencher.bench_local(|| fitted.predict(&matrix).expect("the same features"));
            }
        }
    )*};
}

networks! { cnn: Cnn, cnn_lstm: CnnLstm }
