//! Confidence intervals.

/// The 97.5th percentile of the standard normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// The 95% Wilson score interval of a proportion, or `(0, 1)` without trials.
///
/// # Panics
///
/// If there are more successes than trials.
///
/// ```
/// let (low, high) = ribolearn_eval::wilson_interval(74, 100);
/// assert_eq!(format!("{low:.3} to {high:.3}"), "0.646 to 0.816");
/// ```
pub fn wilson_interval(successes: usize, trials: usize) -> (f64, f64) {
    assert!(successes <= trials, "{successes} successes in {trials} trials");
    // Mirroring the lower bound makes both ends exact when all or no trials succeed.
    (lower_bound(successes, trials), 1.0 - lower_bound(trials - successes, trials))
}

fn lower_bound(successes: usize, trials: usize) -> f64 {
    if successes == 0 {
        return 0.0;
    }
    let (successes, trials) = (successes as f64, trials as f64);
    let spread = Z * (successes * (trials - successes) / trials + Z * Z / 4.0).sqrt();
    (successes + Z * Z / 2.0 - spread) / (trials + Z * Z)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_equals_that_of_scipy() {
        // binomtest(successes, trials).proportion_ci(method="wilson")
        for (successes, trials, low, high) in [
            (7, 12, 0.319_511_312_55, 0.806_739_686_34),
            (0, 10, 0.0, 0.277_532_799_86),
            (1924, 2600, 0.722_794_400_64, 0.756_497_453_24),
        ] {
            let found = wilson_interval(successes, trials);
            assert!((found.0 - low).abs() + (found.1 - high).abs() < 1e-10, "{found:?}");
        }
    }

    #[test]
    fn the_ends_are_exact() {
        assert_eq!(wilson_interval(0, 0), (0.0, 1.0));
        assert_eq!(wilson_interval(9, 9).1, 1.0);
    }
}
