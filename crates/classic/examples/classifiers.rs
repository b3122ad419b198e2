//! Compares four classifiers on points inside and outside a circle, which no line divides.

use ndarray::Array2;
use rand::RngExt;
use ribolearn_classic::{Boosting, Error, Forest, Logistic, Svm};
use ribolearn_core::{Context, DenseMatrix, Fit, Labels, Names, Predict, seeded};

fn points(seed: u64) -> Result<(DenseMatrix, Labels), Error> {
    let mut rng = seeded(seed);
    let values = Array2::from_shape_simple_fn((400, 2), || rng.random_range(-1.0..1.0_f32));
    let side = |point: ndarray::ArrayView1<f32>| if point.dot(&point) < 0.6 { "in" } else { "out" };
    let labels = values.rows().into_iter().map(side).collect();
    let ids = (0..values.nrows()).map(|row| row.to_string()).collect();
    Ok((DenseMatrix::new(ids, Names::from_iter(["x", "y"]), values)?, labels))
}

fn accuracy<F, M>(classifier: F) -> Result<f64, Error>
where
    F: Fit<DenseMatrix, Error = Error, Fitted = M>,
    M: Predict<DenseMatrix, Error = Error>,
{
    let ((train, labels), (test, truth)) = (points(1)?, points(2)?);
    let probabilities = classifier.fit(&train, &labels, Context::silent(1))?.predict(&test)?;
    let calls = probabilities.row_maxima().zip(truth.codes());
    let right = calls.filter(|((call, _), truth)| call == *truth).count();
    Ok(right as f64 / truth.codes().len() as f64)
}

fn main() -> Result<(), Error> {
    println!("logistic\t{:.2}", accuracy(Logistic::default())?);
    println!("svm\t{:.2}", accuracy(Svm::default())?);
    println!("forest\t{:.2}", accuracy(Forest::default())?);
    println!("boosting\t{:.2}", accuracy(Boosting::default())?);
    Ok(())
}
