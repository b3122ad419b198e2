//! The recipe of a run in a profile, and how it falls short of the full one.

use std::collections::BTreeMap;

use ribolearn::pipeline::{Recipe, genes::GeneRecipe};
use serde::Serialize;
use toml::{Table, Value};

use super::{
    experiment::{Experiment, Run},
    study::{Data, Profile},
};
use crate::in_workspace;

#[derive(Clone, Serialize)]
#[serde(untagged)]
pub enum AnyRecipe {
    Sequences(Box<Recipe>),
    Genes(Box<GeneRecipe>),
}

impl AnyRecipe {
    /// It has no name, so that equal settings make equal recipes.
    pub fn of(
        run: &Run,
        experiment: &Experiment,
        name: &str,
        profile: &Profile,
    ) -> anyhow::Result<Self> {
        let data = experiment.data;
        let mut table = match &run.recipe {
            None => Table::new(),
            Some(name) => {
                let file = in_workspace(&format!("xtask/experiments/recipes/{name}.toml"));
                let name = if file.exists() { file } else { name.into() };
                match data {
                    Data::Genes => Table::try_from(GeneRecipe::find(name)?)?,
                    _ => Table::try_from(Recipe::find(name)?)?,
                }
            }
        };
        table.remove("name");
        lay_over(&mut table, &run.set);
        let mut table = Table::try_from(Self::parse(&table, data)?)?;
        for settings in [&profile.settings].into_iter().chain(experiment.settings.get(name)) {
            replace_existing(&mut table, settings);
        }
        run.profiles.get(name).into_iter().for_each(|settings| lay_over(&mut table, settings));
        Self::parse(&table, data)
    }

    /// The recipe with each of `settings` that it has replaced.
    pub fn with_settings(&self, settings: &Table) -> anyhow::Result<Self> {
        let mut table = Table::try_from(self)?;
        replace_existing(&mut table, settings);
        Self::parse(&table, if let Self::Genes(_) = self { Data::Genes } else { Data::Benchmark })
    }

    /// The most epochs of any of its networks, or `None` if it has no network.
    pub fn get_epoch_count(&self) -> Option<i64> {
        let settings = leaves(&Table::try_from(self).ok()?);
        let epochs = settings.iter().filter(|(key, _)| key.ends_with(".epochs"));
        epochs.filter_map(|(_, value)| value.as_integer()).max()
    }

    fn parse(table: &Table, data: Data) -> anyhow::Result<Self> {
        Ok(match data {
            Data::Genes => Self::Genes(Box::new(table.to_string().parse()?)),
            _ => Self::Sequences(Box::new(table.to_string().parse()?)),
        })
    }

    /// Such as `cnn.training.epochs 8, not 100`, for each setting that differs from `full`.
    pub fn reductions(&self, full: &Self) -> anyhow::Result<Vec<String>> {
        let (ours, full) = (leaves(&Table::try_from(self)?), leaves(&Table::try_from(full)?));
        let reduction = |(key, value): (&String, &Value)| match full.get(key) {
            Some(whole) if whole == value => None,
            Some(whole) => Some(format!("{key} {value}, not {whole}")),
            None => Some(format!("{key} {value}")),
        };
        Ok(ours.iter().filter_map(reduction).collect())
    }
}

/// Naming another method drops the settings of the old one.
fn lay_over(base: &mut Table, settings: &Table) {
    for (key, value) in settings {
        match (base.get_mut(key), value) {
            (Some(Value::Table(old)), Value::Table(new))
                if !["classifier", "scorer"].contains(&key.as_str())
                    || old.keys().eq(new.keys()) =>
            {
                lay_over(old, new);
            }
            _ => drop(base.insert(key.clone(), value.clone())),
        }
    }
}

fn replace_existing(base: &mut Table, settings: &Table) {
    for (key, value) in settings {
        match (base.get_mut(key), value) {
            (Some(Value::Table(old)), Value::Table(new)) => replace_existing(old, new),
            (Some(old), _) => *old = value.clone(),
            (None, _) => {}
        }
    }
}

/// Each value that is no table, under its dotted key.
fn leaves(table: &Table) -> BTreeMap<String, Value> {
    let below = |(key, value): (&String, &Value)| match value {
        Value::Table(inner) => {
            leaves(inner).into_iter().map(|(rest, leaf)| (format!("{key}.{rest}"), leaf)).collect()
        }
        leaf => vec![(key.clone(), leaf.clone())],
    };
    table.iter().flat_map(below).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reproduce::study::Study;

    #[test]
    fn every_run_has_a_recipe_in_every_profile_and_every_setting_of_a_profile_is_used() {
        let study = Study::read().unwrap();
        for (name, profile) in &study.profiles {
            let mut unused = leaves(&profile.settings);
            unused.extend(leaves(&profile.control_settings));
            for experiment in study.experiments(&[]).unwrap() {
                let mut named = experiment.settings.keys().chain(experiment.folds.keys());
                assert!(named.all(|name| study.profiles.contains_key(name)));
                unused.extend(experiment.settings.get(name).into_iter().flat_map(leaves));
                for run in &experiment.runs {
                    assert!(run.profiles.keys().all(|name| study.profiles.contains_key(name)));
                    let recipe = AnyRecipe::of(run, &experiment, name, profile).unwrap();
                    let settings = leaves(&Table::try_from(recipe).unwrap());
                    unused.retain(|key, _| !settings.contains_key(key));
                }
            }
            assert_eq!(unused, BTreeMap::new(), "{name}");
        }
    }

    #[test]
    fn the_headline_profile_runs_both_networks_with_the_papers_folds_and_settings() {
        let study = Study::read().unwrap();
        let names = ["nrc-classifiers", "deepasdpred-networks"].map(String::from);
        let [headline, full] = ["headline", "full"].map(|name| &study.profiles[name]);
        for (experiment, epoch_count) in study.experiments(&names).unwrap().iter().zip([100, 30]) {
            let get_recipe = |name, profile| {
                AnyRecipe::of(&experiment.runs[0], experiment, name, profile).unwrap()
            };
            let recipe = get_recipe("headline", headline);
            assert_eq!(recipe.reductions(&get_recipe("full", full)).unwrap(), [""; 0]);
            assert_eq!(recipe.get_epoch_count(), Some(epoch_count));
            assert!(experiment.folds.is_empty() && headline.folds[&experiment.data] == 10);
        }
    }
}
