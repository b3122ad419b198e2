//! Finished fits on disk, named by the inputs that they depend on.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Context;
use ribolearn::pipeline::Outcome;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::job::Job;
use crate::save;

/// Their directory in a run's output.
const DIRECTORY: &str = "steps";
/// Every name that `Device::current` can have.
const BACKENDS: [&str; 4] = ["flex", "ndarray", "wgpu", "auto"];
/// How far rounding may move a probe's values: on another processor, and on another backend.
const PROCESSOR_TOLERANCE: f64 = 1e-3;
const BACKEND_TOLERANCE: f64 = 1e-2;

#[derive(Default, Serialize, Deserialize)]
pub struct Step {
    pub seconds: f64,
    /// The time of the work that the job's fits share, if this fit did it.
    pub preparation_seconds: f64,
    pub warnings: Vec<String>,
    pub outcome: Outcome,
    /// The backend that made it, if the recipe has a network.
    pub backend: Option<String>,
    /// The outcome of the job's probe in the run that made it.
    pub probe: Outcome,
    /// Whether an earlier run made it.
    #[serde(skip)]
    pub reused: bool,
    /// Whether the job's probe now has another outcome.
    #[serde(skip)]
    pub is_stale: bool,
}

pub struct Steps {
    directory: PathBuf,
    /// Whether a network that was fitted on another backend is reused.
    any_backend: bool,
}

impl Steps {
    /// Makes the directory, so that a bad path is not found after the first fit.
    pub fn open(out: &Path, any_backend: bool) -> anyhow::Result<Self> {
        let directory = out.join(DIRECTORY);
        fs::create_dir_all(&directory).with_context(|| directory.display().to_string())?;
        Ok(Self { directory, any_backend })
    }

    /// Adds the readable steps of the run whose output is `out`.
    pub fn copy_from(&self, out: &Path) -> anyhow::Result<()> {
        let source = out.join(DIRECTORY);
        for entry in WalkDir::new(&source).follow_links(true) {
            let path = entry?.into_path();
            if let Some(step) = read(&path) {
                let target = self.directory.join(path.strip_prefix(&source)?);
                save(&target, serde_json::to_vec(&step)?)?;
            }
        }
        Ok(())
    }

    /// The saved fit, compared with the current outcome of the job's `probe`. One that is not stale
    /// is preferred, and then the current backend's. An unreadable file counts as absent.
    pub fn get(&self, job: &Job, fit: usize, probe: &Outcome) -> Option<Step> {
        let current = job.get_backend();
        let mut backends = vec![(current, PROCESSOR_TOLERANCE)];
        if self.any_backend && current.is_some() {
            let others = BACKENDS.map(Some).into_iter().filter(|backend| *backend != current);
            backends.extend(others.map(|backend| (backend, BACKEND_TOLERANCE)));
        }
        let read_step = |(backend, tolerance)| {
            let step = read(&self.get_path(job, fit, backend))?;
            Some(Step { reused: true, is_stale: !step.probe.is_close_to(probe, tolerance), ..step })
        };
        backends.into_iter().filter_map(read_step).min_by_key(|step| step.is_stale)
    }

    pub fn put(&self, job: &Job, fit: usize, step: &Step) -> anyhow::Result<()> {
        save(&self.get_path(job, fit, step.backend.as_deref()), serde_json::to_vec(step)?)
    }

    fn get_path(&self, job: &Job, fit: usize, backend: Option<&str>) -> PathBuf {
        let backend = backend.map_or(String::new(), |name| format!(".{name}"));
        self.directory.join(&job.key).join(format!("{fit}{backend}.json"))
    }
}

fn read(path: &Path) -> Option<Step> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}
