//! Turning an experiment's runs into jobs.

use anyhow::Context;

use super::{Planned, PlannedRun};
use crate::reproduce::{
    experiment::{Drawing, Experiment, Layout, Run},
    job::{Arm, JobBuilder, JobSpec},
    recipes::AnyRecipe,
    study::{Data, Profile},
};

pub struct Planner<'a> {
    pub profile_name: &'a str,
    pub profile: &'a Profile,
    pub full: &'a Profile,
    pub builder: JobBuilder<'a>,
}

impl Planner<'_> {
    pub fn experiment(&mut self, config: Experiment) -> anyhow::Result<Planned> {
        let folds = config.folds.get(self.profile_name).or(self.profile.folds.get(&config.data));
        let folds = folds.copied().filter(|_| config.layout != Layout::Census);
        let plan = |run: &Run| {
            self.run(&config, run, folds).with_context(|| format!("{}: {}", config.name, run.label))
        };
        let runs = config.runs.iter().map(plan).collect::<Result<_, _>>()?;
        Ok(Planned { folds, repeats: self.profile.repeats_of(config.data), config, runs })
    }

    fn run(
        &mut self,
        experiment: &Experiment,
        run: &Run,
        folds: Option<usize>,
    ) -> anyhow::Result<PlannedRun> {
        let data = experiment.data;
        let recipe = AnyRecipe::of(run, experiment, self.profile_name, self.profile)?;
        let full = AnyRecipe::of(run, experiment, "full", self.full)?;
        let subject = self.builder.inputs.get_subject(data, &recipe)?;
        let mut arms = match (experiment.layout, data) {
            (Layout::Census, _) => vec![],
            (_, Data::TestSets) => vec![Arm::TestSets],
            _ => vec![Arm::Published, Arm::Shuffled, Arm::LeakFree],
        };
        arms.extend(experiment.figures.contains(&Drawing::Selection).then_some(Arm::Sweep));

        let (mut jobs, mut control_reductions) = (Vec::new(), Vec::new());
        for arm in arms {
            let repeats = self.profile.repeats_of(data);
            let mut spec = JobSpec { data, recipe: recipe.clone(), arm, folds, repeats };
            if arm == Arm::Shuffled {
                spec.repeats = 1;
                spec.recipe = recipe.with_settings(&self.profile.control_settings)?;
                control_reductions = spec.recipe.reductions(&recipe)?;
            }
            let label = format!("{}: {}, {}", experiment.name, run.label, arm.label());
            jobs.push((arm, self.builder.add(spec, label)?));
        }
        let reductions = recipe.reductions(&full)?;
        Ok(PlannedRun { recipe, reductions, control_reductions, subject, jobs })
    }
}
