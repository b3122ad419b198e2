//! The weight of each position, from overlapping windows.

use crate::Error;

const MOST_WINDOWS: usize = 150;
/// The number of windows that cover each position.
const DEPTH: usize = 3;

/// For each position, the mean of the `effects` of the windows that cover it.
pub fn weights(
    length: usize,
    effects: impl FnOnce(&[Vec<usize>]) -> Result<Vec<f64>, Error>,
) -> Result<Vec<f64>, Error> {
    let stride = length.div_ceil(MOST_WINDOWS - (DEPTH - 1)).max(1);
    // Windows hang over both ends, so that the ends are covered as often as the middle.
    let window =
        |end: usize| (end.saturating_sub(DEPTH) * stride..length.min(end * stride)).collect();
    let effects = effects(&Vec::from_iter((1..length.div_ceil(stride) + DEPTH).map(window)))?;
    let covering = |position: usize| effects[position / stride..][..DEPTH].iter();
    Ok((0..length).map(|position| covering(position).sum::<f64>() / DEPTH as f64).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_that_alone_matters_gets_its_whole_effect_from_few_windows() {
        for length in [1, 2, 76, 148, 149, 1_000, 5_000] {
            for planted in [0, length / 2, length - 1] {
                let weights = weights(length, |windows| {
                    assert!(windows.len() <= MOST_WINDOWS);
                    Ok(windows.iter().map(|set| f64::from(set.contains(&planted))).collect())
                });
                let weights = weights.unwrap();
                assert_eq!((weights.len(), weights[planted]), (length, 1.0));
                let is_near = |position: usize| position.abs_diff(planted) < 3 + length / 40;
                assert!((0..length).all(|position| is_near(position) || weights[position] == 0.0));
            }
        }
    }
}
