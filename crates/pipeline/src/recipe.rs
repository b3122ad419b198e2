//! The settings of every stage, as TOML.

use std::{path::Path, str::FromStr};

use ribolearn_fold::MAX_LENGTH;
use ribolearn_nn::Cnn;
use ribolearn_subgraph::Miner;
use serde::{Deserialize, Serialize, Serializer, ser::SerializeStruct};

use crate::{
    Batch, Classifier, Committee, Error, Part, RecipeError, Screen, Table, Variants, choice,
    recipe_file,
};

pub(crate) const BUILT_IN: [(&str, &str); 3] = [
    ("default", include_str!("../recipes/default.toml")),
    ("nrc", include_str!("../recipes/nrc.toml")),
    ("nrc-paper", include_str!("../recipes/nrc-paper.toml")),
];

/// The keys of a recipe that mines subgraphs, which one with a committee does not.
const OF_SUBGRAPHS: [&str; 5] = ["precision", "variants", "subgraphs", "cnn", "classifier"];
/// The keys that mean nothing for a table.
const OF_SEQUENCES: [&str; 5] = ["records", "variants", "subgraphs", "cnn", "committee"];

/// How to get from sequences to classes: screen, fold, mine subgraphs, fit a classifier. Or else
/// screen, and train a [`Committee`].
///
/// ```
/// use ribolearn_pipeline::Recipe;
///
/// let recipe: Recipe = "[subgraphs]\nmax_size = 7".parse()?;
/// assert_eq!((recipe.subgraphs.min_size, recipe.subgraphs.max_size), (4, 7));
/// # Ok::<(), ribolearn_pipeline::RecipeError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recipe {
    /// What reports call it.
    pub name: String,
    /// How exactly a network's weights are kept.
    pub precision: Precision,
    /// Which records are used.
    pub records: Screen,
    /// The mutated copies that are trained on beside each record.
    pub variants: Variants,
    /// Which subgraphs become features.
    pub subgraphs: Miner,
    /// The network, unless there is a [`classifier`](Self::classifier).
    pub cnn: Cnn,
    /// What takes the place of [`cnn`](Self::cnn). A file may name only one of the two.
    #[serde(deserialize_with = "choice::read_some")]
    pub classifier: Option<Classifier>,
    /// What takes the place of everything after [`records`](Self::records), and of `precision`.
    pub committee: Option<Committee>,
    /// Makes it a recipe for a table of features, which has only `precision` and `classifier`.
    pub table: Option<Table>,
}

/// Writes only what is used.
impl Serialize for Recipe {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self {
            name,
            precision,
            records,
            variants,
            subgraphs,
            cnn,
            classifier,
            committee,
            table,
        } = self;
        let mut fields = to.serialize_struct("Recipe", 6)?;
        fields.serialize_field("name", name)?;
        if let Some(table) = table {
            fields.serialize_field("precision", precision)?;
            fields.serialize_field("table", table)?;
            fields.serialize_field("classifier", &self.method())?;
            return fields.end();
        }
        if let Some(committee) = committee {
            fields.serialize_field("records", records)?;
            fields.serialize_field("committee", committee)?;
            return fields.end();
        }
        fields.serialize_field("precision", precision)?;
        fields.serialize_field("records", records)?;
        fields.serialize_field("variants", variants)?;
        fields.serialize_field("subgraphs", subgraphs)?;
        match classifier {
            None => fields.serialize_field("cnn", cnn)?,
            Some(classifier) => fields.serialize_field("classifier", classifier)?,
        }
        fields.end()
    }
}

/// The number format of a network's weights. Other classifiers are kept as they were fitted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Precision {
    /// As trained.
    #[default]
    F32,
    /// Rounded to half precision, which halves the model file.
    F16,
}

impl Recipe {
    /// The built-in recipe of this name, in any letter case, or else the TOML file at this path.
    pub fn find(name_or_path: impl AsRef<Path>) -> Result<Self, RecipeError> {
        let path = name_or_path.as_ref();
        let text = recipe_file::text(path, &BUILT_IN)?.ok_or(RecipeError::Unknown)?;
        let recipe: Self = text.parse()?;
        Ok(Self { name: recipe_file::name(&recipe.name, path), ..recipe })
    }

    /// Fails if a setting is out of range, whatever the data.
    pub fn validate(&self) -> Result<(), RecipeError> {
        let Screen { min_length, max_length, max_ambiguous } = self.records;
        if min_length > max_length || max_length > MAX_LENGTH {
            return Err(RecipeError::setting(
                "records",
                format!("`max_length` must be from `min_length` to {MAX_LENGTH}"),
            ));
        }
        if !(0.0..=1.0).contains(&max_ambiguous) {
            return Err(RecipeError::setting("records", "`max_ambiguous` must be from 0 to 1"));
        }
        if let Some(committee) = &self.committee {
            return committee.validate();
        }
        if self.variants.count > Variants::MAX_COUNT {
            return Err(RecipeError::setting(
                "variants",
                format!("`count` must be at most {}", Variants::MAX_COUNT),
            ));
        }
        if !(0.0..=1.0).contains(&self.variants.substitutions) {
            return Err(RecipeError::setting("variants", "`substitutions` must be from 0 to 1"));
        }
        self.subgraphs.validate().map_err(|error| RecipeError::setting("subgraphs", error))?;
        let table = if self.classifier.is_some() { "classifier" } else { "cnn" };
        let classifier = self.method();
        classifier.validate().map_err(|error| RecipeError::setting(table, error))?;
        if self.variants.count > 0 && !classifier.takes_variants() {
            let problem = "`count` must be 0, since only the classifier `cnn` trains on copies";
            return Err(RecipeError::setting("variants", problem));
        }
        Ok(())
    }

