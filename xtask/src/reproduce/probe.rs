//! Detecting saved fits that the current code would not reproduce.
//!
//! A job's probe is one tiny fit of its recipe, on generated data. Each saved fit records the
//! outcome of its probe, so a change to any stage that the job uses shows without a version number.

use anyhow::Context;
use ribolearn::{
    core::{Progress, Silent},
    pipeline::Outcome,
};

use super::{
    inputs::Inputs,
    job::{Arm, Job, JobBuilder, JobSpec},
    sources::Sources,
    study::{Role, Source, Study},
    workers::Workers,
};

/// The outcome of the probe of each of `jobs`, which read the files in `needed`.
pub fn run_probes(
    study: &Study,
    needed: &[(Role, &Source)],
    jobs: &[Job],
    workers: Workers,
    progress: &dyn Progress,
) -> anyhow::Result<Vec<Outcome>> {
    let (profile, directory) = (study.get_profile("probe")?, tempfile::tempdir()?);
    let sources = Sources::generate(needed, directory.path())?;
    let mut builder = JobBuilder::new(Inputs::new(&sources, 1, &Silent));
    let add_probe = |Job { spec, label, .. }: &Job| {
        let probe = JobSpec {
            data: spec.data,
            recipe: spec.recipe.with_settings(&profile.settings)?,
            // The same code runs, and shuffled labels keep probabilities away from 0 and 1.
            arm: if spec.arm == Arm::Published { Arm::Shuffled } else { spec.arm },
            folds: profile.folds.get(&spec.data).copied(),
            repeats: 1,
        };
        builder.add(probe, format!("the probe of {label}"))
    };
    let indices = jobs.iter().map(add_probe).collect::<anyhow::Result<Vec<_>>>()?;

    progress.start("probing", builder.jobs.len());
    let outcomes = workers.map(&builder.jobs, |probe| {
        let outcome = probe.work.as_trial().fit(0, &Silent).with_context(|| probe.label.clone());
        progress.advance(1);
        outcome
    });
    let outcomes = outcomes.into_iter().collect::<anyhow::Result<Vec<_>>>()?;
    Ok(indices.into_iter().map(|index| outcomes[index].clone()).collect())
}
