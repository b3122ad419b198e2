//! Loss functions and the softmax, on one row at a time.

/// Replaces logits with log-probabilities.
pub(crate) fn apply_log_softmax(row: &mut [f32]) {
    let maximum = row.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    let log_sum = row.iter().map(|logit| (logit - maximum).exp()).sum::<f32>().ln();
    row.iter_mut().for_each(|logit| *logit = *logit - maximum - log_sum);
}

/// Replaces logits with probabilities.
pub(crate) fn apply_softmax(row: &mut [f32]) {
    apply_log_softmax(row);
    row.iter_mut().for_each(|value| *value = value.exp());
}

/// Returns the cross-entropy with a target that spreads `smoothing` evenly over all classes and
/// gives the rest to `class`. Replaces the logits in `row` with its gradient.
pub(crate) fn compute_cross_entropy(row: &mut [f32], class: usize, smoothing: f32) -> f32 {
    apply_log_softmax(row);
    let (floor, mut loss) = (smoothing / row.len() as f32, 0.0);
    for (index, value) in row.iter_mut().enumerate() {
        let target = f32::from(index == class) * (1.0 - smoothing) + floor;
        loss -= target * *value;
        *value = value.exp() - target;
    }
    loss
}

/// Returns the mean squared error against `target`. Replaces `row` with its gradient.
pub(crate) fn compute_squared_error(row: &mut [f32], target: &[f32]) -> f32 {
    row.iter_mut().zip(target).for_each(|(value, target)| *value -= target);
    let (errors, count) = (ndarray::aview1(row), row.len() as f32);
    let loss = errors.dot(&errors) / count;
    row.iter_mut().for_each(|error| *error *= 2.0 / count);
    loss
}

#[cfg(test)]
mod tests {
    use burn::tensor::activation::log_softmax;

    use super::*;
    use crate::backend::{tensor, values};

    #[test]
    fn losses_and_their_gradients_equal_burns() {
        let (outputs, target) = (vec![0.5, -2.0, 30.0, 1.0], vec![0.05, 0.85, 0.05, 0.05]);
        for is_cross_entropy in [true, false] {
            let input = tensor(outputs.clone(), [4]).autodiff().require_grad();
            let (mut gradient, weights) = (outputs.clone(), tensor(target.clone(), [4]));
            let (loss, expected) = if is_cross_entropy {
                let expected = -(log_softmax(input.clone(), 0) * weights).sum();
                (compute_cross_entropy(&mut gradient, 1, 0.2), expected)
            } else {
                let expected = (input.clone() - weights).square().mean();
                (compute_squared_error(&mut gradient, &target), expected)
            };
            let expected_gradient = values(input.grad(&expected.backward()).unwrap());
            assert!((loss - values(expected)[0]).abs() < 1e-4);
            assert!(gradient.iter().zip(expected_gradient).all(|(a, b)| (a - b).abs() < 1e-5));
        }
    }
}
