//! Scaling, ranking and principal components of random matrices.

use divan::Bencher;
use ndarray::Array2;
use rand::RngExt;
use ribolearn_core::{Context, Fit, Labels, Names, SparseMatrix, Storage, Transform, seeded};
use ribolearn_select::{Scaling, chi_squared, principal_components};

const ROWS: usize = 2_000;
const DENSITIES: [f64; 2] = [0.03, 1.0];

fn main() {
    divan::main();
}

fn values(columns: usize, density: f64) -> Array2<f32> {
    let mut rng = seeded(1);
    let value = |_| rng.random::<f32>() * f32::from(rng.random_bool(density));
    Array2::from_shape_fn((ROWS, columns), value)
}

fn data(density: f64) -> (SparseMatrix, Labels) {
    let values = values(4_096, density).to_sparse().into_owned();
    let ids = (0..ROWS).map(|row| row.to_string()).collect();
    let matrix = SparseMatrix::new(ids, Names::kmers(6), values).expect("the names fit");
    (matrix, (0..ROWS).map(|row| ["even", "odd"][row % 2]).collect())
}

#[divan::bench(args = DENSITIES, max_time = 1)]
fn scale(bencher: Bencher, density: f64) {
    let (matrix, labels) = data(density);
    bencher.bench(|| {
        let scaler = Scaling::MinMax.fit(&matrix, &labels, Context::silent(1));
        scaler.and_then(|scaler| scaler.transform(&matrix)).expect("the values are finite")
    });
}

#[divan::bench(args = DENSITIES, max_time = 1)]
fn rank(bencher: Bencher, density: f64) {
    let (matrix, labels) = data(density);
    bencher.bench(|| chi_squared(&matrix, &labels).expect("no value is negative"));
}

#[divan::bench(args = [72, 524], max_time = 1)]
fn components(bencher: Bencher, columns: usize) {
    let (values, rows) = (values(columns, 1.0), Vec::from_iter(0..ROWS));
    bencher.bench(|| principal_components(&values, &rows, 16));
}
