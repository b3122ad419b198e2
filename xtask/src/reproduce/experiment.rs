//! The file of one experiment.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Table;

use super::study::Data;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Experiment {
    #[serde(skip)]
    pub name: String,
    pub title: String,
    pub about: String,
    pub caption: String,
    pub data: Data,
    /// By profile, in place of the study's.
    #[serde(default)]
    pub folds: BTreeMap<String, usize>,
    /// By profile, applied after the study's settings and in the same way.
    #[serde(default)]
    pub settings: BTreeMap<String, Table>,
    #[serde(default)]
    pub layout: Layout,
    /// The rows of each run.
    #[serde(default)]
    pub metrics: Vec<String>,
    /// Those of them that are drawn with their intervals.
    #[serde(default)]
    pub plot: Vec<String>,
    #[serde(default)]
    pub figures: Vec<Drawing>,
    #[serde(default)]
    pub notes: Vec<String>,
    #[serde(rename = "run")]
    pub runs: Vec<Run>,
    #[serde(default, rename = "claim")]
    pub claims: Vec<Claim>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    #[default]
    ByRun,
    ByClass,
    /// Counts of the data; nothing is fitted.
    Census,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Drawing {
    /// ROC and PR curves.
    Curves,
    Selection,
    Confusion,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Run {
    pub label: String,
    /// A file in `recipes`, or a built-in recipe. Without one, every setting has its default.
    pub recipe: Option<String>,
    /// Settings laid over the recipe.
    #[serde(default)]
    pub set: Table,
    /// Further settings, by profile.
    #[serde(default)]
    pub profiles: BTreeMap<String, Table>,
    /// The figures that the paper's text gives.
    #[serde(default)]
    pub paper: BTreeMap<String, f64>,
}

/// Something that a paper says. It names runs by their labels.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    pub text: String,
    pub test: Test,
    /// The figure to reach, if it is not the paper's for that run.
    pub figure: Option<f64>,
    /// Why the paper's protocol cannot test it, if it cannot.
    pub untestable: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Test {
    /// The run gets the paper's accuracy, or for genes its ROC AUC.
    Reaches(String),
    /// The run does better than every other.
    Best(String),
    /// Every other run does better.
    Worst(String),
}