    /// The classifier that is fitted.
    pub(crate) fn method(&self) -> Classifier {
        self.classifier.clone().unwrap_or_else(|| match self.table {
            Some(_) => Classifier::Forest(Default::default()),
            None => Classifier::Cnn(self.cnn.clone()),
        })
    }

    /// The recipe that is used on `batch`. Of a recipe for sequences, a table gets the classifier
    /// alone; in place of the default committee, that is a forest.
    pub fn suited_to(&self, batch: &Batch) -> Result<Self, Error> {
        self.validate()?;
        let classifier = match (batch.features(), &self.table, &self.committee) {
            (None, Some(_), _) => return Err(Error::NeedsTable),
            (None, None, _) => return Ok(self.clone()),
            (_, None, Some(committee)) if *committee == Committee::default() => {
                Some(Classifier::Forest(Default::default()))
            }
            (_, None, Some(_)) => return Err(Error::NeedsSequences),
            _ => Some(self.method()),
        };
        let (name, table) = (self.name.clone(), Some(self.table.clone().unwrap_or_default()));
        Ok(Self { name, precision: self.precision, classifier, table, ..Self::default() })
    }

    /// Whether a record's structure plays any part.
    pub(crate) fn reads_structures(&self) -> bool {
        self.committee.as_ref().is_none_or(|committee| committee.parts.contains(&Part::Structure))
    }
}

impl FromStr for Recipe {
    type Err = RecipeError;

    fn from_str(text: &str) -> Result<Self, RecipeError> {
        let recipe: Self = toml::from_str(text)?;
        let keys = text.parse::<toml::Table>()?;
        let unused = OF_SUBGRAPHS.iter().find(|&&key| keys.contains_key(key));
        if let Some((_, key)) = recipe.committee.as_ref().zip(unused) {
            let problem =
                format!("a committee takes the place of `{key}`, so name only one of them");
            return Err(RecipeError::setting("committee", problem));
        }
        let unused = OF_SEQUENCES.iter().find(|&&key| keys.contains_key(key));
        if let Some((_, key)) = recipe.table.as_ref().zip(unused) {
            let problem = format!("`{key}` is for sequences, so name only one of them");
            return Err(RecipeError::setting("table", problem));
        }
        if recipe.classifier.is_some() && keys.contains_key("cnn") {
            let problem = "`classifier` takes the place of this table, so name only one of them";
            return Err(RecipeError::setting("cnn", problem));
        }
        recipe.validate()?;
        Ok(recipe)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn built_in_recipes_are_valid_and_found_in_any_case() {
        for (name, _) in BUILT_IN {
            assert_eq!(Recipe::find(name.to_uppercase()).unwrap().name, name);
        }
    }

    #[test]
    fn a_written_recipe_is_read_back() {
        for text in
            ["", "[committee]", "classifier = 'boosting'", "classifier.grid.logistic.c = [0.1, 1]"]
        {
            let recipe: Recipe = text.parse().unwrap();
            assert_eq!(toml::to_string(&recipe).unwrap().parse::<Recipe>().unwrap(), recipe);
        }
    }

    #[test]
    fn faults_name_the_setting() {
        for (text, part) in [
            ("[cnn]\nhiden = 3", "line 2"),
            ("[cnn]\nhidden = 0", "in [cnn]: `hidden`"),
            ("[classifier.cnn]\nhidden = 0", "in [classifier]: `hidden`"),
            ("classifier = 'logistic'\n[cnn]", "only one of them"),
            ("classifier = 'logistic'\nvariants.count = 1", "only the classifier `cnn`"),
            ("[committee]\n[variants]", "the place of `variants`"),
            ("[table]\n[subgraphs]", "`subgraphs` is for sequences"),
            ("committee.parts = []", "`parts`"),
            ("committee.reversed = nan", "`reversed`"),
            ("[subgraphs]\nmax_size = 99", "in [subgraphs]"),
            ("[records]\nmax_length = 100001", "`max_length`"),
            ("[variants]\nsubstitutions = 2.0", "`substitutions`"),
            ("[variants]\ncount = 101", "`count`"),
            ("[records]\nmax_ambiguous = nan", "`max_ambiguous`"),
        ] {
            let message = text.parse::<Recipe>().unwrap_err().to_string();
            assert!(message.contains(part), "{message}");
        }
    }
}
