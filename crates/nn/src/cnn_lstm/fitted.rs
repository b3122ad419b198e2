//! A trained network: applying it, storing it and loading it.

use burn::module::Module;
use ribolearn_core::{FeatureMatrix, Names, Predict, Probabilities, Storage, Tensors};

use super::layers::Layers;
use crate::inference::apply_network;
use crate::inputs::Columns;
use crate::loss::apply_softmax;
use crate::network::Network;
use crate::weights::{Source, require_empty};
use crate::{CnnLstm, Error};

/// A trained [`CnnLstm`].
///
/// # Stored form
///
/// | Tensor | Shape |
/// |---|---|
/// | `input.mean`, `input.order` | As in [`FittedCnn`](crate::FittedCnn), and leaving rows as they are |
/// | `conv.weight` | `[kernels, 1, width]`, not flipped |
/// | `lstm.weight` | `[4 × units, units + 1]`: the input, forget, candidate and output gates, which read the state and then the feature |
/// | `attention.weight` | `[1, units]` |
/// | `hidden.from_conv` | `[kernels × positions, hidden]`, by kernel and then by position |
/// | `hidden.from_lstm` | `[hidden, units]` |
/// | `hidden.bias` | `[hidden]` |
/// | `output.weight` | `[classes, hidden]` |
/// | `conv.bias`, `lstm.bias`, `attention.bias`, `output.bias` | The first axis of the weight |
///
/// A network without an LSTM lacks `lstm.*`, `attention.*` and `hidden.from_lstm`.
#[derive(Clone, Debug)]
pub struct FittedCnnLstm {
    pub(super) schema: Names,
    pub(super) classes: Names,
    pub(super) columns: Columns,
    pub(super) layers: Layers,
}

impl FittedCnnLstm {
    /// Rebuilds a network from the settings it was fitted with and its [`tensors`](Self::tensors).
    pub fn from_tensors(
        network: &CnnLstm,
        schema: Names,
        classes: Names,
        mut tensors: Tensors,
    ) -> Result<Self, Error> {
        network.validate()?;
        if classes.len() < 2 {
            return Err(Error::TooFewClasses(classes.len()));
        }
        let columns = Columns::load(&mut tensors, schema.len())?;
        let source = Source::Stored(&mut tensors);
        let layers = Layers::new(network, schema.len(), classes.len(), source)?;
        require_empty(tensors)?;
        Ok(Self { schema, classes, columns, layers })
    }

    /// A copy of every fitted number, in the [stored form](Self#stored-form).
    pub fn tensors(&self) -> Tensors {
        let mut tensors = Tensors::new();
        self.columns.store(&mut tensors);
        self.layers.store(&mut tensors);
        tensors
    }

    /// The number of weights and biases.
    pub fn parameter_count(&self) -> usize {
        self.layers.num_params()
    }
}

impl<S: Storage> Predict<FeatureMatrix<S>> for FittedCnnLstm {
    type Error = Error;

    fn predict(&self, matrix: &FeatureMatrix<S>) -> Result<Probabilities, Error> {
        matrix.require_schema(&self.schema)?;
        let architecture = self.layers.get_architecture();
        apply_network(&architecture, matrix, &self.columns, &self.classes, apply_softmax)
    }
}
