//! Where a layer's weights come from, and how they are stored.

use burn::module::{Module, ModuleVisitor, Param};
use burn::tensor::Tensor;
use fearless_simd::{Level, dispatch};
use ndarray::ArrayD;
use rand::RngExt;
use ribolearn_core::{Rng, Tensors};

use crate::{Error, backend};

/// The weights of a layer, with a leading axis of outputs, and a bias for each output.
#[derive(Module, Debug)]
pub(crate) struct Layer<const D: usize> {
    pub weight: Param<Tensor<D>>,
    pub bias: Param<Tensor<1>>,
}

impl<const D: usize> Layer<D> {
    /// Glorot's weights, and biases of zero.
    pub fn glorot(shape: [usize; D], rng: &mut Rng) -> Self {
        let fans = (shape[0] + shape[1]) * shape[2..].iter().product::<usize>();
        Self { weight: glorot(shape, fans, rng), bias: vector(vec![0.0; shape[0]]) }
    }

    /// Adds `<name>.weight` and `<name>.bias` to `tensors`.
    pub fn store(&self, name: &str, tensors: &mut Tensors) {
        tensors.insert(format!("{name}.weight"), array(self.weight.val()));
        tensors.insert(format!("{name}.bias"), array(self.bias.val()));
    }
}

/// A convolution of one channel, and the dense weights that read its maps.
#[derive(Module, Debug)]
pub(crate) struct Wide {
    pub convolution: Layer<3>,
    /// `[kernels × positions, outputs]`, by kernel and then by position.
    pub dense: Param<Tensor<2>>,
}

/// An LSTM over scalars, and the attention that scores its states.
#[derive(Module, Debug)]
pub(crate) struct Recurrent {
    /// `[4 × units, units + 1]`: the input, forget, candidate and output gates, which read the
    /// state and then the scalar.
    pub gates: Layer<2>,
    /// `[1, units]`.
    pub attention: Layer<2>,
}

impl Recurrent {
    /// An untrained forget gate is mostly open.
    pub fn new(units: usize, source: &mut Source) -> Result<Self, Error> {
        Ok(Self {
            gates: source.glorot_layer("lstm", [4 * units, units + 1], &[0.0, 1.0, 0.0, 0.0])?,
            attention: source.glorot_layer("attention", [1, units], &[0.0])?,
        })
    }
}

/// Glorot's uniform weights, for a layer with `fans` inputs and outputs in all.
pub(crate) fn glorot<const D: usize>(
    shape: [usize; D],
    fans: usize,
    rng: &mut Rng,
) -> Param<Tensor<D>> {
    let values = uniform(shape.iter().product(), (6.0 / fans as f32).sqrt(), rng);
    Param::from_tensor(backend::tensor(values, shape))
}

/// A parameter with one axis.
fn vector(values: Vec<f32>) -> Param<Tensor<1>> {
    let shape = [values.len()];
    Param::from_tensor(backend::tensor(values, shape))
}

fn uniform(count: usize, bound: f32, rng: &mut Rng) -> Vec<f32> {
    (0..count).map(|_| (2.0 * rng.random::<f32>() - 1.0) * bound).collect()
}

/// A layer's values before training.
#[derive(Clone, Copy)]
pub(crate) struct Start {
    /// The weights are uniform, with a standard deviation of this over the root of a unit's inputs.
    pub gain: f32,
    pub bias: f32,
}

impl Start {
    /// LeCun's, which keeps the variance of a signal.
    pub const USUAL: Self = Self { gain: 1.0, bias: 0.0 };
}

