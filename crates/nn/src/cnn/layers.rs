//! The shapes of the layers, and their architecture.

use burn::module::Module;
use ribolearn_core::Tensors;

use crate::architecture::{Activation, Architecture, Dense, Extractor};
use crate::limits::require_size;
use crate::network::Network;
use crate::weights::{Layer, Source, Start};
use crate::{Cnn, Error};

/// Hidden units start on tanh's lower bend, where each can learn to fire for a few similar rows.
/// On its straight middle they stay close to one linear model, and generalise worse.
const AT_REST: Start = Start { gain: 0.1, bias: -2.0 };

/// The shape of each layer's weights, for a network that is possible and within the limits.
pub(crate) struct Shapes {
    convolutions: Vec<[usize; 3]>,
    hidden: [usize; 2],
    output: [usize; 2],
}

impl Shapes {
    pub fn new(cnn: &Cnn, features: usize, classes: usize) -> Result<Self, Error> {
        cnn.validate()?;
        if classes < 2 {
            return Err(Error::TooFewClasses(classes));
        }
        let needed = cnn.kernels.iter().fold(1, |length, _| 2 * length + cnn.width - 1);
        if features < needed {
            return Err(Error::TooFewFeatures { needed, found: features });
        }

        let (mut channels, mut length) = (1, features);
        let mut activations = features + cnn.hidden + classes;
        let mut convolutions = Vec::new();
        for &kernels in &cnn.kernels {
            convolutions.push([kernels, channels, cnn.width]);
            // Each row has its own gradient of the kernels.
            activations += kernels * channels * cnn.width;
            (channels, length) = (kernels, (length + 1 - cnn.width) / 2);
            activations += channels * length * 2;
        }
        let (hidden, output) = ([cnn.hidden, channels * length], [classes, cnn.hidden]);

        let weights = convolutions.iter().map(|shape| &shape[..]).chain([&hidden[..], &output]);
        let parameters = weights.map(|shape| shape.iter().product::<usize>() + shape[0]).sum();
        require_size(
            parameters,
            activations,
            cnn.training.batch_size,
            ["`hidden` or `kernels`", "`batch_size` or `kernels`"],
        )?;
        Ok(Self { convolutions, hidden, output })
    }
}

#[derive(Module, Debug)]
pub(crate) struct Layers {
    convolutions: Vec<Layer<3>>,
    hidden: Layer<2>,
    output: Layer<2>,
    dropout: f32,
}

impl Layers {
    pub fn new(cnn: &Cnn, shapes: &Shapes, mut source: Source) -> Result<Self, Error> {
        let convolutions = (1..).zip(&shapes.convolutions);
        Ok(Self {
            convolutions: convolutions
                .map(|(number, &shape)| source.layer(&format!("conv{number}"), shape, Start::USUAL))
                .collect::<Result<_, _>>()?,
            hidden: source.layer("hidden", shapes.hidden, AT_REST)?,
            output: source.layer("output", shapes.output, Start::USUAL)?,
            dropout: cnn.dropout,
        })
    }

    pub fn store(&self, tensors: &mut Tensors) {
        for (number, layer) in (1..).zip(&self.convolutions) {
            layer.store(&format!("conv{number}"), tensors);
        }
        self.hidden.store("hidden", tensors);
        self.output.store("output", tensors);
    }
}

impl Network for Layers {
    fn get_architecture(&self) -> Architecture<'_> {
        let hidden = Dense::new(&self.hidden, Activation::ShiftedTanh);
        Architecture {
            extractor: Extractor::Convolutions(&self.convolutions),
            dense: vec![
                Dense { dropout_rate: self.dropout, ..hidden },
                Dense::new(&self.output, Activation::Identity),
            ],
        }
    }
}
