//! Training on one backend, and applying the result on the others.

use std::{collections::BTreeMap, fs, path::Path};

use ndarray::ArrayD;
use ribolearn_core::{Context, DenseMatrix, Fit, Predict, Tensors};
use ribolearn_nn::{
    Autoencoder, Cnn, CnnLstm, Device, FittedCnn, FittedCnnLstm, FittedPerceptron, Perceptron,
    PlateauTraining, Training,
};

use crate::{compiled, data, role, run_again};

/// A network's tensors, and what it gave for unseen rows.
type Saved = (BTreeMap<String, (Vec<usize>, Vec<f32>)>, Vec<f32>);
type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

const PERCEPTRON: Perceptron = Perceptron { hidden: 8, noise: 0.1 };

fn cnn() -> Cnn {
    let training = Training { epochs: 2, learning_rate: 0.2, ..Training::default() };
    Cnn { kernels: vec![4, 4], width: 3, hidden: 16, training, ..Cnn::default() }
}

fn cnn_lstm() -> CnnLstm {
    let training = PlateauTraining { epochs: 2, learning_rate: 0.02, ..PlateauTraining::default() };
    CnnLstm { kernels: 4, lstm_units: 5, hidden: 16, training, ..CnnLstm::default() }
}

fn values(matrix: &DenseMatrix) -> Vec<f32> {
    matrix.values().iter().copied().collect()
}

fn train() -> Outcome<BTreeMap<&'static str, Saved>> {
    let ((matrix, labels), (unseen, _), context) = (data(1), data(2), Context::silent(1));
    let saved = |tensors: Tensors, scores: DenseMatrix, finish: fn(f32) -> f32| {
        let called = scores.row_maxima().map(|(class, _)| class);
        assert!(called.eq(labels.codes().iter().copied()), "{scores:?}");
        let plain = |array: ArrayD<f32>| (array.shape().to_vec(), array.into_iter().collect());
        let tensors = tensors.into_iter().map(|(name, array)| (name, plain(array)));
        (tensors.collect(), values(&scores).into_iter().map(finish).collect())
    };
    let cnn = cnn().fit(&matrix, &labels, context)?;
    let cnn_lstm = cnn_lstm().fit(&matrix, &labels, context)?;
    let draws = Vec::from_iter((0..48).cycle().take(1_280));
    let perceptron = PERCEPTRON.fit_drawn(&matrix, &labels, &draws, context)?;

    let settings = Autoencoder { hidden: vec![8], code: 2, epochs: 3, ..Autoencoder::default() };
    let settings = Autoencoder { learning_rate: 0.2, ..settings };
    let restored = settings.fit(&matrix, &labels, context)?.reconstruct(&unseen)?;
    // The mean row would leave 0.25, and the noise alone 0.03.
    let error = (restored.values() - unseen.values()).pow2().mean();
    assert!(error.is_some_and(|error| error < 0.1), "{error:?}");

    let logarithms = perceptron.log_probabilities(&unseen)?;
    Ok(BTreeMap::from([
        ("cnn", saved(cnn.tensors(), cnn.predict(&unseen)?, |value| value)),
        ("cnn_lstm", saved(cnn_lstm.tensors(), cnn_lstm.predict(&unseen)?, |value| value)),
        ("perceptron", saved(perceptron.tensors(), logarithms, f32::exp)),
    ]))
}

/// The probabilities of a saved network on this process's backend.
fn apply(network: &str, tensors: Tensors) -> Outcome<Vec<f32>> {
    let (unseen, labels) = data(2);
    let (schema, classes) = (unseen.schema().clone(), labels.classes().clone());
    Ok(match network {
        "cnn" => {
            values(&FittedCnn::from_tensors(&cnn(), schema, classes, tensors)?.predict(&unseen)?)
        }
        "cnn_lstm" => {
            let fitted = FittedCnnLstm::from_tensors(&cnn_lstm(), schema, classes, tensors)?;
            values(&fitted.predict(&unseen)?)
        }
        _ => {
            let fitted = FittedPerceptron::from_tensors(&PERCEPTRON, schema, classes, tensors)?;
            values(&fitted.log_probabilities(&unseen)?).into_iter().map(f32::exp).collect()
        }
    })
}

fn check(file: &Path) -> Outcome<()> {
    let saved: BTreeMap<String, Saved> = toml::from_str(&fs::read_to_string(file)?)?;
    assert_eq!(saved.len(), 3);
    for (network, (plain, expected)) in saved {
        let mut tensors = Tensors::new();
        for (name, (shape, values)) in plain {
            tensors.insert(name, ArrayD::from_shape_vec(shape, values)?);
        }
        for (found, expected) in apply(&network, tensors)?.into_iter().zip(expected) {
            assert!((found - expected).abs() < 1e-4, "{network} of {file:?}: {found}, {expected}");
        }
    }
    Ok(())
}

#[test]
fn every_network_learns_on_each_backend_and_gives_the_same_probabilities_on_all() -> Outcome<()> {
    let Some(role) = role() else {
        let folder = tempfile::tempdir()?;
        for task in ["train", "check"] {
            for device in compiled() {
                run_again(&format!("{task} {device} {}", folder.path().display()), &[]);
            }
        }
        return Ok(());
    };
    let words = Vec::from_iter(role.splitn(3, ' '));
    let (device, folder) = (words[1].parse::<Device>()?, Path::new(words[2]));
    device.select()?;
    if words[0] == "train" {
        return Ok(fs::write(folder.join(device.name()), toml::to_string(&train()?)?)?);
    }
    compiled().iter().try_for_each(|trainer| check(&folder.join(trainer.name())))
}
