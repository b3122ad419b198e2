//! Running the fits that are not on disk yet.

mod estimate;
mod ledger;

use std::{cmp::Reverse, sync::Mutex, time::Instant};

use anyhow::{Context, bail};
use indicatif::HumanDuration;
use ribolearn::{
    core::Progress,
    nn::Device,
    pipeline::{Outcome, Shard},
};

use self::ledger::{Ledger, estimate_time_left};
use super::{
    job::Job,
    monitor::{Monitor, lock},
    steps::{Step, Steps},
    workers::{Workers, run_exclusively},
};

pub struct Scheduler<'a> {
    jobs: &'a [Job],
    /// These three have an entry for each job.
    probes: Vec<Outcome>,
    ledgers: Mutex<Vec<Ledger>>,
    preparation_locks: Vec<Mutex<()>>,
    steps: &'a Steps,
    workers: Workers,
    monitor: &'a Monitor,
}

impl<'a> Scheduler<'a> {
    pub fn new(
        jobs: &'a [Job],
        probes: Vec<Outcome>,
        steps: &'a Steps,
        workers: Workers,
        monitor: &'a Monitor,
    ) -> Self {
        let preparation_locks = jobs.iter().map(|_| Mutex::default()).collect();
        Self { jobs, probes, ledgers: Mutex::default(), preparation_locks, steps, workers, monitor }
    }

    /// Lists the fits of `shard`, or all, and loads those that are saved. A job's fits cost alike,
    /// so they are assigned to the shards round-robin, continuing from one job to the next.
    pub fn load_saved_fits(&self, shard: Option<Shard>, allow_stale: bool) {
        let (mut ledgers, mut offset, mut stale_count) = (lock(&self.ledgers), 0, 0);
        for (job, probe) in self.jobs.iter().zip(&self.probes) {
            let fit_count = job.work.as_trial().fit_count();
            let is_ours = |fit: &usize| shard.is_none_or(|shard| shard.holds(offset + fit));
            let mut ledger =
                Ledger { fits: (0..fit_count).filter(is_ours).collect(), ..Ledger::default() };
            let get_saved = |&fit| Some((fit, self.steps.get(job, fit, probe)?));
            ledger.done.extend(ledger.fits.iter().filter_map(get_saved));
            stale_count += ledger.done.values().filter(|step| step.is_stale).count();
            ledger.done.retain(|_, step| allow_stale || !step.is_stale);
            ledgers.push(ledger);
            offset += fit_count;
        }
        let (done, all) = count_fits(&ledgers);
        self.monitor.print(&format!("{all} fits, of which {done} are done already"));
        if stale_count > 0 {
            let action = if allow_stale { "are reused" } else { "count as missing" };
            self.monitor.print(&format!(
                "{stale_count} saved fits are stale, since their probes now give other results, \
                 and {action} (see --allow-stale)"
            ));
        }
    }

    /// Each as `(job, fit)`, in the order in which they start. Every job's first fit comes first,
    /// which times it early, except on a GPU, which runs concurrent fits of one network together.
    /// Then the repeats follow in turn, so that jobs that share a fold's preparation use it at about
    /// the same time. Within a repeat, the longest trainings lead.
    fn list_missing_fits(&self) -> Vec<(usize, usize)> {
        let mut queue = Vec::new();
        for (job, ledger) in lock(&self.ledgers).iter().enumerate() {
            let spec = &self.jobs[job].spec;
            let fits_per_repeat = self.jobs[job].work.as_trial().fit_count() / spec.repeats;
            let priority = Reverse(spec.recipe.get_epoch_count());
            let is_on_gpu = self.jobs[job].get_backend() == Some(Device::Wgpu.name());
            for (position, fit) in ledger.list_missing().enumerate() {
                let (is_later, repeat) = (position > 0 || is_on_gpu, fit / fits_per_repeat.max(1));
                queue.push((is_later, repeat, priority, job, fit));
            }
        }
        queue.sort_unstable();
        queue.into_iter().map(|(.., job, fit)| (job, fit)).collect()
    }

    /// A job that fails does not stop the others.
    pub fn make_missing_fits(&self) {
        self.monitor.start("fitting", 0);
        self.workers.map(&self.list_missing_fits(), |&(job, fit)| {
            let has_failed = lock(&self.ledgers)[job].error.is_some();
            if !has_failed && let Err(error) = self.make_fit(job, fit) {
                self.monitor.print(&format!("failed: {error:#}"));
                lock(&self.ledgers)[job].error = Some(error);
            }
        });
    }

    /// Makes and saves one fit, and returns its seconds.
    fn make_fit(&self, index: usize, fit: usize) -> anyhow::Result<f64> {
        let job = &self.jobs[index];
        let (trial, name) = (job.work.as_trial(), job.describe_fit(fit));
        let monitor = self.monitor.create_subtask(&name);
        let prepare = || {
            let started = Instant::now();
            trial.prepare(&monitor).map(|()| started.elapsed().as_secs_f64())
        };
        let preparation_seconds =
            run_exclusively(&self.preparation_locks[job.preparation_owner], prepare)
                .with_context(|| name.clone())?;
        let started = Instant::now();
        let outcome = trial.fit(fit, &monitor).with_context(|| name.clone())?;
        let seconds = started.elapsed().as_secs_f64();
        let step = Step {
            seconds,
            preparation_seconds,
            warnings: monitor.take_warnings(),
            outcome,
            backend: job.get_backend().map(str::to_owned),
            probe: self.probes[index].clone(),
            ..Step::default()
        };
        self.steps.put(job, fit, &step)?;

        let mut ledgers = lock(&self.ledgers);
        ledgers[index].done.insert(fit, step);
        let (done, all) = count_fits(&ledgers);
        let left = estimate_time_left(&ledgers, self.workers.count).unwrap_or_default();
        let left = HumanDuration(left);
        self.monitor.print(&format!("[{done}/{all}, about {left} left] {name}: {seconds:.1} s"));
        Ok(seconds)
    }

    /// The steps of each job, or a shard's part of them. Fails unless all are done.
    pub fn into_steps(self) -> anyhow::Result<Vec<Vec<Step>>> {
        let missing = self.list_missing_fits();
        let mut ledgers = std::mem::take(&mut *lock(&self.ledgers));
        if let Some(error) = ledgers.iter_mut().find_map(|ledger| ledger.error.take()) {
            return Err(error);
        }
        if let Some(&(job, fit)) = missing.first() {
            bail!(
                "{} of {} fits are missing, the first `{}`\nEvery shard must finish, with the same \
                 data and options as this run. Without --gather, it makes the rest.",
                missing.len(),
                count_fits(&ledgers).1,
                self.jobs[job].describe_fit(fit)
            );
        }
        Ok(ledgers.into_iter().map(|ledger| ledger.done.into_values().collect()).collect())
    }
}

/// Those that are done, and all.
fn count_fits(ledgers: &[Ledger]) -> (usize, usize) {
    ledgers.iter().fold((0, 0), |(done, all), it| (done + it.done.len(), all + it.fits.len()))
}
