//! The settings of every stage from genes to scores, as TOML.

use std::{path::Path, str::FromStr};

use ribolearn_eval::MeanRocAuc;
use ribolearn_kmer::Kmers;
use ribolearn_nn::Autoencoder;
use ribolearn_select::{RowScaling, Scaling, Sweep};
use serde::{Deserialize, Serialize};

use super::{Features, Importance, Scorer, Similarity, Wrapper};
use crate::{Classifier, RecipeError, choice, recipe_file};

pub(crate) const BUILT_IN: [(&str, &str); 9] = [
    ("default", include_str!("../../recipes/genes/default.toml")),
    ("logistic", include_str!("../../recipes/genes/logistic.toml")),
    ("deepasdpred", include_str!("../../recipes/genes/deepasdpred.toml")),
    ("deepasdpred-cnn", include_str!("../../recipes/genes/deepasdpred-cnn.toml")),
    ("deepasdpred-logistic", include_str!("../../recipes/genes/deepasdpred-logistic.toml")),
    ("cogill2016", include_str!("../../recipes/genes/cogill2016.toml")),
    ("gok2019", include_str!("../../recipes/genes/gok2019.toml")),
    ("wang2020", include_str!("../../recipes/genes/wang2020.toml")),
    ("lin2020", include_str!("../../recipes/genes/lin2020.toml")),
];

/// How to get from tables and transcripts to scores: join, scale, encode, select, classify. The
/// steps run in the order of the fields.
///
/// ```
/// use ribolearn_pipeline::{Classifier, genes::GeneRecipe};
///
/// let recipe: GeneRecipe = "[kmers]\nk = 4\n[classifier.boosting]".parse()?;
/// assert!(matches!(recipe.classifier, Classifier::Boosting(_)));
/// # Ok::<(), ribolearn_pipeline::RecipeError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GeneRecipe {
    /// What reports call it.
    pub name: String,
    /// Which of the given files become features. Every one still decides which genes have a row, so
    /// that recipes are compared on the same genes.
    pub features: Features,
    /// What is done to a gene's values in each table.
    pub row_scaling: RowScaling,
    /// Whether those values are then replaced by their [`Haar`](ribolearn_select::Haar) wavelets.
    pub haar: bool,
    /// What is done to each column once tables and k-mers are joined.
    pub column_scaling: Scaling,
    /// The features of transcripts, if any are given.
    pub kmers: Kmers,
    /// Replaces the columns of the tables by their code, which is scaled as they were.
    pub autoencoder: Option<Autoencoder>,
    /// Keeps the features that a forest ranks first.
    pub importance: Option<Importance>,
    /// Keeps the features that χ² ranks first.
    pub selection: Option<SweepSettings>,
    /// Keeps the best subset that a search finds.
    pub wrapper: Option<Wrapper>,
    /// What is fitted on them.
    #[serde(deserialize_with = "choice::read")]
    pub classifier: Classifier,
    /// Takes the place of every step above but `features` and `kmers`, and can score a gene that
    /// some files lack.
    pub similarity: Option<Similarity>,
}

/// A sweep over the features that χ² ranks first. The default is that of DeepASDPred.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SweepSettings {
    /// The share of all features by which one subset exceeds the last.
    pub step: f64,
    /// The greatest share to try.
    pub max: f64,
    /// The folds over which a subset's ROC AUC is averaged.
    pub folds: usize,
    /// The classifier that is fitted on each subset.
    #[serde(deserialize_with = "choice::read")]
    pub scorer: Scorer,
}

impl Default for SweepSettings {
    fn default() -> Self {
        Self { step: 0.001, max: 0.2, folds: 5, scorer: Scorer::default() }
    }
}

impl SweepSettings {
    pub(super) fn sweep(&self) -> Sweep<MeanRocAuc<Scorer>> {
        let scorer = MeanRocAuc { classifier: self.scorer.clone(), folds: self.folds };
        Sweep { step: self.step, max: self.max, scorer }
    }

    fn validate(&self) -> Result<(), RecipeError> {
        if !(2..=20).contains(&self.folds) {
            return Err(RecipeError::setting("selection", "`folds` must be from 2 to 20"));
        }
        self.sweep().validate().map_err(|error| RecipeError::setting("selection", error))?;
        self.scorer.validate().map_err(|error| RecipeError::setting("selection.scorer", error))
    }
}

impl GeneRecipe {
    /// The built-in recipe of this name, in any letter case, or else the TOML file at this path.
    pub fn find(name_or_path: impl AsRef<Path>) -> Result<Self, RecipeError> {
        let path = name_or_path.as_ref();
        let text = recipe_file::text(path, &BUILT_IN)?.ok_or(RecipeError::UnknownForGenes)?;
        let recipe: Self = text.parse()?;
        Ok(Self { name: recipe_file::name(&recipe.name, path), ..recipe })
    }

