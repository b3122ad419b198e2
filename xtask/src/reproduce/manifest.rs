//! What a run needs in order to be repeated, and what it cost.

use std::{collections::BTreeSet, process::Command, time::Duration};

use serde::Serialize;

use super::{plan::Plan, recipes::AnyRecipe, sources::Sources, steps::Step};
use crate::in_workspace;

#[derive(Serialize)]
pub struct Manifest {
    pub version: &'static str,
    /// None outside a git checkout.
    pub commit: Option<String>,
    pub uncommitted_changes: bool,
    pub profile: &'static str,
    pub seed: u64,
    /// Those that fitted the networks, in this run or an earlier one.
    pub backends: BTreeSet<String>,
    pub threads: usize,
    pub data: Sources,
    /// From reading it.
    pub warnings: Vec<String>,
    pub fits: usize,
    /// Those that an earlier run had made.
    pub fits_reused: usize,
    /// Those of them whose probes now give other results.
    pub fits_stale: usize,
    /// Summed over all fits, which run concurrently, whenever they were made.
    pub fit_seconds: f64,
    pub elapsed_seconds: f64,
    pub experiments: Vec<Record>,
}

#[derive(Serialize)]
pub struct Record {
    pub name: String,
    folds: Option<usize>,
    repeats: usize,
    pub fits: usize,
    /// A fit that several experiments share counts in each.
    fit_seconds: f64,
    runs: Vec<Settings>,
}

#[derive(Serialize)]
struct Settings {
    label: String,
    recipe: AnyRecipe,
}

impl Manifest {
    pub fn begin(profile: &'static str, seed: u64, sources: &Sources) -> Self {
        Self {
            version: env!("CARGO_PKG_VERSION"),
            commit: git(&["rev-parse", "HEAD"]),
            uncommitted_changes: git(&["status", "--porcelain", "--untracked-files=no"])
                .is_some_and(|changes| !changes.is_empty()),
            profile,
            seed,
            backends: BTreeSet::new(),
            threads: rayon::current_num_threads(),
            data: sources.clone(),
            warnings: Vec::new(),
            fits: 0,
            fits_reused: 0,
            fits_stale: 0,
            fit_seconds: 0.0,
            elapsed_seconds: 0.0,
            experiments: Vec::new(),
        }
    }

    pub fn finish(&mut self, plan: &Plan, done: &[Vec<Step>], elapsed: Duration) {
        let all = || done.iter().flatten();
        (self.fits, self.fits_reused) = (all().count(), all().filter(|step| step.reused).count());
        self.fits_stale = all().filter(|step| step.is_stale).count();
        self.backends = all().filter_map(|step| step.backend.clone()).collect();
        self.fit_seconds = sum_seconds(all());
        self.elapsed_seconds = elapsed.as_secs_f64();
        for planned in &plan.experiments {
            let jobs = planned.runs.iter().flat_map(|run| &run.jobs).map(|&(_, job)| job);
            let steps =
                Vec::from_iter(BTreeSet::from_iter(jobs).into_iter().flat_map(|job| &done[job]));
            let runs = planned.config.runs.iter().zip(&planned.runs);
            self.experiments.push(Record {
                name: planned.config.name.clone(),
                folds: planned.folds,
                repeats: planned.repeats,
                fits: steps.len(),
                fit_seconds: sum_seconds(steps.iter().copied()),
                runs: runs
                    .map(|(run, planned)| Settings {
                        label: run.label.clone(),
                        recipe: planned.recipe.clone(),
                    })
                    .collect(),
            });
        }
    }
}

fn sum_seconds<'a>(steps: impl Iterator<Item = &'a Step>) -> f64 {
    steps.fold(0.0, |sum, step| sum + step.preparation_seconds + step.seconds)
}

fn git(arguments: &[&str]) -> Option<String> {
    let output = Command::new("git").args(arguments).current_dir(in_workspace("")).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
