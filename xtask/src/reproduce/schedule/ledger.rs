//! Which fits of a job are done, and how long the others will take.

use std::{collections::BTreeMap, time::Duration};

use crate::reproduce::steps::Step;

#[derive(Default)]
pub struct Ledger {
    /// The fits that the run is about, in ascending order.
    pub fits: Vec<usize>,
    pub done: BTreeMap<usize, Step>,
    /// The time of one fit on one thread, if the job was sampled.
    pub sampled_seconds: Option<f64>,
    /// After a failure, the job's other fits are skipped.
    pub error: Option<anyhow::Error>,
}

impl Ledger {
    pub fn list_missing(&self) -> impl Iterator<Item = usize> {
        self.fits.iter().copied().filter(|fit| !self.done.contains_key(fit))
    }

    pub fn count_missing(&self) -> usize {
        self.fits.len() - self.done.len()
    }

    fn get_seconds_per_fit(&self) -> Option<f64> {
        compute_mean(self.done.values().map(|step| step.seconds)).or(self.sampled_seconds)
    }
}

/// A job that is not timed yet is assumed to take the mean time per fit of those that are.
pub fn estimate_time_left(ledgers: &[Ledger], worker_count: usize) -> Option<Duration> {
    let mean = compute_mean(ledgers.iter().filter_map(Ledger::get_seconds_per_fit))?;
    let get_seconds_left = |ledger: &Ledger| {
        ledger.count_missing() as f64 * ledger.get_seconds_per_fit().unwrap_or(mean)
    };
    let seconds: f64 = ledgers.iter().map(get_seconds_left).sum();
    Duration::try_from_secs_f64(seconds / worker_count as f64).ok()
}

fn compute_mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn create_ledger(fit_count: usize, seconds: &[f64], sampled_seconds: Option<f64>) -> Ledger {
        let done = seconds.iter().map(|&seconds| Step { seconds, ..Step::default() });
        let (fits, done) = (Vec::from_iter(0..fit_count), done.enumerate().collect());
        Ledger { fits, done, sampled_seconds, error: None }
    }

    #[test]
    fn the_time_left_follows_each_jobs_fits_then_its_sample_then_the_other_jobs() {
        assert_eq!(estimate_time_left(&[create_ledger(2, &[], None)], 1), None);
        let ledgers = [
            create_ledger(3, &[50.0, 10.0], Some(99.0)),
            create_ledger(2, &[], Some(10.0)),
            create_ledger(2, &[], None),
        ];
        let expected = Duration::from_secs((30 + 2 * 10 + 2 * 20) / 2);
        assert_eq!(estimate_time_left(&ledgers, 2), Some(expected));
    }
}
