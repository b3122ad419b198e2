//! A network of one hidden layer, trained on noisy rows.

use burn::module::Module;
use ribolearn_core::{Context, DenseMatrix, Labels, Names, Rows, Tensors, seeded};

use crate::architecture::{Activation, Architecture, Dense, Extractor};
use crate::error::require;
use crate::inference::apply_network;
use crate::inputs::{Columns, Inputs};
use crate::limits::{require_labels, require_layers, require_size};
use crate::loss::apply_log_softmax;
use crate::network::Network;
use crate::training::Target;
use crate::weights::{Layer, Source, Start, require_empty};
use crate::{Error, Optimizer, Training};

const TRAINING: Training = Training {
    optimizer: Optimizer::Adamw,
    epochs: 1,
    batch_size: Perceptron::BATCH_SIZE,
    learning_rate: 0.1,
    weight_decay: 0.0,
    label_smoothing: 0.02,
    validation_fraction: 0.0,
    patience: 1,
};

/// A dense layer with ReLU, and a softmax. Features are centred, but not scaled: the wider a
/// feature's spread beside the [`noise`](Self::noise), the more the network relies on it.
///
/// ```
/// use ndarray::array;
/// use ribolearn_core::{Context, DenseMatrix, Labels, Names};
/// use ribolearn_nn::Perceptron;
///
/// let names = Names::from_iter(["a", "b"]);
/// let matrix = DenseMatrix::new(names.clone(), names, array![[2.0, 0.0], [0.0, 2.0]])?;
/// let (labels, draws) = (Labels::from_iter(["a", "b"]), [0, 1].repeat(2_000));
/// let network = Perceptron { hidden: 8, noise: 0.5 };
/// let fitted = network.fit_drawn(&matrix, &labels, &draws, Context::silent(1))?;
/// assert!(fitted.log_probabilities(&matrix)?.values()[[1, 1]].exp() > 0.9);
/// # Ok::<(), ribolearn_nn::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Perceptron {
    /// The units of the hidden layer.
    pub hidden: usize,
    /// The standard deviation of the noise that each training step adds to every feature.
    pub noise: f32,
}

/// A trained [`Perceptron`]. It is stored as a [`FittedCnn`](crate::FittedCnn) without convolutions.
#[derive(Clone, Debug)]
pub struct FittedPerceptron {
    schema: Names,
    classes: Names,
    columns: Columns,
    layers: Layers,
}

#[derive(Module, Debug)]
pub(crate) struct Layers {
    hidden: Layer<2>,
    output: Layer<2>,
    #[module(skip)]
    noise: f32,
}

impl Network for Layers {
    fn get_architecture(&self) -> Architecture<'_> {
        Architecture {
            extractor: Extractor::Identity { noise: self.noise },
            dense: vec![
                Dense::new(&self.hidden, Activation::Relu),
                Dense::new(&self.output, Activation::Identity),
            ],
        }
    }
}

impl Perceptron {
    /// The rows of one training step.
    pub const BATCH_SIZE: usize = 64;

    /// Makes one pass over the rows in `draws`, so a row counts as often as it is drawn.
    pub fn fit_drawn(
        &self,
        matrix: &DenseMatrix,
        labels: &Labels,
        draws: &[usize],
        context: Context,
    ) -> Result<FittedPerceptron, Error> {
        require_labels(matrix.row_count(), labels)?;
        let drawn = !draws.is_empty() && draws.iter().all(|&row| row < matrix.row_count());
        require(drawn, "draws", "one or more rows of the matrix")?;
        let (schema, classes) = (matrix.schema().clone(), labels.classes().clone());
        let (columns, rng) = (Columns::fit(matrix, false)?, &mut seeded(context.seed));
        let layers = self.layers(&schema, &classes, Source::Random(rng))?;
        let inputs = Inputs { matrix, variants: &[], columns: &columns };
        let target = Target::Drawn(labels, draws);
        let layers = TRAINING.plan().run(layers, &inputs, target, rng, context.progress)?;
        Ok(FittedPerceptron { schema, classes, columns, layers })
    }

    pub(crate) fn layers(
        &self,
        schema: &Names,
        classes: &Names,
        mut from: Source,
    ) -> Result<Layers, Error> {
        require_layers(1, self.hidden)?;
        require((0.0..=100.0).contains(&self.noise), "noise", "from 0 to 100")?;
        if schema.is_empty() {
            return Err(Error::TooFewFeatures { needed: 1, found: 0 });
        }
        let outer = schema.len() + classes.len();
        let parameters = self.hidden * (outer + 1) + classes.len();
        require_size(parameters, outer + self.hidden, Self::BATCH_SIZE, ["`hidden`"; 2])?;
        let start = Start { gain: 0.5, bias: 0.0 };
        Ok(Layers {
            hidden: from.layer("hidden", [self.hidden, schema.len()], start)?,
            output: from.layer("output", [classes.len(), self.hidden], start)?,
            noise: self.noise,
        })
    }
}

impl FittedPerceptron {
    /// Rebuilds a network from its settings and its [`tensors`](Self::tensors).
    pub fn from_tensors(
        network: &Perceptron,
        schema: Names,
        classes: Names,
        mut tensors: Tensors,
    ) -> Result<Self, Error> {
        let columns = Columns::load(&mut tensors, schema.len())?;
        let layers = network.layers(&schema, &classes, Source::Stored(&mut tensors))?;
        require_empty(tensors)?;
        Ok(Self { schema, classes, columns, layers })
    }

    /// A copy of every fitted number.
    pub fn tensors(&self) -> Tensors {
        let mut tensors = Tensors::new();
        self.columns.store(&mut tensors);
        self.layers.hidden.store("hidden", &mut tensors);
        self.layers.output.store("output", &mut tensors);
        tensors
    }

    /// The natural logarithm of each class's probability, for each row.
    pub fn log_probabilities(&self, matrix: &DenseMatrix) -> Result<DenseMatrix, Error> {
        matrix.require_schema(&self.schema)?;
        let architecture = self.layers.get_architecture();
        apply_network(&architecture, matrix, &self.columns, &self.classes, apply_log_softmax)
    }
}