/// Supplies the layers of a new network.
pub(crate) enum Source<'a> {
    /// Untrained values.
    Random(&'a mut Rng),
    /// What [`Layer::store`] wrote. Each tensor is removed as it is used.
    Stored(&'a mut Tensors),
}

impl Source<'_> {
    pub fn layer<const D: usize>(
        &mut self,
        name: &str,
        shape: [usize; D],
        start: Start,
    ) -> Result<Layer<D>, Error> {
        let outputs = shape[0];
        let (weight, bias) = match self {
            Self::Random(rng) => {
                let inputs: usize = shape[1..].iter().product();
                let bound = start.gain * (3.0 / inputs as f32).sqrt();
                (uniform(outputs * inputs, bound, rng), vec![start.bias; outputs])
            }
            Self::Stored(tensors) => (
                take(tensors, &format!("{name}.weight"), &shape)?,
                take(tensors, &format!("{name}.bias"), &[outputs])?,
            ),
        };
        Ok(Layer { weight: Param::from_tensor(backend::tensor(weight, shape)), bias: vector(bias) })
    }

    /// A layer that starts with Glorot's weights, and with equally many of each of `biases`.
    pub fn glorot_layer<const D: usize>(
        &mut self,
        name: &str,
        shape: [usize; D],
        biases: &[f32],
    ) -> Result<Layer<D>, Error> {
        let Self::Random(rng) = self else { return self.layer(name, shape, Start::USUAL) };
        let bias = (0..shape[0]).map(|unit| biases[unit * biases.len() / shape[0]]).collect();
        Ok(Layer { bias: vector(bias), ..Layer::glorot(shape, rng) })
    }

    /// Weights that start as [`glorot`] makes them.
    pub fn glorot<const D: usize>(
        &mut self,
        name: &str,
        shape: [usize; D],
        fans: usize,
    ) -> Result<Param<Tensor<D>>, Error> {
        Ok(match self {
            Self::Random(rng) => glorot(shape, fans, rng),
            Self::Stored(tensors) => {
                Param::from_tensor(backend::tensor(take(tensors, name, &shape)?, shape))
            }
        })
    }

    /// A parameter with one axis, which starts as `start`.
    pub fn vector(&mut self, name: &str, start: Vec<f32>) -> Result<Param<Tensor<1>>, Error> {
        Ok(vector(match self {
            Self::Random(_) => start,
            Self::Stored(tensors) => take(tensors, name, &[start.len()])?,
        }))
    }
}

/// Removes a tensor of the given shape, and returns its values in row-major order.
pub(crate) fn take(tensors: &mut Tensors, name: &str, shape: &[usize]) -> Result<Vec<f32>, Error> {
    let array = tensors.remove(name).ok_or_else(|| Error::MissingTensor(name.into()))?;
    if array.shape() != shape {
        let found = array.shape().to_vec();
        return Err(Error::TensorShape { name: name.into(), expected: shape.to_vec(), found });
    }
    if !array.is_standard_layout() {
        return Ok(array.iter().copied().collect());
    }
    // The buffer is reused, since a copy would double the time to load a model.
    let count = array.len();
    let (mut values, start) = array.into_raw_vec_and_offset();
    values.drain(..start.unwrap_or(0));
    values.truncate(count);
    Ok(values)
}

/// Fails if a tensor was not taken.
pub(crate) fn require_empty(tensors: Tensors) -> Result<(), Error> {
    tensors.into_keys().next().map_or(Ok(()), |name| Err(Error::UnknownTensor(name)))
}

/// Whether every weight and bias is finite.
pub(crate) fn has_finite_weights(network: &impl Module) -> bool {
    struct Check(bool);

    impl ModuleVisitor for Check {
        fn visit_float<const D: usize>(&mut self, weights: &Param<Tensor<D>>) {
            self.0 &= are_finite(backend::primitive(weights.val()).storage());
        }
    }

    let mut check = Check(true);
    network.visit(&mut check);
    check.0
}

/// Whether no value is NaN or infinite. Unlike a search, a fold is vectorised.
pub(crate) fn are_finite(values: &[f32]) -> bool {
    dispatch!(Level::new(), _ => values.iter().fold(true, |all, value| all & value.is_finite()))
}

pub(crate) fn array<const D: usize>(tensor: Tensor<D>) -> ArrayD<f32> {
    ArrayD::from_shape_vec(tensor.dims().to_vec(), backend::values(tensor))
        .expect("a tensor's values fill its shape")
}

#[cfg(test)]
mod tests {
    use ndarray::{Axis, array};

    use super::*;

    #[test]
    fn sliced_and_transposed_arrays_are_read_in_row_major_order() {
        let grid = array![[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]];
        let mut tensors = Tensors::from([
            ("sliced".into(), grid.clone().slice_axis_move(Axis(0), (1..2).into()).into_dyn()),
            ("transposed".into(), grid.reversed_axes().into_dyn()),
        ]);
        assert_eq!(take(&mut tensors, "sliced", &[1, 2]).unwrap(), [3.0, 4.0]);
        let transposed = take(&mut tensors, "transposed", &[2, 3]).unwrap();
        assert_eq!(transposed, [1.0, 3.0, 5.0, 2.0, 4.0, 6.0]);
    }
}
