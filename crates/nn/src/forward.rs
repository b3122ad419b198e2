//! The forward pass of an [`Architecture`] on the CPU.

use burn::tensor::Tensor;

use crate::architecture::{Activation, Architecture, Branches, Extractor};
use crate::ops::{Dropout, Operations};
use crate::weights::Layer;

/// Maps `[rows, features]` to `[rows, outputs]`. `dropout_key` is `None` outside training.
pub(crate) fn run_forward(
    architecture: &Architecture,
    rows: Tensor<2>,
    ops: &dyn Operations,
    dropout_key: Option<u32>,
) -> Tensor<2> {
    let get_dropout = |rate| dropout_key.map_or(Dropout::NONE, |key| Dropout::new(rate, key));
    let features = match architecture.extractor {
        Extractor::Identity { .. } => rows,
        Extractor::Convolutions(layers) => {
            let convolve = |signal, layer| ops.conv_pool_tanh(signal, layer);
            layers.iter().fold(rows.unsqueeze_dim(1), convolve).flatten(1, 2)
        }
        Extractor::Branches(Branches { wide, dropout_rate, lstm, bias }) => {
            let from_convolution = ops.wide(rows.clone(), wide, get_dropout(dropout_rate));
            let from_lstm = match lstm {
                Some((recurrent, weight)) => {
                    let layer = Layer { weight: weight.clone(), bias: bias.clone() };
                    ops.dense(ops.attended_lstm(rows, recurrent), &layer)
                }
                None => bias.val().unsqueeze(),
            };
            ops.activate(from_convolution + from_lstm, Activation::Relu, Dropout::NONE)
        }
    };
    architecture.dense.iter().fold(features, |inputs, dense| {
        let sums = ops.dense(inputs, dense.layer);
        match dense.activation {
            Activation::Identity => sums,
            activation => ops.activate(sums, activation, get_dropout(dense.dropout_rate)),
        }
    })
}
