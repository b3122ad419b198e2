//! The layers as they start, and their architecture.

use burn::module::Module;
use ribolearn_core::Rng;

use crate::architecture::{Activation, Architecture, Dense, Extractor};
use crate::limits::require_size;
use crate::network::Network;
use crate::weights::Layer;
use crate::{Autoencoder, Error};

#[derive(Module, Debug)]
pub(crate) struct Layers {
    encoder: Vec<Layer<2>>,
    decoder: Vec<Layer<2>>,
}

impl Layers {
    /// Untrained layers, if they are possible and within the limits.
    pub fn new(settings: &Autoencoder, features: usize, rng: &mut Rng) -> Result<Self, Error> {
        if features == 0 {
            return Err(Error::TooFewFeatures { needed: 1, found: 0 });
        }
        let widths = [&[features], &settings.hidden[..], &[settings.code.min(features)]].concat();
        let pairs = || widths.windows(2).map(|pair| (pair[0], pair[1]));
        let parameters = pairs().map(|(outer, inner)| 2 * outer * inner + outer + inner).sum();
        let activations = 2 * widths.iter().sum::<usize>();
        let remedies = ["`hidden` or `code`", "`batch_size` or `hidden`"];
        require_size(parameters, activations, settings.batch_size, remedies)?;
        Ok(Self {
            encoder: pairs().map(|(from, to)| Layer::glorot([to, from], rng)).collect(),
            decoder: pairs().rev().map(|(to, from)| Layer::glorot([to, from], rng)).collect(),
        })
    }

    /// The layers that map `[rows, features]` to `[rows, code]`.
    pub fn get_encoder(&self) -> Architecture<'_> {
        let dense = chain_layers(&self.encoder).collect();
        Architecture { extractor: Extractor::Identity { noise: 0.0 }, dense }
    }
}

impl Network for Layers {
    fn get_architecture(&self) -> Architecture<'_> {
        let mut architecture = self.get_encoder();
        architecture.dense.extend(chain_layers(&self.decoder));
        architecture
    }
}

/// `layers` with tanh between them.
fn chain_layers(layers: &[Layer<2>]) -> impl Iterator<Item = Dense<'_>> {
    layers.iter().enumerate().map(|(index, layer)| {
        let is_last = index + 1 == layers.len();
        Dense::new(layer, if is_last { Activation::Identity } else { Activation::Tanh })
    })
}
