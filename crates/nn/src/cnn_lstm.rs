//! The network of DeepASDPred: its settings, fitting them and applying the result.

mod fitted;
pub(crate) mod layers;

use ribolearn_core::{Context, FeatureMatrix, Fit, Labels, Rows, Storage, seeded};
use serde::{Deserialize, Serialize};

pub use fitted::FittedCnnLstm;
use layers::Layers;

use crate::error::{require, require_share};
use crate::inputs::{Columns, Inputs};
use crate::limits::{require_labels, require_layers};
use crate::training::Target;
use crate::weights::Source;
use crate::{Error, PlateauTraining};

/// A convolution and an LSTM side by side along the features, then a dense layer and a softmax.
///
/// The convolution has ReLU and dropout, and is neither padded nor pooled. The LSTM reads the
/// features as a series of scalars, and feed-forward attention (Raffel & Ellis 2016) averages its
/// states `h` with the weights `softmax(tanh(w · h + b))`. The dense layer reads both and has ReLU.
/// Features are taken as they are: scale them first.
///
/// The default is the network of Fan et al. 2023, *DeepASDPred: a CNN-LSTM-based deep learning
/// method for Autism spectrum disorders risk RNA identification*. It has about 4,096 weights a
/// feature, and the limits of [`Cnn`](crate::Cnn) on parameters and activations apply to it too.
///
/// ```
/// use ndarray::Array2;
/// use ribolearn_core::{Context, DenseMatrix, Fit, Labels, Names, Predict};
/// use ribolearn_nn::CnnLstm;
///
/// // Even rows have the first 3 features, and odd rows the last 3.
/// let names = |count: usize| Names::from_iter((0..count).map(|index| index.to_string()));
/// let values = Array2::from_shape_fn((8, 6), |(row, column)| f32::from(row % 2 == column / 3));
/// let matrix = DenseMatrix::new(names(8), names(6), values)?;
/// let labels = Labels::from_iter(["even", "odd"].repeat(4));
///
/// let fitted = CnnLstm::default().fit(&matrix, &labels, Context::silent(1))?;
/// let probabilities = fitted.predict(&matrix)?;
/// assert!(probabilities.row_maxima().map(|(class, _)| class).eq([0, 1].repeat(4)));
/// # Ok::<(), ribolearn_nn::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CnnLstm {
    /// The number of kernels of the convolution.
    pub kernels: usize,
    /// The width of every kernel, or the number of features if that is less.
    pub width: usize,
    /// The share of the convolution's outputs silenced in each training step.
    pub dropout: f32,
    /// The units of the LSTM. With 0, the network is the CNN alone.
    pub lstm_units: usize,
    /// The units of the dense layer.
    pub hidden: usize,
    /// How the weights are fitted.
    pub training: PlateauTraining,
}

impl Default for CnnLstm {
    fn default() -> Self {
        let training = PlateauTraining::default();
        Self { kernels: 64, width: 3, dropout: 0.5, lstm_units: 32, hidden: 64, training }
    }
}

impl CnnLstm {
    /// Fails if a setting is out of range, whatever the data.
    pub fn validate(&self) -> Result<(), Error> {
        require((1..=1024).contains(&self.kernels), "kernels", "from 1 to 1024")?;
        require_layers(self.width, self.hidden)?;
        require_share(self.dropout, "dropout")?;
        require(self.lstm_units <= 256, "lstm_units", "from 0 to 256")?;
        self.training.validate()
    }
}

impl<S: Storage> Fit<FeatureMatrix<S>> for CnnLstm {
    type Fitted = FittedCnnLstm;
    type Error = Error;

    fn fit(
        &self,
        matrix: &FeatureMatrix<S>,
        labels: &Labels,
        context: Context,
    ) -> Result<FittedCnnLstm, Error> {
        self.validate()?;
        require_labels(matrix.row_count(), labels)?;
        let (schema, classes) = (matrix.schema().clone(), labels.classes().clone());
        let rng = &mut seeded(context.seed);
        let layers = Layers::new(self, schema.len(), classes.len(), Source::Random(rng))?;
        let columns = Columns::unchanged(matrix)?;
        let inputs = Inputs { matrix, variants: &[], columns: &columns };
        let layers = self.training.plan().run(
            layers,
            &inputs,
            Target::Classes(labels),
            rng,
            context.progress,
        )?;
        Ok(FittedCnnLstm { schema, classes, columns, layers })
    }
}
