//! xtask/experiments/study.toml: the experiments, and the data and profiles that they share.

use std::{collections::BTreeMap, fs};

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use toml::Table;

use super::experiment::Experiment;
use crate::in_workspace;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Study {
    pub title: String,
    pub introduction: Vec<String>,
    pub columns: Vec<String>,
    experiments: Vec<String>,
    sources: BTreeMap<Role, Source>,
    pub profiles: BTreeMap<String, Profile>,
}

/// What a data file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Training,
    Test,
    SmallerTest,
    Labels,
    Expression,
    Transcripts,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    /// Its name in the catalogue of downloads.
    pub download: String,
    pub about: String,
    /// Other names under which the same data may lie in a folder.
    #[serde(default)]
    pub also: Vec<String>,
    /// Lesser data that is used if a folder lacks the real one.
    pub stand_in: Option<StandIn>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StandIn {
    pub file: String,
    /// Of its content, decompressed.
    pub sha256: String,
    pub about: String,
    pub credit: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    pub folds: BTreeMap<Data, usize>,
    /// Of the folds of genes. The runs on shuffled labels are not repeated.
    repeats: usize,
    /// Each replaces the setting of that name in any recipe that has one.
    #[serde(default)]
    pub settings: Table,
    /// The same, for the runs on shuffled labels alone.
    #[serde(default)]
    pub control_settings: Table,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Data {
    /// nRC's training set, cross-validated.
    Benchmark,
    /// Its classes of several families, with whole families held out in the leak-free run.
    Families,
    /// nRC's test sets, scored by a model of the training set.
    TestSets,
    Genes,
}

impl Study {
    pub fn read() -> anyhow::Result<Self> {
        read("study")
    }

    /// Those that `only` names, by themselves or by their paper, or else all.
    pub fn experiments(&self, only: &[String]) -> anyhow::Result<Vec<Experiment>> {
        let names = |wanted: &str, name: &str| {
            [name, paper_of(name)].iter().any(|known| known.eq_ignore_ascii_case(wanted))
        };
        for wanted in only {
            let known = self.experiments.iter().any(|name| names(wanted, name));
            ensure!(
                known,
                "no experiment is called `{wanted}`; there are {}",
                self.experiments.join(", ")
            );
        }
        let wanted = |name: &&String| only.is_empty() || only.iter().any(|one| names(one, name));
        let experiment = |name: &String| Ok(Experiment { name: name.clone(), ..read(name)? });
        self.experiments.iter().filter(wanted).map(experiment).collect()
    }

    pub fn get_profile(&self, name: &str) -> anyhow::Result<&Profile> {
        self.profiles.get(name).with_context(|| format!("no profile `{name}`"))
    }

    pub fn sources_of(&self, experiments: &[Experiment]) -> Vec<(Role, &Source)> {
        let used = |role: &Role| experiments.iter().any(|one| one.data.roles().contains(role));
        self.sources.iter().filter(|(role, _)| used(role)).map(|(role, one)| (*role, one)).collect()
    }
}

fn paper_of(experiment: &str) -> &str {
    experiment.split_once('-').map_or(experiment, |(paper, _)| paper)
}

impl Profile {
    pub fn repeats_of(&self, data: Data) -> usize {
        if data == Data::Genes { self.repeats } else { 1 }
    }
}

impl Data {
    pub fn roles(self) -> &'static [Role] {
        match self {
            Self::Benchmark | Self::Families => &[Role::Training],
            Self::TestSets => &[Role::Training, Role::Test, Role::SmallerTest],
            Self::Genes => &[Role::Labels, Role::Expression, Role::Transcripts],
        }
    }
}

fn read<T: DeserializeOwned>(name: &str) -> anyhow::Result<T> {
    let path = format!("xtask/experiments/{name}.toml");
    let parsed = || anyhow::Ok(toml::from_str(&fs::read_to_string(in_workspace(&path))?)?);
    parsed().with_context(|| path.clone())
}
