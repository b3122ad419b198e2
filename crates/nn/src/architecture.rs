//! A network's layers as data, which the CPU and the GPU both execute.

use burn::module::Param;
#[cfg(feature = "wgpu")]
use burn::module::{Module, ModuleVisitor};
use burn::tensor::Tensor;

use crate::weights::{Layer, Recurrent, Wide};

/// The function applied to each output of a layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Activation {
    Identity,
    Relu,
    Tanh,
    /// `tanh(x) + 1`, so that a saturated negative unit and a dropped unit both output 0.
    ShiftedTanh,
}

/// A dense layer, followed by its activation and, in training, dropout.
#[derive(Clone, Copy)]
pub(crate) struct Dense<'a> {
    pub layer: &'a Layer<2>,
    pub activation: Activation,
    pub dropout_rate: f32,
}

impl<'a> Dense<'a> {
    /// A layer without dropout.
    pub fn new(layer: &'a Layer<2>, activation: Activation) -> Self {
        Self { layer, activation, dropout_rate: 0.0 }
    }
}

/// A convolution and an optional LSTM side by side, and the ReLU layer that reads both.
#[derive(Clone, Copy)]
pub(crate) struct Branches<'a> {
    pub wide: &'a Wide,
    /// Applied to the convolution's outputs.
    pub dropout_rate: f32,
    /// The LSTM, and the `[hidden, units]` weights that read its output.
    pub lstm: Option<(&'a Recurrent, &'a Param<Tensor<2>>)>,
    pub bias: &'a Param<Tensor<1>>,
}

/// The layers between the input and the dense layers.
#[derive(Clone, Copy)]
pub(crate) enum Extractor<'a> {
    /// The input itself. Training adds uniform noise of this standard deviation.
    Identity {
        noise: f32,
    },
    /// Convolutions, each followed by max-pooling by 2 and tanh.
    Convolutions(&'a [Layer<3>]),
    Branches(Branches<'a>),
}

/// The layers of a network, in order.
pub(crate) struct Architecture<'a> {
    pub extractor: Extractor<'a>,
    /// Not empty. The last layer has no activation.
    pub dense: Vec<Dense<'a>>,
}

impl Architecture<'_> {
    /// The number of outputs for each row.
    pub fn get_output_count(&self) -> usize {
        self.dense.last().map_or(0, |dense| dense.layer.bias.dims()[0])
    }
}

#[cfg(feature = "wgpu")]
impl Architecture<'_> {
    pub fn visit_parameters(&self, visitor: &mut impl ModuleVisitor) {
        match self.extractor {
            Extractor::Identity { .. } => {}
            Extractor::Convolutions(layers) => layers.iter().for_each(|layer| layer.visit(visitor)),
            Extractor::Branches(Branches { wide, lstm, bias, .. }) => {
                wide.visit(visitor);
                visitor.visit_float(bias);
                if let Some((recurrent, weight)) = lstm {
                    recurrent.visit(visitor);
                    visitor.visit_float(weight);
                }
            }
        }
        self.dense.iter().for_each(|dense| dense.layer.visit(visitor));
    }

    /// The multiplications in a forward pass of one row of `feature_count` values.
    pub fn count_multiplications(&self, feature_count: usize) -> usize {
        let extractor = match self.extractor {
            Extractor::Identity { .. } => 0,
            Extractor::Convolutions(layers) => {
                let length_at = |depth: usize| feature_count >> depth;
                layers.iter().zip(0..).map(|(layer, i)| layer.num_params() * length_at(i)).sum()
            }
            Extractor::Branches(Branches { wide, lstm, .. }) => {
                let recurrent = lstm.map_or(0, |(recurrent, _)| recurrent.num_params());
                wide.num_params() + (wide.convolution.num_params() + recurrent) * feature_count
            }
        };
        extractor + self.dense.iter().map(|dense| dense.layer.num_params()).sum::<usize>()
    }
}
