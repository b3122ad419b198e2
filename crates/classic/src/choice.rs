//! The conditional logit (McFadden 1974): one set of weights scores every option of a choice.

use fearless_simd::{Level, dispatch, f64x2, prelude::*};
use ndarray::{Array1, Array2, ArrayView1, ArrayViewMut1};
use rayon::prelude::*;

use crate::{logistic::cholesky::Cholesky, softmax::normalize_margins};

const MAX_STEPS: usize = 50;
const MAX_HALVINGS: usize = 30;
/// A step that lowers the loss by less than this share of it is the last.
const TOLERANCE: f64 = 1e-6;
/// The choices of one parallel task, whose sums are added in order.
const CHUNK: usize = 256;
/// Less probable options are left out of the Hessian, which changes the steps but not the optimum.
const MIN_HESSIAN_PROBABILITY: f64 = 1e-5;

/// A choice that was made.
///
/// ```
/// use ndarray::array;
/// use ribolearn_classic::Choice;
///
/// // The option with the feature wins three times in four, so its weight is ln 3.
/// let choice = |chosen, weight| Choice { options: array![[1.0], [0.0]], chosen, weight };
/// let weights = Choice::fit(&[choice(0, 3e4), choice(1, 1e4)], &[0.0]);
/// assert!((weights[0] - 3_f32.ln()).abs() < 1e-3);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// The finite features of each option, as `[options, features]`.
    pub options: Array2<f32>,
    /// The row of the option that was right.
    pub chosen: usize,
    /// How many observations it counts as.
    pub weight: f32,
}

impl Choice {
    /// The most probable weights under a unit normal prior around `prior`, by Newton's method. An
    /// option's probability is the softmax of its features times these.
    ///
    /// # Panics
    ///
    /// If a choice has no such row as `chosen`, or other than `prior.len()` features.
    pub fn fit(choices: &[Self], prior: &[f32]) -> Vec<f32> {
        let prior = ArrayView1::from(prior).mapv(f64::from);
        let mut here = Quadratic::at(prior.clone(), &prior, choices);
        for _ in 0..MAX_STEPS {
            let step = here.newton_step();
            let next = |halvings| &here.weights - &step / 2_f64.powi(halvings as i32);
            let mut tries = (0..MAX_HALVINGS).map(|n| Quadratic::at(next(n), &prior, choices));
            let Some(lower) = tries.find(|next| next.loss <= here.loss) else { break };
            let converged = here.loss - lower.loss <= TOLERANCE * here.loss;
            here = lower;
            if converged {
                break;
            }
        }
        here.weights.iter().map(|&weight| weight as f32).collect()
    }
}

/// The loss near some weights. The curvature leaves out the prior's, which is the identity.
struct Quadratic {
    weights: Array1<f64>,
    loss: f64,
    slope: Array1<f64>,
    curvature: Array2<f64>,
}

impl Quadratic {
    fn at(weights: Array1<f64>, prior: &Array1<f64>, choices: &[Choice]) -> Self {
        let parts: Vec<_> =
            choices.par_chunks(CHUNK).map(|chunk| sum_derivatives(&weights, chunk)).collect();
        let away = &weights - prior;
        let of_prior = (away.dot(&away) / 2.0, away, Array2::zeros((prior.len(), prior.len())));
        let (loss, slope, curvature) = parts
            .into_iter()
            .fold(of_prior, |sum, part| (sum.0 + part.0, sum.1 + part.1, sum.2 + part.2));
        Self { weights, loss, slope, curvature }
    }

    fn newton_step(&self) -> Array1<f64> {
        let factor = Cholesky::of_identity_plus(self.curvature.clone());
        dispatch!(Level::new(), simd => {
            let mut step = Vec::from_iter(self.slope.iter().map(|&slope| f64x2::splat(simd, slope)));
            factor.solve(simd, &mut step, &[self.slope.len(); 2]);
            step.iter().map(|lanes| lanes[0]).collect()
        })
    }
}

/// The negative log-likelihood of `choices` at `weights`, with its gradient and its Hessian.
fn sum_derivatives(weights: &Array1<f64>, choices: &[Choice]) -> (f64, Array1<f64>, Array2<f64>) {
    let (weights, feature_count) = (weights.to_vec(), weights.len());
    let (mut loss, mut gradient) = (0.0, Array1::zeros(feature_count));
    let (mut probabilities, mut mean) = (Vec::new(), vec![0.0; feature_count]);
    // The Hessian is the Gram matrix of these rows, so one matrix product serves all the choices.
    let (mut factors, mut factor_count) = (Vec::new(), 0);
    for choice in choices {
        assert_eq!(choice.options.ncols(), feature_count, "an option has a feature per weight");
        let (options, weight) = (choice.options.as_standard_layout(), f64::from(choice.weight));
        let options = options.as_slice().expect("the layout is standard");
        let get_features = |option: usize| {
            options[option * feature_count..][..feature_count].iter().copied().map(f64::from)
        };
        let compute_margin =
            |option| get_features(option).zip(&weights).map(|(a, b)| a * b).sum::<f64>();
        probabilities.clear();
        probabilities.extend((0..choice.options.nrows()).map(compute_margin));
        normalize_margins(ArrayViewMut1::from(&mut probabilities[..]));
        loss -= weight * probabilities[choice.chosen].max(f64::MIN_POSITIVE).ln();

        mean.fill(0.0);
        for (option, probability) in probabilities.iter().enumerate() {
            mean.iter_mut()
                .zip(get_features(option))
                .for_each(|(mean, value)| *mean += probability * value);
        }
        let centre = |option| get_features(option).zip(&mean).map(|(value, mean)| value - mean);
        gradient
            .iter_mut()
            .zip(centre(choice.chosen))
            .for_each(|(sum, value)| *sum -= weight * value);
        for (option, &probability) in probabilities.iter().enumerate() {
            if probability >= MIN_HESSIAN_PROBABILITY {
                let scale = (weight * probability).sqrt();
                factors.extend(centre(option).map(|value| scale * value));
                factor_count += 1;
            }
        }
    }
    let factors =
        Array2::from_shape_vec((factor_count, feature_count), factors).expect("rows are whole");
    (loss, gradient, factors.t().dot(&factors))
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use ribolearn_core::seeded;

    use super::*;

    #[test]
    fn the_weights_that_made_the_choices_are_found() {
        let (truth, mut rng) = (ndarray::array![1.5, -0.7, 0.0], seeded(1));
        let choices = Vec::from_iter((0..20_000).map(|_| {
            let options = Array2::from_shape_simple_fn((4, 3), || rng.random_range(-1.0..1.0));
            // The largest margin plus Gumbel noise is a draw from the softmax.
            let noisy =
                options.dot(&truth).mapv(|margin| margin - (-rng.random::<f32>().ln()).ln());
            let chosen = (0..4).max_by(|&a, &b| noisy[a].total_cmp(&noisy[b])).unwrap();
            Choice { options, chosen, weight: 1.0 }
        }));
        let found = Choice::fit(&choices, &[-20.0, 20.0, 5.0]);
        assert!(found.iter().zip(&truth).all(|(a, b)| (a - b).abs() < 0.05), "{found:?}");
    }

    #[test]
    fn without_choices_the_prior_stands() {
        assert_eq!(Choice::fit(&[], &[0.5, -2.0]), [0.5, -2.0]);
    }
}
