//! Giving every side the same weights.

use ndarray::{ArrayD, Axis};
use rand::RngExt;
use ribolearn::core::{Context, DenseMatrix, Fit, Labels, Tensors, seeded};

use super::{Folder, Network};

/// A learning rate that moves no weight.
pub const STILL: f64 = 1e-30;

/// The weights of whichever side came first, which leaves them in the folder for the others.
pub fn shared(mut tensors: Tensors, prefix: &str, folder: &Folder) -> anyhow::Result<Tensors> {
    for (name, tensor) in &mut tensors {
        let name = format!("{prefix}.{name}");
        if folder.0.join(&name).exists() {
            *tensor = ArrayD::from_shape_vec(tensor.shape(), folder.load(&name)?)?;
        } else {
            folder.save(&name, &Vec::from_iter(tensor.iter().copied()))?;
        }
    }
    Ok(tensors)
}

/// The weights that a fit with the seed 1 starts from. An autoencoder exports none, and a
/// perceptron's rate is fixed, so theirs are drawn again.
pub fn first(network: &Network, matrix: &DenseMatrix, labels: &Labels) -> anyhow::Result<Tensors> {
    let (features, context) = (matrix.schema().len(), Context::silent(1));
    let (widths, squared_bound): (_, fn(usize, usize) -> f32) = match network.clone() {
        Network::Cnn(mut cnn) => {
            cnn.training.learning_rate = STILL;
            return Ok(cnn.fit(matrix, labels, context)?.tensors());
        }
        Network::CnnLstm(mut network) => {
            network.training.learning_rate = STILL;
            return Ok(network.fit(matrix, labels, context)?.tensors());
        }
        Network::Autoencoder(network) => {
            let down = [vec![features], network.hidden].concat();
            let widths = down.iter().chain([&network.code]).chain(down.iter().rev());
            (widths.copied().collect(), |from, to| 6.0 / (from + to) as f32)
        }
        Network::Perceptron { hidden, .. } => {
            (vec![features, hidden, labels.classes().len()], |from, _| 0.75 / from as f32)
        }
    };
    let mean = matrix.values().mean_axis(Axis(0)).expect("there are rows").into_dyn();
    let (mut tensors, mut rng) = (Tensors::from([("input.mean".into(), mean)]), seeded(1));
    for (layer, &[from, to]) in widths.array_windows().enumerate() {
        let name = match network {
            Network::Perceptron { .. } => ["hidden", "output"][layer].into(),
            _ => format!("layer{layer}"),
        };
        let draw = |_| (2.0 * rng.random::<f32>() - 1.0) * squared_bound(from, to).sqrt();
        tensors.insert(format!("{name}.weight"), ArrayD::from_shape_fn(vec![to, from], draw));
        tensors.insert(format!("{name}.bias"), ArrayD::zeros(vec![to]));
    }
    Ok(tensors)
}
