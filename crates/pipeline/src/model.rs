//! A trained recipe.

mod applying;
mod envelope;
mod file;
mod payload;

use std::collections::BTreeMap;

use ribolearn_core::{Context, Fit, Names, Sequence};
use ribolearn_fold::Folder;
use serde::{Deserialize, Serialize};

pub use envelope::{FORMAT_VERSION, FileError};
pub(crate) use envelope::{damaged, unloadable};

use crate::{
    Classifier, Dataset, Error, Recipe, committee::FittedCommittee, fitted::FittedRecipe, prepare,
    table::FittedTable,
};

/// What stands in place of a class for a record that gets none.
pub const NO_CLASS: &str = "none";

/// Everything needed to classify sequences, or the rows of a table.
pub struct Model {
    recipe: Recipe,
    provenance: Provenance,
    folder: Folder,
    fitted: Fitted,
    /// Whether its training records brought structures of their own.
    given_structures: bool,
}

enum Fitted {
    Subgraphs(Box<FittedRecipe>),
    Committee(Box<FittedCommittee>),
    Table(Box<FittedTable>),
}

/// How a model was made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Provenance {
    /// The version of ribolearn.
    pub version: String,
    /// The seed.
    pub seed: u64,
    /// The number of training records in each class.
    pub records: BTreeMap<String, usize>,
    /// The length of the shortest training record; 0 for a table.
    pub shortest: usize,
    /// The length of the longest.
    pub longest: usize,
}

impl Model {
    /// Trains `recipe` on the records of `data` that pass its screen.
    pub fn train(recipe: &Recipe, data: &Dataset, context: Context) -> Result<Self, Error> {
        let recipe = &recipe.suited_to(data.batch())?;
        let ((usable, _), folder) =
            (prepare::screen(recipe, data, context.progress)?, Folder::default());
        let fitted = if let Some(table) = usable.batch().features() {
            Fitted::Table(recipe.fit(table, usable.labels(), context)?.into())
        } else if let Some(committee) = &recipe.committee {
            let examples = committee.prepare(&folder, &usable, context)?;
            Fitted::Committee(committee.train(&folder, &examples, usable.labels(), context)?.into())
        } else {
            let structures = prepare::fold(recipe, &folder, &usable, context)?;
            Fitted::Subgraphs(recipe.fit(&structures, usable.labels(), context)?.into())
        };
        let lengths = || usable.sequences().items().iter().map(Sequence::len);
        let sizes = usable.labels().class_sizes();
        let provenance = Provenance {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            seed: context.seed,
            records: usable.labels().classes().iter().cloned().zip(sizes).collect(),
            shortest: lengths().min().unwrap_or(0),
            longest: lengths().max().unwrap_or(0),
        };
        let given_structures = data.batch().structures().is_some() && recipe.reads_structures();
        Ok(Self { recipe: recipe.clone(), provenance, folder, fitted, given_structures })
    }

    pub(crate) fn folder(&self) -> &Folder {
        &self.folder
    }

    /// The recipe that was trained.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// Whether it was trained on structures that came with the records.
    pub fn has_given_structures(&self) -> bool {
        self.given_structures
    }

    /// How it was trained.
    pub fn provenance(&self) -> &Provenance {
        &self.provenance
    }

    /// The classes that it can name.
    pub fn classes(&self) -> &Names {
        match &self.fitted {
            Fitted::Subgraphs(fitted) => fitted.classifier.classes(),
            Fitted::Committee(fitted) => fitted.classes(),
            Fitted::Table(fitted) => fitted.classifier.classes(),
        }
    }

    /// The subgraphs that it looks for, the descriptors of its committee, or the columns of its table.
    pub fn features(&self) -> &Names {
        match &self.fitted {
            Fitted::Subgraphs(fitted) => fitted.matcher.schema(),
            Fitted::Committee(fitted) => fitted.descriptors(),
            Fitted::Table(fitted) => &fitted.features,
        }
    }

    /// The classifier that it holds, unless it is a committee. After a grid search, that is the
    /// winner.
    pub fn classifier(&self) -> Option<&Classifier> {
        match &self.fitted {
            Fitted::Subgraphs(fitted) => Some(fitted.classifier.settings()),
            Fitted::Table(fitted) => Some(fitted.classifier.settings()),
            Fitted::Committee(_) => None,
        }
    }

    /// The number of weights and biases of a network or a logistic regression. For other
    /// classifiers, how many numbers a model file stores of them.
    pub fn parameter_count(&self) -> usize {
        match &self.fitted {
            Fitted::Subgraphs(fitted) => fitted.classifier.parameter_count(),
            Fitted::Table(fitted) => fitted.classifier.parameter_count(),
            Fitted::Committee(fitted) => fitted.tensors().values().map(|one| one.len()).sum(),
        }
    }
}
