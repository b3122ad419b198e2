//! `ribolearn model info`

use std::{io::Write, path::PathBuf};

use ribolearn::pipeline::{Classifier, Provenance, Recipe};
use serde::Serialize;

use crate::inputs;

#[derive(clap::Subcommand)]
pub enum Command {
    Info(Args),
}

/// Check a model file and describe it, as TOML
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ribolearn model info
  ribolearn model info my.model --json")]
pub struct Args {
    /// A model made by `ribolearn train` [default: the built-in one]
    pub model: Option<PathBuf>,

    /// Write one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Info<'a> {
    format_version: u32,
    classes: &'a [String],
    features: usize,
    classifier: &'a str,
    parameters: usize,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    given_structures: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    grid_winner: Option<&'a Classifier>,
    training: &'a Provenance,
    recipe: &'a Recipe,
}

pub fn info(args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    let model = inputs::model(args.model.as_deref())?;
    let searched = matches!(model.recipe().classifier, Some(Classifier::Grid(_)));
    let info = Info {
        format_version: model.format_version(),
        classes: model.classes(),
        features: model.features().len(),
        classifier: model.classifier().map_or("committee", Classifier::name),
        parameters: model.parameter_count(),
        given_structures: model.has_given_structures(),
        grid_winner: model.classifier().filter(|_| searched),
        training: model.provenance(),
        recipe: model.recipe(),
    };
    let text =
        if args.json { serde_json::to_string_pretty(&info)? } else { toml::to_string(&info)? };
    Ok(writeln!(out, "{}", text.trim_end())?)
}
