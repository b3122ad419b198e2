//! The inputs and outputs of the network on descriptors.

use ndarray::{Array1, Array2, ArrayView1, Axis, Zip};
use ribolearn_core::{DenseMatrix, Names};
use ribolearn_nn::{FittedPerceptron, Perceptron};

use super::Committee;
use crate::Error;

/// Noise as wide as the descriptors themselves keeps the network from learning families by heart.
pub const NETWORK: Perceptron = Perceptron { hidden: 128, noise: 1.1 };

/// A value counts as at most this many standard deviations from the mean.
const CLIP: f32 = 4.0;
const LEAST_SPREAD: f32 = 1e-3;
/// The rows that set the scale. They are an odd number apart, so as to take both strands.
const SAMPLE: usize = 20_000;

/// Turns descriptors into the network's inputs.
pub struct Scale {
    pub schema: Names,
    pub emphasis: Array1<f32>,
    pub mean: Array1<f32>,
    pub spread: Array1<f32>,
}

impl Scale {
    pub fn fit((schema, emphasis): (Names, Vec<f32>), rows: &[&[f32]]) -> Self {
        let sample = stack(
            &Vec::from_iter(rows.iter().copied().step_by((rows.len() / SAMPLE) | 1)),
            &schema,
        );
        let mean = sample.mean_axis(Axis(0)).expect("there are rows");
        let spread = sample.std_axis(Axis(0), 0.0) + LEAST_SPREAD;
        Self { schema, emphasis: emphasis.into(), mean, spread }
    }

    pub fn inputs(&self, rows: &[&[f32]]) -> Result<DenseMatrix, Error> {
        let mut values = stack(rows, &self.schema);
        Zip::from(&mut values)
            .and_broadcast(&self.mean)
            .and_broadcast(&self.spread)
            .and_broadcast(&self.emphasis)
            .for_each(|value, mean, spread, emphasis| {
                *value = ((*value - mean) / spread).clamp(-CLIP, CLIP) * emphasis;
            });
        let ids = (0..rows.len()).map(|row| row.to_string()).collect();
        Ok(DenseMatrix::new(ids, self.schema.clone(), values)?)
    }
}

fn stack(rows: &[&[f32]], schema: &Names) -> Array2<f32> {
    Array2::from_shape_vec((rows.len(), schema.len()), rows.concat()).expect("a value a name")
}

/// The name of an output, which sorts by its number: the classes, `none`, and the wrong strand.
pub fn output_name(output: usize) -> String {
    format!("{output:04}")
}

pub fn outputs(committee: &Committee, classes: usize) -> Names {
    (0..classes + committee.strands().len()).map(output_name).collect()
}

/// The output of `network` for each row of unscaled `descriptors`.
pub fn predict_opinions(
    network: &FittedPerceptron,
    scale: &Scale,
    descriptors: &[Vec<f32>],
    class_count: usize,
) -> Result<Vec<Opinion>, Error> {
    let inputs = scale.inputs(&Vec::from_iter(descriptors.iter().map(Vec::as_slice)))?;
    let outputs = network.log_probabilities(&inputs)?;
    Ok(outputs.values().outer_iter().map(|row| Opinion::new(row, class_count)).collect())
}

/// What the network says of one strand.
#[derive(Clone)]
pub struct Opinion {
    /// The logarithm of each class's share among the classes.
    pub classes: Vec<f32>,
    /// The log odds of any class against `none`, and against being the wrong strand.
    pub genuine: f32,
    pub sense: f32,
}

impl Opinion {
    pub fn new(outputs: ArrayView1<f32>, classes: usize) -> Self {
        let own = outputs.split_at(Axis(0), classes).0;
        let largest = own.fold(f32::MIN, |largest, &one| largest.max(one));
        let any = largest + own.mapv(|one| (one - largest).exp()).sum().ln();
        Self {
            classes: own.iter().map(|one| one - any).collect(),
            genuine: any - outputs[classes],
            sense: outputs.get(classes + 1).map_or(0.0, |wrong| any - wrong),
        }
    }
}