    /// Whether both recipes fit the same steps before the classifier.
    pub(super) fn has_same_preparation(&self, other: &Self) -> bool {
        let get_preparation_settings = |recipe: &Self| {
            // A wrapper without a scorer of its own scores subsets with the classifier.
            let is_scorer = recipe.wrapper.as_ref().is_some_and(|wrapper| wrapper.scorer.is_none());
            let classifier = if is_scorer { recipe.classifier.clone() } else { Default::default() };
            Self { name: String::new(), classifier, ..recipe.clone() }
        };
        get_preparation_settings(self) == get_preparation_settings(other)
    }

    /// Fails if a setting is out of range, whatever the data.
    pub fn validate(&self) -> Result<(), RecipeError> {
        self.kmers.validate().map_err(|error| RecipeError::setting("kmers", error))?;
        if self.features == Features::Transcripts && (self.haar || self.autoencoder.is_some()) {
            return Err(RecipeError::NeedsTables(if self.haar { "haar" } else { "autoencoder" }));
        }
        let autoencoder = self.autoencoder.iter().try_for_each(Autoencoder::validate);
        autoencoder.map_err(|error| RecipeError::setting("autoencoder", error))?;
        self.importance.iter().try_for_each(|how| how.validate(self.features))?;
        self.similarity.iter().try_for_each(|how| how.validate(self))?;
        self.selection.iter().try_for_each(SweepSettings::validate)?;
        self.wrapper.iter().try_for_each(Wrapper::validate)?;
        self.classifier.validate().map_err(|error| RecipeError::setting("classifier", error))
    }
}

impl FromStr for GeneRecipe {
    type Err = RecipeError;

    fn from_str(text: &str) -> Result<Self, RecipeError> {
        let recipe: Self = toml::from_str(text)?;
        recipe.validate().map(|()| recipe)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn built_in_recipes_are_valid_and_found_in_any_case() {
        for (name, _) in BUILT_IN {
            assert_eq!(GeneRecipe::find(name.to_uppercase()).unwrap().name, name);
        }
        let unknown = GeneRecipe::find("nrc").unwrap_err().to_string();
        assert!(unknown.contains("default, logistic, deepasdpred"), "{unknown}");
    }

    #[test]
    fn a_method_named_alone_has_its_default_settings() {
        let named = "classifier = 'cnn_lstm'\nselection.scorer = 'boosting'".parse::<GeneRecipe>();
        let tables = "[classifier.cnn_lstm]\n[selection.scorer.boosting]".parse();
        assert_eq!(named.unwrap(), tables.unwrap());
    }

    #[test]
    fn faults_name_the_setting() {
        for (text, part) in [
            ("[kmers]\nk = 13", "in [kmers]"),
            ("[selection]\nstep = 0.0", "in [selection]: `step`"),
            ("[selection]\nmax = nan", "in [selection]: `max`"),
            ("[selection]\nfolds = 1", "in [selection]: `folds`"),
            ("[selection.scorer.logistic]\nc = -1.0", "in [selection.scorer]: `c`"),
            ("[classifier.cnn_lstm]\nhidden = 0", "in [classifier]: `hidden`"),
            ("features = 'transcripts'\nhaar = true", "`haar` works on tables"),
            ("features = 'transcripts'\n[autoencoder]", "`autoencoder` works on tables"),
            ("features = 'tables'\nimportance.among = 'transcripts'", "leaves out all of `among`"),
            ("[similarity]", "in [similarity]: `k` in [kmers]"),
            ("kmers.k = 3\n[similarity]\nbags = 0", "in [similarity]: `bags`"),
            ("kmers.k = 3\n[similarity]\n[selection]", "in [similarity]: it takes the place"),
            ("[autoencoder]\ncode = 0", "in [autoencoder]: `code`"),
            ("[importance]\nkeep = 0", "in [importance]: `keep`"),
            ("[importance.forest]\ntrees = 0", "in [importance.forest]: `trees`"),
            ("[wrapper]\nfolds = 1", "in [wrapper]: `folds`"),
            ("[wrapper]\nmax_genes = 9", "in [wrapper]: `max_genes`"),
            ("[wrapper.search.best_first]\npatience = 0", "in [wrapper.search]: `patience`"),
            ("[wrapper.search.genetic]\nmax_features = 2", "in [wrapper.search]: `max_features`"),
            ("[wrapper.scorer.logistic]\nc = -1.0", "in [wrapper.scorer]: `c`"),
            ("[classifier.oracle]", "unknown variant `oracle`"),
            ("classifier = 'oracle'", "unknown variant `oracle`"),
            ("[classifier.boosting]\ntreez = 1", "line 2"),
            ("[classifier.boosting]\n[classifier.logistic]", "only one method"),
        ] {
            let message = text.parse::<GeneRecipe>().unwrap_err().to_string();
            assert!(message.contains(part), "{message}");
        }
    }
}
