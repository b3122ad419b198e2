//! SIMD kernels for both CPU backends, each with its own backward pass.
//!
//! Work is cut into pieces by shape alone and partial sums are added in order, so the number of
//! threads never changes a result.

mod activation;
mod adam;
mod buffers;
mod conv;
mod dense;
mod graph;
mod lstm;
mod matrix;
mod node;
mod pool;
mod sgd;
mod signal;
mod tanh;
#[cfg(test)]
mod tests;
mod tile;
mod transpose;
mod vectors;
mod wide;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use burn::optim::GradientsParams;
use burn::tensor::Tensor;
use fearless_simd::Level;

pub(crate) use adam::adam_step;
use buffers::Buffers;
pub(crate) use graph::backpropagate;
use graph::record;
pub(crate) use sgd::sgd_step;
use wide::Descent;

use super::{Dropout, Operations};
use crate::architecture::Activation;
use crate::weights::{Layer, Recurrent, Wide};

/// The layers' operations, and the memory that they reuse from batch to batch.
#[derive(Clone)]
pub(crate) struct Ops {
    level: Level,
    buffers: Buffers,
    descent: Arc<Mutex<Descent>>,
}

impl Default for Ops {
    fn default() -> Self {
        Self { level: Level::new(), buffers: Buffers::default(), descent: Arc::default() }
    }
}

impl Operations for Ops {
    fn conv_pool_tanh(&self, signal: Tensor<3>, layer: &Layer<3>) -> Tensor<3> {
        record(signal, layer, |operands| conv::forward(operands, self.clone()))
    }

    fn dense(&self, rows: Tensor<2>, layer: &Layer<2>) -> Tensor<2> {
        record(rows, layer, |operands| dense::forward(operands, self.clone()))
    }

    fn activate(&self, values: Tensor<2>, activation: Activation, dropout: Dropout) -> Tensor<2> {
        activation::forward(self, values, activation, dropout)
    }

    fn wide(&self, rows: Tensor<2>, layer: &Wide, dropout: Dropout) -> Tensor<2> {
        wide::forward(self, rows, layer, dropout)
    }

    /// Moves the dense weights by plain Adam, and adds the convolution's gradients to `gradients`.
    /// It keeps Adam's state, so it serves one layer.
    fn descend(&self, rate: f64, layer: Wide, gradients: &mut GradientsParams) -> Wide {
        wide::descend(self, rate, layer, gradients)
    }

    fn attended_lstm(&self, rows: Tensor<2>, layer: &Recurrent) -> Tensor<2> {
        lstm::forward(self, rows, layer)
    }
}

impl Ops {
    fn descent(&self) -> MutexGuard<'_, Descent> {
        self.descent.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
