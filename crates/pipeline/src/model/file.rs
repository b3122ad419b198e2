//! A model as the parts of its file: tensors for its numbers, and a manifest for the rest.

use std::io::{self, Read, Write};

use ndarray::arr1;
use ribolearn_core::Names;
use ribolearn_fold::{Decoder, Folder, Scores};
use ribolearn_subgraph::Matcher;
use serde::{Deserialize, Serialize};

use super::{
    FileError, Fitted, Model, Provenance,
    envelope::{self, damaged, unloadable},
    payload::{decode, encode},
};
use crate::{
    Classifier, FittedClassifier, Recipe,
    committee::{FittedCommittee, Notes},
    fitted::FittedRecipe,
    table::FittedTable,
};

const FOLD_SCORES: &str = "fold.scores";

/// A key that a later release adds to the recipe must default to what earlier ones did.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    recipe: Recipe,
    provenance: Provenance,
    /// A model of a table, in format 4, folds nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    decoder: Option<Decoder>,
    classes: Names,
    features: Names,
    min_features: usize,
    /// What the tensors are of. Format 1 lacks it, and holds the recipe's `cnn`.
    #[serde(skip_serializing_if = "Option::is_none")]
    classifier: Option<Classifier>,
    /// In formats 3 and 5, which have no classifier.
    #[serde(skip_serializing_if = "Option::is_none")]
    committee: Option<Notes>,
    /// In format 4.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    given_structures: bool,
}

impl Model {
    /// The model inside the crate, which knows the 13 ncRNA classes of the nRC benchmark.
    pub fn builtin() -> Result<Self, FileError> {
        Self::from_bytes(include_bytes!("../../assets/builtin.model"))
    }

    /// Reads a model file.
    pub fn read(input: impl Read) -> Result<Self, FileError> {
        Self::from_bytes(&envelope::read(input)?)
    }

    /// The format that [`Self::write`] uses: the oldest that can hold the model.
    pub fn format_version(&self) -> u32 {
        match &self.fitted {
            Fitted::Committee(committee) if committee.has_prefilter() => 5,
            _ if self.given_structures => 4,
            Fitted::Table(_) => 4,
            Fitted::Subgraphs(_) if self.recipe.classifier.is_none() => 1,
            Fitted::Subgraphs(_) => 2,
            Fitted::Committee(_) => 3,
        }
    }

    /// Writes a model file. The same model always gives the same bytes.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let (mut tensors, min_features, committee, sequences) = match &self.fitted {
            Fitted::Subgraphs(it) => (it.classifier.tensors(), it.min_features, None, None),
            Fitted::Committee(it) => (it.tensors(), 0, Some(it.notes()), it.sequences()),
            Fitted::Table(it) => (it.tensors(), 0, None, None),
        };
        let folder = self.recipe.table.is_none().then_some(&self.folder);
        let manifest = Manifest {
            recipe: self.recipe.clone(),
            provenance: self.provenance.clone(),
            decoder: folder.map(|folder| folder.decoder().clone()),
            classes: self.classes().clone(),
            features: self.features().clone(),
            min_features,
            classifier: self.classifier().filter(|_| self.recipe.classifier.is_some()).cloned(),
            committee,
            given_structures: self.given_structures,
        };
        tensors
            .extend(folder.map(|it| (FOLD_SCORES.into(), arr1(it.scores().values()).into_dyn())));
        let payload = encode(&tensors, sequences, serde_json::to_string(&manifest)?)
            .map_err(io::Error::other)?;
        envelope::write(self.format_version(), &payload, out)
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        let (mut tensors, sequences, manifest) = decode(envelope::open(bytes)?)?;
        let Manifest {
            recipe,
            provenance,
            decoder,
            classes,
            features,
            min_features,
            classifier,
            committee,
            given_structures,
        } = manifest;
        if classifier.is_some() && recipe.classifier.is_none()
            || committee.is_some() != recipe.committee.is_some()
        {
            return Err(damaged("its recipe is of another method"));
        }
        let how = classifier.unwrap_or_else(|| recipe.method());
        if recipe.table.is_some() {
            let fitted =
                Fitted::Table(FittedTable::from_stored(&how, features, &classes, tensors)?.into());
            let folder = Folder::default();
            return Ok(Self { recipe, provenance, folder, fitted, given_structures: false });
        }
        let (scores, decoder) = tensors
            .remove(FOLD_SCORES)
            .zip(decoder)
            .ok_or_else(|| damaged("it has no folding scores"))?;
        let scores = Scores::new(scores.into_iter().collect()).map_err(damaged)?;
        let folder = Folder::new(scores, decoder).map_err(damaged)?;
        let fitted = if let Some((how, notes)) = recipe.committee.as_ref().zip(committee) {
            let fitted =
                FittedCommittee::from_stored(how, &folder, classes, notes, sequences, tensors)?;
            fitted.descriptors().require(&features, "descriptors").map_err(damaged)?;
            Fitted::Committee(fitted.into())
        } else {
            Fitted::Subgraphs(Box::new(FittedRecipe {
                matcher: Matcher::from_schema(&features).map_err(damaged)?,
                classifier: FittedClassifier::from_tensors(&how, &features, &classes, tensors)
                    .map_err(unloadable)?,
                min_features,
            }))
        };
        Ok(Self { recipe, provenance, folder, fitted, given_structures })
    }
}
