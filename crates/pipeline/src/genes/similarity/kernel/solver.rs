//! Newton's method for kernel logistic regression, with conjugate gradients for each step.

use ndarray::Array1;

use super::Gram;

const MAX_STEPS: usize = 30;
/// The most that a step may change any gene's log-odds.
const MAX_CHANGE: f32 = 2.0;
/// Of the optimality condition, in units of probability.
const TOLERANCE: f32 = 2e-3;

/// The weights `w` that minimise ½ wᵀKw + Σ c · log loss, where the log-odds are Kw plus those of the
/// classes' sizes. The rows after the `negatives` are positive.
pub(super) fn solve(gram: &Gram, negatives: usize, c: &Array1<f32>) -> Array1<f32> {
    let genes = c.len();
    let truth = Array1::from_shape_fn(genes, |row| f32::from(row >= negatives));
    let mut log_odds =
        Array1::from_elem(genes, ((genes - negatives) as f32 / negatives as f32).ln());
    let mut weights = Array1::<f32>::zeros(genes);
    for _ in 0..MAX_STEPS {
        let chances = log_odds.mapv(|odds| (1.0 + (-odds).exp()).recip());
        let residuals = &truth - &chances - &weights / c;
        if greatest(&residuals) < TOLERANCE {
            break;
        }
        // Scaled so that the system is the identity plus a matrix of low effective rank.
        let roots = (chances.mapv(|chance| (chance * (1.0 - chance)).max(1e-4)) * c).sqrt();
        let system = |vector: &Array1<f32>| gram.times(&(vector * &roots)) * &roots + vector;
        let step = conjugate_gradients(system, residuals * c / &roots) * &roots;
        let change = gram.times(&step);
        let length = (MAX_CHANGE / greatest(&change)).min(1.0);
        weights.scaled_add(length, &step);
        log_odds.scaled_add(length, &change);
    }
    weights
}

fn greatest(values: &Array1<f32>) -> f32 {
    values.fold(0.0, |most, value| value.abs().max(most))
}

/// Solves only roughly, since the next Newton step corrects the rest.
fn conjugate_gradients(
    system: impl Fn(&Array1<f32>) -> Array1<f32>,
    mut residual: Array1<f32>,
) -> Array1<f32> {
    let (mut solution, mut direction) = (Array1::zeros(residual.len()), residual.clone());
    let mut square = residual.dot(&residual);
    let enough = 0.005 * square;
    for _ in 0..100 {
        let image = system(&direction);
        let length = square / direction.dot(&image);
        solution.scaled_add(length, &direction);
        residual.scaled_add(-length, &image);
        let before = std::mem::replace(&mut square, residual.dot(&residual));
        if square <= enough {
            break;
        }
        direction = direction * (square / before) + &residual;
    }
    solution
}

#[cfg(test)]
mod tests {
    use ndarray::{Array2, s};
    use rand::RngExt;
    use ribolearn_core::seeded;

    use super::*;

    #[test]
    fn the_gradient_vanishes_however_rare_the_positives_and_weak_the_penalty() {
        let mut rng = seeded(1);
        for (negatives, c) in [(150, 2.5), (297, 2.5), (280, 100.0), (10, 0.001)] {
            let place = |row| rng.random::<f32>() * 3.0 + f32::from(row >= negatives) * 2.0;
            let places = Array1::from_shape_fn(300, place);
            let gram = Array2::from_shape_fn((300, 300), |(a, b)| {
                (-(places[a] - places[b]).powi(2)).exp()
            });
            let costs = Array1::from_shape_fn(300, |row| c / (1 + row % 4) as f32);
            let bands = [0..128, 128..256, 256..300]
                .map(|rows| gram.slice(s![rows.clone(), ..rows.end]).to_owned());
            let weights = solve(&Gram(bands.into()), negatives, &costs);
            let odds = (300 - negatives) as f32 / negatives as f32;
            for (row, margin) in gram.dot(&weights).indexed_iter() {
                let chance = 1.0 - 1.0 / (1.0 + odds * margin.exp());
                let slope = chance - f32::from(row >= negatives) + weights[row] / costs[row];
                assert!(slope.abs() < 0.005, "{negatives}, {c}: {slope}");
            }
        }
    }
}
