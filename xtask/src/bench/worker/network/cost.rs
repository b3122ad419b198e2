//! The useful arithmetic of a network: the multiply-adds of its layers.

use super::{Labelled, Network, Reply};
use crate::bench::worker::uncached;

pub struct Cost {
    /// The weights of each layer, and the places in a row at which they are applied.
    layers: Vec<(usize, usize)>,
    /// The leading layers that inference runs.
    inferred: usize,
}

impl Cost {
    pub fn of(network: &Network, data: &Labelled) -> Self {
        let (features, classes) = (data.matrix.schema().len(), data.labels.classes().len());
        let dense =
            |widths: &[usize]| Vec::from_iter(widths.array_windows().map(|[a, b]| (a * b, 1)));
        let layers = match network {
            Network::Cnn(cnn) => {
                let (mut layers, mut channels, mut length) = (Vec::new(), 1, features);
                for &kernels in &cnn.kernels {
                    let places = length + 1 - cnn.width;
                    layers.push((kernels * channels * cnn.width, places));
                    (channels, length) = (kernels, places / 2);
                }
                [layers, dense(&[channels * length, cnn.hidden, classes])].concat()
            }
            Network::CnnLstm(network) => {
                let (units, places) =
                    (network.lstm_units, features.saturating_sub(network.width) + 1);
                let convolution = (network.kernels * network.width, places);
                let lstm = (4 * units * (units + 1) + units, features);
                let joined = network.kernels * places + units;
                [vec![convolution, lstm], dense(&[joined, network.hidden, classes])].concat()
            }
            Network::Autoencoder(network) => {
                let encoder = dense(&[&[features], &network.hidden[..], &[network.code]].concat());
                return Self { inferred: encoder.len(), layers: encoder.repeat(2) };
            }
            Network::Perceptron { hidden, .. } => dense(&[features, *hidden, classes]),
        };
        Self { inferred: layers.len(), layers }
    }

    pub fn of_inference(&self, rows: usize) -> f64 {
        rows as f64 * self.of_leading(self.inferred)
    }

    /// Each layer is run three times, but the first, whose input needs no gradient, twice. In each
    /// step, Adam reads and writes every weight and its two moments.
    pub fn of_training(&self, steps: usize, rows: usize, reply: Reply) -> Reply {
        let of_row = 3.0 * self.of_leading(self.layers.len()) - self.of_leading(1);
        let weights: usize = self.layers.iter().map(|(weights, _)| weights).sum();
        let bytes = 2.0 * steps as f64 * uncached(3 * weights * size_of::<f32>());
        Reply { operations: rows as f64 * of_row, bytes, ..reply }
    }

    fn of_leading(&self, layers: usize) -> f64 {
        self.layers[..layers].iter().map(|(weights, places)| (2 * weights * places) as f64).sum()
    }
}
