//! The trials that the experiments need, each listed once however many tables use it.

mod planner;

use self::planner::Planner;
use super::{
    experiment::Experiment,
    inputs::{Inputs, Subject},
    job::{Arm, Job, JobBuilder},
    recipes::AnyRecipe,
    study::Study,
};

pub struct Plan {
    pub experiments: Vec<Planned>,
    pub jobs: Vec<Job>,
}

pub struct Planned {
    pub config: Experiment,
    pub folds: Option<usize>,
    pub repeats: usize,
    pub runs: Vec<PlannedRun>,
}

pub struct PlannedRun {
    pub recipe: AnyRecipe,
    /// How the recipe falls short of the full profile's.
    pub reductions: Vec<String>,
    /// How the recipe for shuffled labels falls short of this one.
    pub control_reductions: Vec<String>,
    pub subject: Subject,
    /// Indices into [`Plan::jobs`].
    pub jobs: Vec<(Arm, usize)>,
}

impl Plan {
    pub fn new(
        study: &Study,
        experiments: Vec<Experiment>,
        profile_name: &str,
        inputs: Inputs,
    ) -> anyhow::Result<Self> {
        let (profile, full) = (study.get_profile(profile_name)?, study.get_profile("full")?);
        let mut planner = Planner { profile_name, profile, full, builder: JobBuilder::new(inputs) };
        let experiments = experiments.into_iter().map(|config| planner.experiment(config));
        Ok(Self { experiments: experiments.collect::<Result<_, _>>()?, jobs: planner.builder.jobs })
    }
}
