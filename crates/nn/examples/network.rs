//! Trains a small convolutional network on noisy rows, and scores it on others.

use ndarray::Array2;
use rand::RngExt;
use ribolearn_core::{Context, DenseMatrix, Fit, Labels, Names, Predict, seeded};
use ribolearn_nn::{Cnn, Error};

const ROWS: usize = 200;

/// Rows of the class `left` have more of the first 16 features, and the others more of the last 16.
fn rows(seed: u64) -> Result<(DenseMatrix, Labels), Error> {
    let mut rng = seeded(seed);
    let values = Array2::from_shape_fn((ROWS, 32), |(row, column)| {
        f32::from(rng.random_bool(if row % 2 == column / 16 { 0.7 } else { 0.3 }))
    });
    let names = |count: usize| Names::from_iter((0..count).map(|index| index.to_string()));
    let labels = Labels::from_iter(["left", "right"].repeat(ROWS / 2));
    Ok((DenseMatrix::new(names(ROWS), names(32), values)?, labels))
}

fn main() -> Result<(), Error> {
    let ((train, labels), (test, truth)) = (rows(1)?, rows(2)?);
    let network = Cnn { hidden: 16, ..Cnn::default() }.fit(&train, &labels, Context::silent(1))?;
    let probabilities = network.predict(&test)?;
    let calls = probabilities.row_maxima().zip(truth.codes());
    let right = calls.filter(|((call, _), truth)| call == *truth).count();
    println!("{right} of {ROWS} new rows are called right");
    Ok(())
}
