//! A trained network: applying it, storing it and loading it.

use burn::module::Module;
use ribolearn_core::{FeatureMatrix, Names, Predict, Probabilities, Storage, Tensors};

use super::layers::{Layers, Shapes};
use crate::inference::apply_network;
use crate::inputs::Columns;
use crate::loss::apply_softmax;
use crate::network::Network;
use crate::weights::{Source, require_empty};
use crate::{Cnn, Error};

/// A trained [`Cnn`].
///
/// # Stored form
///
/// | Tensor | Shape |
/// |---|---|
/// | `input.mean` | `[features]`, subtracted from each row |
/// | `input.order` | `[features, 4]`: the column that then goes to each position, as four little-endian bytes, which survive rounding to half precision |
/// | `conv1.weight`, `conv2.weight`, … | `[kernels, input channels, width]`, not flipped |
/// | `hidden.weight` | `[hidden, kernels × positions]`, by the last convolution's kernel and then by position |
/// | `output.weight` | `[classes, hidden]`, applied to each hidden unit's tanh plus 1 |
/// | `conv1.bias`, …, `hidden.bias`, `output.bias` | The first axis of the weight |
///
/// The layers have PyTorch's layouts. Nothing is padded: a convolution and its pooling turn `n`
/// positions into `(n - width + 1) / 2`, rounded down.
#[derive(Clone, Debug)]
pub struct FittedCnn {
    pub(super) schema: Names,
    pub(super) classes: Names,
    pub(super) columns: Columns,
    pub(super) layers: Layers,
}

impl FittedCnn {
    /// Rebuilds a network from the settings it was fitted with and its [`tensors`](Self::tensors).
    pub fn from_tensors(
        cnn: &Cnn,
        schema: Names,
        classes: Names,
        mut tensors: Tensors,
    ) -> Result<Self, Error> {
        let shapes = Shapes::new(cnn, schema.len(), classes.len())?;
        let columns = Columns::load(&mut tensors, schema.len())?;
        let layers = Layers::new(cnn, &shapes, Source::Stored(&mut tensors))?;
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

    /// The features that it takes.
    pub fn schema(&self) -> &Names {
        &self.schema
    }

    /// The classes that it tells apart.
    pub fn classes(&self) -> &Names {
        &self.classes
    }

    /// The number of weights and biases.
    pub fn parameter_count(&self) -> usize {
        self.layers.num_params()
    }
}

impl<S: Storage> Predict<FeatureMatrix<S>> for FittedCnn {
    type Error = Error;

    fn predict(&self, matrix: &FeatureMatrix<S>) -> Result<Probabilities, Error> {
        matrix.require_schema(&self.schema)?;
        let architecture = self.layers.get_architecture();
        apply_network(&architecture, matrix, &self.columns, &self.classes, apply_softmax)
    }
}
