//! Softmax regression on sets of tokens, by stochastic gradient descent.

use ndarray::{Array1, Array2};
use rand::RngExt;
use ribolearn_core::{Rng, Tensors};

use crate::{
    Error,
    tensors::{require_empty, take},
};

const FIRST_RATE: f32 = 10.0;
/// A bias is met in every step, and a token in few.
const BIAS_RATE: f32 = 0.005;

/// Weights are read this many at a time, past the end of a token's own, so that loops vectorise.
const BLOCK: usize = 16;

/// A linear model whose input is a set of tokens, such as k-mers, scaled to unit length.
///
/// It suits far more rows and tokens than [`Logistic`](crate::Logistic), since a step costs only
/// the row's own tokens. Each step drops half of them, which takes the place of a penalty.
///
/// ```
/// use ribolearn_classic::TokenBag;
///
/// let (mut bag, mut rng) = (TokenBag::new(6, 2), ribolearn_core::seeded(1));
/// for step in 0..100 {
///     let tokens = [[0, 1, 2], [2, 3, 4]][step % 2].to_vec();
///     bag.learn(tokens, step % 2, step as f32 / 100.0, &mut rng);
/// }
/// let margins = bag.margins(&[3, 5]);
/// assert!(margins[1] > margins[0] + 2.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct TokenBag {
    /// For each token, a weight for each class; then a spare block.
    weights: Vec<f32>,
    biases: Vec<f32>,
}

impl TokenBag {
    /// An untrained model for the tokens below `tokens`. Its methods panic on any other.
    pub fn new(tokens: usize, classes: usize) -> Self {
        Self { weights: vec![0.0; tokens * classes + BLOCK], biases: vec![0.0; classes] }
    }

    /// Takes one step towards `class`. Steps shrink to nothing as the share `done` goes to 1.
    pub fn learn(&mut self, mut tokens: Vec<u32>, class: usize, done: f32, rng: &mut Rng) {
        let scale = unit_scale(&tokens);
        let mut coins = vec![0_u8; tokens.len().div_ceil(8)];
        rng.fill(&mut coins[..]);
        let mut kept = 0;
        for at in 0..tokens.len() {
            tokens[kept] = tokens[at];
            kept += usize::from(coins[at / 8] >> (at % 8) & 1);
        }
        tokens.truncate(kept);

        let mut slopes = self.scaled_margins(&tokens, 2.0 * scale);
        let largest = slopes.iter().copied().fold(f32::MIN, f32::max);
        // The floor keeps weights clear of subnormal numbers, which are slow.
        slopes.iter_mut().for_each(|slope| *slope = (*slope - largest).max(-30.0).exp());
        let (total, rate) = (slopes.iter().sum::<f32>(), FIRST_RATE * (1.0 - done));
        for (own, (slope, bias)) in slopes.iter_mut().zip(&mut self.biases).enumerate() {
            *slope = rate * (*slope / total - f32::from(own == class));
            *bias -= BIAS_RATE * *slope;
            *slope *= scale;
        }
        let classes = slopes.len();
        slopes.resize(classes.next_multiple_of(BLOCK), 0.0);
        for (first, slopes) in (0..).step_by(BLOCK).zip(slopes.as_chunks::<BLOCK>().0) {
            for &token in &tokens {
                let weights = &mut self.weights[token as usize * classes + first..][..BLOCK];
                weights.iter_mut().zip(slopes).for_each(|(weight, slope)| *weight -= slope);
            }
        }
    }

    /// What the softmax would be taken of, for each class.
    pub fn margins(&self, tokens: &[u32]) -> Vec<f32> {
        self.scaled_margins(tokens, unit_scale(tokens))
    }

    fn scaled_margins(&self, tokens: &[u32], scale: f32) -> Vec<f32> {
        let classes = self.biases.len();
        let sums = (0..classes).step_by(BLOCK).flat_map(|first| {
            tokens.iter().fold([0.0; BLOCK], |sums, &token| {
                let weights = &self.weights[token as usize * classes + first..][..BLOCK];
                std::array::from_fn(|lane| sums[lane] + weights[lane])
            })
        });
        sums.zip(&self.biases).map(|(sum, bias)| sum * scale + bias).collect()
    }

    /// `weight`, of the shape `[tokens, classes]`, and `bias`.
    pub fn tensors(&self) -> Tensors {
        let weights = &self.weights[..self.weights.len() - BLOCK];
        let shape = (weights.len() / self.biases.len(), self.biases.len());
        let weights = Array2::from_shape_vec(shape, weights.to_vec()).expect("rows are whole");
        let biases = Array1::from(self.biases.clone());
        Tensors::from([("weight".into(), weights.into_dyn()), ("bias".into(), biases.into_dyn())])
    }

    /// Rebuilds a model from its [`tensors`](Self::tensors).
    pub fn from_tensors(tokens: usize, classes: usize, mut stored: Tensors) -> Result<Self, Error> {
        let mut weights = take(&mut stored, "weight", &[tokens, classes])?;
        weights.extend([0.0; BLOCK]);
        let biases = take(&mut stored, "bias", &[classes])?;
        require_empty(&stored).map(|()| Self { weights, biases })
    }
}

fn unit_scale(tokens: &[u32]) -> f32 {
    (tokens.len().max(1) as f32).sqrt().recip()
}
