//! An epoch of each network, and each network's outputs.

mod cost;
mod stopwatch;
mod weights;

use ndarray::Array2;
use ribolearn::{
    core::{Context, DenseMatrix, Fit, Labels, Predict, Rows, Storage, Transform},
    nn::{Autoencoder, FittedCnn, FittedCnnLstm, FittedPerceptron, Perceptron},
};

use self::{
    cost::Cost,
    stopwatch::Stopwatch,
    weights::{STILL, first, shared},
};
use super::{Folder, Reply, Run, timed};
use crate::bench::{case::Network, input::matrix::Labelled};

/// The rows that are fitted before inference is timed, and whose outputs are compared.
const SAMPLE: usize = 64;
/// So few rows that each step has them all.
const PROBE: (usize, usize) = (8, 32);

pub fn training(network: Network, folder: &Folder) -> anyhow::Result<Run> {
    let data = Labelled::load(folder)?;
    let (cost, matrix, labels) = (Cost::of(&network, &data), data.dense()?, data.labels);
    let answer = probe(network.clone(), folder)?;
    Ok(Box::new(move || {
        let (steps, reply) = epoch(&network, &matrix, &labels)?;
        Ok(cost.of_training(steps, matrix.row_count(), Reply { answer: answer.clone(), ..reply }))
    }))
}

/// The mean loss of an epoch that leaves nothing to chance, so that a peer must get the same.
fn probe(mut network: Network, folder: &Folder) -> anyhow::Result<Vec<f64>> {
    match &mut network {
        Network::Cnn(cnn) => cnn.dropout = 0.0,
        Network::CnnLstm(network) => network.dropout = 0.0,
        Network::Perceptron { noise, .. } => *noise = 0.0,
        Network::Autoencoder(_) => {}
    }
    let values = Array2::from_shape_fn(PROBE, |(row, column)| ((row * column) as f32).sin());
    let labels = (0..PROBE.0).map(|row| (row % 2).to_string()).collect();
    let data = Labelled::new(values.to_sparse().into_owned(), labels)?;
    let (matrix, name) = (data.dense()?, format!("first{}", network.name()));
    shared(first(&network, &matrix, &data.labels)?, &name, folder)?;
    Ok(epoch(&network, &matrix, &data.labels)?.1.answer)
}

/// The number of steps, and a reply with their time and mean loss.
fn epoch(
    network: &Network,
    matrix: &DenseMatrix,
    labels: &Labels,
) -> anyhow::Result<(usize, Reply)> {
    let stopwatch = Stopwatch::default();
    let context = Context { seed: 1, progress: &stopwatch };
    match network {
        Network::Cnn(cnn) => drop(cnn.fit(matrix, labels, context)?),
        Network::CnnLstm(network) => drop(network.fit(matrix, labels, context)?),
        Network::Autoencoder(network) => drop(network.fit(matrix, labels, context)?),
        &Network::Perceptron { hidden, noise } => {
            let rows = Vec::from_iter(0..matrix.row_count());
            Perceptron { hidden, noise }.fit_drawn(matrix, labels, &rows, context)?;
        }
    }
    stopwatch.read()
}

pub fn inference(network: Network, folder: &Folder) -> anyhow::Result<Run> {
    let data = Labelled::load(folder)?;
    let (cost, matrix) = (Cost::of(&network, &data), data.dense()?);
    let (rows, context) = (Vec::from_iter(0..SAMPLE), Context::silent(1));
    let (sample, labels) = (matrix.select(&rows), data.labels.select(&rows));
    let (schema, classes) = (matrix.schema().clone(), labels.classes().clone());
    let shared = |tensors| shared(tensors, network.name(), folder);
    let apply: Box<dyn Fn(&DenseMatrix) -> _> = match &network {
        Network::Cnn(cnn) => {
            let tensors = shared(cnn.fit(&sample, &labels, context)?.tensors())?;
            let fitted = FittedCnn::from_tensors(cnn, schema, classes, tensors)?;
            Box::new(move |matrix| fitted.predict(matrix))
        }
        Network::CnnLstm(network) => {
            let tensors = shared(network.fit(&sample, &labels, context)?.tensors())?;
            let fitted = FittedCnnLstm::from_tensors(network, schema, classes, tensors)?;
            Box::new(move |matrix| fitted.predict(matrix))
        }
        &Network::Perceptron { hidden, noise } => {
            let network = Perceptron { hidden, noise };
            let tensors = shared(network.fit_drawn(&sample, &labels, &rows, context)?.tensors())?;
            let fitted = FittedPerceptron::from_tensors(&network, schema, classes, tensors)?;
            Box::new(move |matrix| fitted.log_probabilities(matrix))
        }
        Network::Autoencoder(autoencoder) => {
            shared(first(&network, &sample, &labels)?)?;
            let still = Autoencoder { learning_rate: STILL, ..autoencoder.clone() };
            let fitted = still.fit(&sample, &labels, context)?;
            Box::new(move |matrix| fitted.transform(matrix))
        }
    };
    Ok(Box::new(move || {
        let (outputs, reply) = timed(|| apply(&matrix))?;
        let answer = outputs.select(&rows).values().iter().copied().map(f64::from).collect();
        Ok(Reply { answer, operations: cost.of_inference(matrix.row_count()), ..reply })
    }))
}
