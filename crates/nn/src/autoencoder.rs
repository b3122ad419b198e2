//! An autoencoder: its settings, fitting them and encoding rows.

pub(crate) mod layers;

use ribolearn_core::{
    Context, DenseMatrix, FeatureMatrix, Fit, Labels, Names, Rows, Storage, Transform, seeded,
};
use serde::{Deserialize, Serialize};

use layers::Layers;

use crate::error::require;
use crate::inference::apply_network;
use crate::inputs::{Columns, Inputs};
use crate::network::Network;
use crate::training::Target;
use crate::{Error, Training};

/// Dense layers that narrow a row to a short code, and their mirror image, which restores it.
///
/// Hidden layers have tanh; the code and the output are linear. Columns are centred but not scaled.
/// Training is that of [`Training`] on the mean squared error. It never reads the labels, holds no
/// row out and keeps the last epoch.
///
/// ```
/// use ndarray::Array2;
/// use ribolearn_core::{Context, DenseMatrix, Fit, Labels, Names, Transform};
/// use ribolearn_nn::Autoencoder;
///
/// // Each row is one number in six guises.
/// let names = |count: usize| Names::from_iter((0..count).map(|index| index.to_string()));
/// let values = Array2::from_shape_fn((20, 6), |(row, column)| (row * column) as f32 / 50.0);
/// let matrix = DenseMatrix::new(names(20), names(6), values)?;
///
/// let autoencoder = Autoencoder { hidden: vec![], code: 1, ..Autoencoder::default() };
/// let fitted = autoencoder.fit(&matrix, &Labels::from_iter(["any"; 20]), Context::silent(1))?;
/// assert_eq!(fitted.transform(&matrix)?.schema()[..], ["code1"]);
/// let errors = fitted.reconstruct(&matrix)?.values() - matrix.values();
/// assert!(errors.iter().all(|error| error.abs() < 0.01));
/// # Ok::<(), ribolearn_nn::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Autoencoder {
    /// The units of each layer between a row and its code.
    pub hidden: Vec<usize>,
    /// The length of the code, or the number of features if that is less.
    pub code: usize,
    /// As [`Training::epochs`].
    pub epochs: usize,
    /// As [`Training::batch_size`].
    pub batch_size: usize,
    /// As [`Training::learning_rate`].
    pub learning_rate: f64,
}

impl Default for Autoencoder {
    fn default() -> Self {
        Self { hidden: vec![128], code: 32, epochs: 50, batch_size: 64, learning_rate: 0.04 }
    }
}

impl Autoencoder {
    /// Fails if a setting is out of range, whatever the data.
    pub fn validate(&self) -> Result<(), Error> {
        let in_range = |units: &usize| (1..=65_536).contains(units);
        let hidden = self.hidden.len() <= 8 && self.hidden.iter().all(in_range);
        require(hidden, "hidden", "at most 8 numbers from 1 to 65536")?;
        require(in_range(&self.code), "code", "from 1 to 65536")?;
        self.training().validate()
    }

    fn training(&self) -> Training {
        let Self { epochs, batch_size, learning_rate, .. } = *self;
        Training { epochs, batch_size, learning_rate, weight_decay: 0.0, ..Training::default() }
    }
}

impl<S: Storage> Fit<FeatureMatrix<S>> for Autoencoder {
    type Fitted = FittedAutoencoder;
    type Error = Error;

    fn fit(
        &self,
        matrix: &FeatureMatrix<S>,
        _: &Labels,
        context: Context,
    ) -> Result<FittedAutoencoder, Error> {
        self.validate()?;
        if matrix.row_count() == 0 {
            return Err(Error::NoRows);
        }
        let (schema, rng) = (matrix.schema().clone(), &mut seeded(context.seed));
        let layers = Layers::new(self, schema.len(), rng)?;
        let columns = Columns::fit(matrix, false)?;
        let inputs = Inputs { matrix, variants: &[], columns: &columns };
        let plan = self.training().plan();
        let layers = plan.run(layers, &inputs, Target::Input, rng, context.progress)?;
        let code = (1..=self.code.min(schema.len())).map(|unit| format!("code{unit}")).collect();
        Ok(FittedAutoencoder { schema, code, columns, layers })
    }
}

/// A trained [`Autoencoder`], which transforms a row into its code.
#[derive(Clone, Debug)]
pub struct FittedAutoencoder {
    schema: Names,
    code: Names,
    columns: Columns,
    layers: Layers,
}

impl FittedAutoencoder {
    /// Each row as its code restores it.
    pub fn reconstruct<S: Storage>(&self, matrix: &FeatureMatrix<S>) -> Result<DenseMatrix, Error> {
        matrix.require_schema(&self.schema)?;
        let add_means = |row: &mut [f32]| {
            row.iter_mut().zip(&self.columns.mean).for_each(|(value, mean)| *value += mean);
        };
        let architecture = self.layers.get_architecture();
        apply_network(&architecture, matrix, &self.columns, &self.schema, add_means)
    }
}

impl<S: Storage> Transform<FeatureMatrix<S>> for FittedAutoencoder {
    type Output = DenseMatrix;
    type Error = Error;

    fn transform(&self, matrix: &FeatureMatrix<S>) -> Result<DenseMatrix, Error> {
        matrix.require_schema(&self.schema)?;
        apply_network(&self.layers.get_encoder(), matrix, &self.columns, &self.code, |_| {})
    }
}
