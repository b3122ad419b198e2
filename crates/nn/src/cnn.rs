//! The convolutional network of nRC: its settings, and fitting them.

mod fitted;
pub(crate) mod layers;

use ribolearn_core::{Augmented, Context, FeatureMatrix, Fit, Labels, Rows, Storage, seeded};
use serde::{Deserialize, Serialize};

pub use fitted::FittedCnn;
use layers::{Layers, Shapes};

use crate::error::{require, require_share};
use crate::inputs::{Columns, Inputs};
use crate::limits::{self, require_labels, require_layers};
use crate::training::Target;
use crate::weights::Source;
use crate::{Error, Training};

/// Convolutions along the features, each max-pooled by 2, then a dense layer and a softmax. Every
/// activation is tanh, and features are centred on their training means.
///
/// The default is the network of Fiannaca et al. 2017, *nRC: non-coding RNA Classifier based on
/// structural features*, BioData Mining 10:27. It needs at least 16 features.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cnn {
    /// Whether to put features that correlate in the training rows side by side. Turn it off for
    /// features with an order of their own, such as a time series.
    pub reorder: bool,
    /// The number of kernels of each convolution.
    pub kernels: Vec<usize>,
    /// The width of every kernel.
    pub width: usize,
    /// The units of the dense layer.
    pub hidden: usize,
    /// The share of the dense layer's units silenced in each training step.
    pub dropout: f32,
    /// How the weights are fitted.
    pub training: Training,
}

impl Default for Cnn {
    fn default() -> Self {
        Self {
            reorder: true,
            kernels: vec![10, 20],
            width: 5,
            hidden: 500,
            dropout: 0.2,
            training: Training::default(),
        }
    }
}

impl Cnn {
    /// The most weights and biases that a network may have. Training takes 20 bytes for each.
    pub const MAX_PARAMETERS: usize = limits::MAX_PARAMETERS;

    /// The most values that the layers may compute for one batch.
    pub const MAX_ACTIVATIONS: usize = limits::MAX_ACTIVATIONS;

    /// Fails if a setting is out of range, whatever the data.
    pub fn validate(&self) -> Result<(), Error> {
        let kernels = (1..=8).contains(&self.kernels.len())
            && self.kernels.iter().all(|count| (1..=1024).contains(count));
        require(kernels, "kernels", "a list of 1 to 8 numbers, each from 1 to 1024")?;
        require_layers(self.width, self.hidden)?;
        require_share(self.dropout, "dropout")?;
        self.training.validate()
    }
}

impl<S: Storage> Fit<FeatureMatrix<S>> for Cnn {
    type Fitted = FittedCnn;
    type Error = Error;

    fn fit(
        &self,
        matrix: &FeatureMatrix<S>,
        labels: &Labels,
        context: Context,
    ) -> Result<FittedCnn, Error> {
        self.fit_rows(matrix, &[], labels, context)
    }
}

/// Each training step sees a row as itself or as one of its variants. Early stopping scores only
/// real rows, and never trains on their variants.
impl<S: Storage> Fit<Augmented<FeatureMatrix<S>>> for Cnn {
    type Fitted = FittedCnn;
    type Error = Error;

    fn fit(
        &self,
        input: &Augmented<FeatureMatrix<S>>,
        labels: &Labels,
        context: Context,
    ) -> Result<FittedCnn, Error> {
        self.fit_rows(&input.original, &input.variants, labels, context)
    }
}

impl Cnn {
    fn fit_rows<S: Storage>(
        &self,
        matrix: &FeatureMatrix<S>,
        variants: &[FeatureMatrix<S>],
        labels: &Labels,
        context: Context,
    ) -> Result<FittedCnn, Error> {
        for variant in variants {
            variant.require_schema(matrix.schema())?;
            variant.ids().require(matrix.ids(), "rows")?;
        }
        require_labels(matrix.row_count(), labels)?;
        let (schema, classes) = (matrix.schema().clone(), labels.classes().clone());
        let shapes = Shapes::new(self, schema.len(), classes.len())?;
        let columns = Columns::fit(matrix, self.reorder)?;

        let mut rng = seeded(context.seed);
        let layers = Layers::new(self, &shapes, Source::Random(&mut rng))?;
        let inputs = Inputs { matrix, variants, columns: &columns };
        let layers = self.training.plan().run(
            layers,
            &inputs,
            Target::Classes(labels),
            &mut rng,
            context.progress,
        )?;
        Ok(FittedCnn { schema, classes, columns, layers })
    }
}
