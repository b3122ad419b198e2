//! What training and inference need of a network.

use burn::module::Module;
use burn::optim::GradientsParams;

use crate::architecture::Architecture;
use crate::ops::Operations;

/// A network that the training loop can fit.
pub(crate) trait Network: Module + Sync {
    /// The layers, whose outputs for a classifier precede the softmax.
    fn get_architecture(&self) -> Architecture<'_>;

    /// On the CPU, updates any weights whose gradient is too large to store, and completes
    /// `gradients` for the optimizer, which updates the rest.
    fn begin_step(
        self,
        _rate: f64,
        _gradients: &mut GradientsParams,
        _ops: &dyn Operations,
    ) -> Self {
        self
    }
}
