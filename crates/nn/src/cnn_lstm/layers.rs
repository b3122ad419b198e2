//! The layers as they start, and their architecture.

use burn::module::{Module, Param};
use burn::optim::GradientsParams;
use burn::tensor::Tensor;
use ribolearn_core::Tensors;

use crate::architecture::{Activation, Architecture, Branches, Dense, Extractor};
use crate::limits::require_size;
use crate::network::Network;
use crate::ops::{Operations, padded};
use crate::weights::{Layer, Recurrent, Source, Wide, array};
use crate::{CnnLstm, Error};

const FROM_CONV: &str = "hidden.from_conv";
const FROM_LSTM: &str = "hidden.from_lstm";
const HIDDEN_BIAS: &str = "hidden.bias";

/// The dense layer's weights are split by the branch that they read, so nothing is concatenated.
#[derive(Module, Debug)]
pub(crate) struct Layers {
    wide: Wide,
    memory: Option<Memory>,
    hidden_bias: Param<Tensor<1>>,
    output: Layer<2>,
    dropout: f32,
}

/// The LSTM's branch.
#[derive(Module, Debug)]
struct Memory {
    recurrent: Recurrent,
    /// `[hidden, units]`.
    dense: Param<Tensor<2>>,
}

impl Layers {
    /// The layers, if they are possible and within the limits.
    pub fn new(
        network: &CnnLstm,
        features: usize,
        classes: usize,
        mut source: Source,
    ) -> Result<Self, Error> {
        let CnnLstm { kernels, width, dropout, lstm_units: units, hidden, .. } = *network;
        if features == 0 {
            return Err(Error::TooFewFeatures { needed: 1, found: 0 });
        }
        let width = width.min(features);
        let maps = kernels * (features + 1 - width);
        let lstm = if units == 0 { 0 } else { 4 * units * (units + 2) + units + 1 };
        require_size(
            kernels * (width + 1) + lstm + hidden * (maps + units + 1) + classes * (hidden + 1),
            // Each kernel has its own sums, and each step keeps four gates, a cell and a state.
            maps + kernels * hidden + features * 6 * padded(units) + classes,
            network.training.batch_size,
            ["`hidden` or `kernels`", "`batch_size`, `kernels` or `lstm_units`"],
        )?;

        let dense_fans = maps + units + hidden;
        let wide = Wide {
            convolution: source.glorot_layer("conv", [kernels, 1, width], &[0.0])?,
            dense: source.glorot(FROM_CONV, [maps, hidden], dense_fans)?,
        };
        let memory = match units {
            0 => None,
            _ => Some(Memory {
                recurrent: Recurrent::new(units, &mut source)?,
                dense: source.glorot(FROM_LSTM, [hidden, units], dense_fans)?,
            }),
        };
        let hidden_bias = source.vector(HIDDEN_BIAS, vec![0.0; hidden])?;
        let output = source.glorot_layer("output", [classes, hidden], &[0.0])?;
        Ok(Self { wide, memory, hidden_bias, output, dropout })
    }

    pub fn store(&self, tensors: &mut Tensors) {
        self.wide.convolution.store("conv", tensors);
        tensors.insert(FROM_CONV.into(), array(self.wide.dense.val()));
        if let Some(Memory { recurrent, dense }) = &self.memory {
            recurrent.gates.store("lstm", tensors);
            recurrent.attention.store("attention", tensors);
            tensors.insert(FROM_LSTM.into(), array(dense.val()));
        }
        tensors.insert(HIDDEN_BIAS.into(), array(self.hidden_bias.val()));
        self.output.store("output", tensors);
    }
}

impl Network for Layers {
    fn get_architecture(&self) -> Architecture<'_> {
        let branches = Branches {
            wide: &self.wide,
            dropout_rate: self.dropout,
            lstm: self.memory.as_ref().map(|memory| (&memory.recurrent, &memory.dense)),
            bias: &self.hidden_bias,
        };
        let dense = vec![Dense::new(&self.output, Activation::Identity)];
        Architecture { extractor: Extractor::Branches(branches), dense }
    }

    fn begin_step(self, rate: f64, gradients: &mut GradientsParams, ops: &dyn Operations) -> Self {
        Self { wide: ops.descend(rate, self.wide, gradients), ..self }
    }
}
