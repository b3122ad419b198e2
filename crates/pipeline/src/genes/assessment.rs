//! How well a recipe does on genes that it was not fitted on.

use ribolearn_core::Context;
use ribolearn_eval::{BinaryMetrics, Control, OutOfFold};
use serde::Serialize;

use super::{Evidence, GeneData, GeneRecipe, GeneTrial};
use crate::{Error, Outcome, Trial};

/// Which rows the steps before the classifier are fitted on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum GeneProtocol {
    /// The training rows of each fold.
    #[default]
    Nested,
    /// All rows, as in DeepASDPred's program. Selection then sees the labels that score it, and
    /// even shuffled labels look predictable.
    Published,
}

/// How an evaluation is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Design {
    /// What each step may see.
    #[serde(rename = "kind")]
    pub protocol: GeneProtocol,
    /// The stratified folds of one repeat.
    pub folds: usize,
    /// How often the folds are drawn anew.
    pub repeats: usize,
    /// Whether the labels are shuffled before anything else.
    pub shuffle_labels: bool,
    /// How often the whole evaluation is run again on shuffled labels. The published protocol on
    /// real labels is run again at least once.
    pub permutations: usize,
}

impl Default for Design {
    fn default() -> Self {
        Self {
            protocol: GeneProtocol::Nested,
            folds: 10,
            repeats: 1,
            shuffle_labels: false,
            permutations: 0,
        }
    }
}

/// The outcome of an evaluation.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GeneAssessment {
    /// The figures, as [`OutOfFold::metrics`] defines them.
    pub metrics: BinaryMetrics,
    /// Their 95% bootstrap intervals.
    pub intervals: BinaryMetrics<(f64, f64)>,
    /// The ROC AUC with shuffled labels.
    pub shuffled_roc_auc: Option<Control>,
    /// Other predictors on the same genes.
    #[serde(flatten)]
    pub evidence: Evidence,
    /// What was run.
    #[serde(rename = "protocol")]
    pub design: Design,
    /// The number of features that each selection kept.
    pub selected_features: Vec<usize>,
    /// The figures of each fold.
    pub folds: Vec<BinaryMetrics>,
    /// Every gene's scores.
    #[serde(skip)]
    pub scores: OutOfFold,
    /// Those of the first run on shuffled labels, if there was one.
    #[serde(skip)]
    pub shuffled: Option<OutOfFold>,
    /// Under the published protocol, the size and ROC AUC of each subset that the sweep tried.
    #[serde(skip)]
    pub curve: Vec<(usize, f64)>,
    /// The same in the first run on shuffled labels.
    #[serde(skip)]
    pub shuffled_curve: Vec<(usize, f64)>,
}

impl GeneAssessment {
    /// Cross-validates `recipe`.
    pub fn new(
        recipe: &GeneRecipe,
        data: &GeneData,
        mut design: Design,
        context: Context,
    ) -> Result<Self, Error> {
        let published = design.protocol == GeneProtocol::Published;
        if published && !design.shuffle_labels {
            design.permutations = design.permutations.max(1);
        }
        let run = |shuffle| -> Result<(OutOfFold, Vec<Outcome>), Error> {
            let trial = GeneTrial::shuffled(recipe, data, design, shuffle, context.seed)?;
            let outcomes = trial.run(context.progress)?;
            Ok((trial.scores(&outcomes)?, outcomes))
        };
        let (scores, outcomes) = run(design.shuffle_labels.then_some(0))?;
        let selections = if published { &outcomes[..1] } else { &outcomes };

        let (mut controls, mut first_control) = (Vec::new(), None);
        for number in 1..=design.permutations {
            context.progress.note(&format!("shuffled labels, {number} of {}", design.permutations));
            let (scores, mut outcomes) = run(Some(number - usize::from(!design.shuffle_labels)))?;
            controls.push(scores.metrics().roc_auc);
            first_control.get_or_insert((scores, outcomes.swap_remove(0).curve));
        }
        let (metrics, (shuffled, shuffled_curve)) = (scores.metrics(), first_control.unzip());
        Ok(Self {
            metrics,
            intervals: scores.intervals(context.seed),
            shuffled_roc_auc: Control::new(metrics.roc_auc, controls),
            evidence: data.genome.as_ref().map_or_else(Evidence::default, |(genome, rows)| {
                Evidence::new(&scores, genome, rows, context.seed)
            }),
            design,
            selected_features: selections.iter().filter_map(|one| one.features).collect(),
            folds: scores.folds(),
            scores,
            shuffled,
            curve: outcomes[0].curve.clone(),
            shuffled_curve: shuffled_curve.unwrap_or_default(),
        })
    }
}
