//! Estimating the time of a run from one fit of each job.

use std::{collections::BTreeMap, time::Instant};

use anyhow::Context;
use rayon::ThreadPoolBuilder;
use ribolearn::core::Progress;

use super::Scheduler;
use crate::reproduce::{job::Job, monitor::lock};

impl Scheduler<'_> {
    /// Times a fit of each unfinished job, and returns the estimate as text.
    pub fn estimate_time(&self) -> anyhow::Result<String> {
        let mut sample = self.list_missing_fits();
        sample.retain(|&(job, fit)| lock(&self.ledgers)[job].list_missing().next() == Some(fit));
        self.monitor.start("timing a sample", sample.len());
        let results = self.workers.map(&sample, |&(job, fit)| {
            // In a pool of its own, no idle thread makes the fit seem cheaper than it is.
            let pool = ThreadPoolBuilder::new().num_threads(1).build()?;
            let seconds = pool.install(|| self.time_fit(job, fit))?;
            lock(&self.ledgers)[job].sampled_seconds = Some(seconds);
            self.monitor.advance(1);
            anyhow::Ok(())
        });
        results.into_iter().collect::<anyhow::Result<()>>()?;

        let mut hours = BTreeMap::<_, f64>::new();
        for (job, ledger) in self.jobs.iter().zip(&*lock(&self.ledgers)) {
            let experiment = job.label.split(':').next().unwrap_or_default();
            let seconds = ledger.count_missing() as f64 * ledger.sampled_seconds.unwrap_or(0.0);
            *hours.entry(experiment).or_default() += seconds / 3600.0;
        }
        let (total, thread_count) = (hours.values().sum::<f64>(), rayon::current_num_threads());
        let rows = hours.iter().map(|(name, hours)| format!("\n{hours:9.1}  {name}"));
        Ok(format!(
            "Estimate from a sample of {} fits: {:.1} hours on {thread_count} threads for the {} \
             fits left\n{total:9.1}  thread-hours in all{}",
            sample.len(),
            total / thread_count as f64,
            self.list_missing_fits().len(),
            String::from_iter(rows),
        ))
    }

    /// The seconds of one fit, which is saved. A long training is extrapolated from one epoch.
    fn time_fit(&self, job: usize, fit: usize) -> anyhow::Result<f64> {
        let Job { one_epoch_work, spec, label, .. } = &self.jobs[job];
        let Some((work, epoch_count)) = one_epoch_work.as_ref().zip(spec.recipe.get_epoch_count())
        else {
            return self.make_fit(job, fit);
        };
        let monitor = self.monitor.create_subtask(&format!("{label}, one epoch"));
        let started = Instant::now();
        work.as_trial().fit(fit, &monitor).with_context(|| label.clone())?;
        let further_epochs = monitor.get_latest_task_duration().mul_f64(epoch_count as f64 - 1.0);
        Ok((started.elapsed() + further_epochs).as_secs_f64())
    }
}
