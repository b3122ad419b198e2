//! A committee as the parts of a model file.

use ndarray::{Array1, Ix1};
use ribolearn_classic::TokenBag;
use ribolearn_core::{Labels, Names, Rows, Tensors};
use ribolearn_fold::Folder;
use ribolearn_kmer::{GAPPED_KMERS, Index};
use ribolearn_nn::FittedPerceptron;
use serde::{Deserialize, Serialize};

use super::{
    Committee, FittedCommittee, Part, descriptors,
    learners::Learners,
    prefilter::Prefilter,
    references::References,
    regression::DescriptorRegression,
    shape::{NETWORK, Scale, outputs},
    weighing::Weighing,
};
use crate::{
    FileError, NO_CLASS,
    model::{damaged, unloadable},
};

/// Far above any weight that is fitted, and far below those that would overflow.
const MAX_WEIGHT: f32 = 1e6;

/// What a model's manifest holds of a committee.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Notes {
    weighing: Weighing,
    /// The class and the family of each run of references, and its length.
    references: Vec<(usize, String, u32)>,
    /// In format 5.
    #[serde(skip_serializing_if = "Option::is_none")]
    prefilter_threshold: Option<f32>,
}

impl FittedCommittee {
    pub fn notes(&self) -> Notes {
        let known =
            self.references.iter().flat_map(|all| all.classes.iter().zip(all.families.names()));
        let known = Vec::from_iter(known);
        let runs =
            known.chunk_by(PartialEq::eq).map(|run| (*run[0].0, run[0].1.into(), run.len() as u32));
        let prefilter_threshold = self.prefilter.as_ref().map(|prefilter| prefilter.threshold);
        Notes { weighing: self.weighing.clone(), references: runs.collect(), prefilter_threshold }
    }

    /// The references' letters.
    pub fn sequences(&self) -> Option<Vec<u8>> {
        self.references.as_ref().map(|references| references.index.to_bytes())
    }

    pub fn tensors(&self) -> Tensors {
        let Learners { kmers, network } = &self.learners;
        let to_tensors = |vectors: [(&str, &Array1<f32>); 2]| {
            Tensors::from(
                vectors.map(|(name, values)| (name.to_owned(), values.clone().into_dyn())),
            )
        };
        let scale = to_tensors([("mean", &self.scale.mean), ("spread", &self.scale.spread)]);
        let prefilter = self.prefilter.as_ref().map(|Prefilter { regression, .. }| {
            to_tensors([("slope", &regression.slopes), ("intercept", &regression.intercepts)])
        });
        let parts = [
            ("kmers", kmers.as_ref().map(TokenBag::tensors)),
            ("network", network.as_ref().map(FittedPerceptron::tensors)),
            ("scale", Some(scale)),
            ("prefilter", prefilter),
        ];
        let prefixed = |(part, tensors): (&'static str, Option<Tensors>)| {
            tensors
                .into_iter()
                .flatten()
                .map(move |(name, tensor)| (format!("{part}.{name}"), tensor))
        };
        parts.into_iter().flat_map(prefixed).collect()
    }

    /// Rebuilds what the other methods gave.
    pub fn from_stored(
        settings: &Committee,
        folder: &Folder,
        classes: Names,
        Notes { weighing, references: runs, prefilter_threshold }: Notes,
        sequences: Option<&[u8]>,
        mut tensors: Tensors,
    ) -> Result<Self, FileError> {
        settings.validate().map_err(damaged)?;
        let are_named =
            classes.is_sorted_by(|a, b| a < b) && classes.iter().all(|class| class != NO_CLASS);
        if classes.is_empty() || !are_named || weighing.classes.len() != classes.len() {
            return Err(damaged("its classes do not match their weights"));
        }
        let numbers = [weighing.classes.as_flattened(), &weighing.quick, &weighing.full].concat();
        if !(0.0..=1.0).contains(&weighing.limit)
            || prefilter_threshold
                .is_some_and(|threshold| !(weighing.limit..=1.0).contains(&threshold))
            || numbers.iter().any(|one| one.abs() > MAX_WEIGHT)
        {
            return Err(damaged("its weighing is out of range"));
        }
        let mut part = |prefix: &str| -> Tensors {
            let taken = tensors.extract_if(.., |name, _| name.starts_with(prefix));
            taken.map(|(name, tensor)| (name[prefix.len()..].to_owned(), tensor)).collect()
        };
        let (schema, emphasis) = descriptors::schema(settings, folder).map_err(damaged)?;
        let bag = || TokenBag::from_tensors(GAPPED_KMERS, classes.len() + 1, part("kmers."));
        let kmers = settings.uses(Part::Kmers).then(bag).transpose().map_err(damaged)?;
        let outputs = outputs(settings, classes.len());
        let network =
            || FittedPerceptron::from_tensors(&NETWORK, schema.clone(), outputs, part("network."));
        let network = (!schema.is_empty()).then(network).transpose().map_err(unloadable)?;
        let mut vector = |name: &str| -> Result<Array1<f32>, FileError> {
            let vector =
                tensors.remove(name).and_then(|tensor| tensor.into_dimensionality::<Ix1>().ok());
            vector.filter(|vector| vector.len() == schema.len()).ok_or_else(|| {
                damaged(format!("tensor `{name}` is missing or has the wrong shape"))
            })
        };
        let (mean, spread) = (vector("scale.mean")?, vector("scale.spread")?);
        let prefilter = prefilter_threshold.map(|threshold| -> Result<_, FileError> {
            let (slopes, intercepts) = (vector("prefilter.slope")?, vector("prefilter.intercept")?);
            Ok(Prefilter { regression: DescriptorRegression { slopes, intercepts }, threshold })
        });
        let prefilter = prefilter.transpose()?;
        Ok(Self {
            references: sequences.map(|bytes| references(bytes, &runs, &classes)).transpose()?,
            scale: Scale { schema, emphasis: emphasis.into(), mean, spread },
            learners: Learners { kmers, network },
            settings: settings.clone(),
            classes,
            weighing,
            prefilter,
        })
    }
}

fn references(
    bytes: &[u8],
    runs: &[(usize, String, u32)],
    classes: &Names,
) -> Result<References, FileError> {
    let index = Index::from_bytes(bytes).map_err(damaged)?;
    let each =
        runs.iter().enumerate().flat_map(|(at, run)| std::iter::repeat_n(at, run.2 as usize));
    let each = Vec::from_iter(each.take(index.len() + 1));
    let references = References {
        classes: each.iter().map(|&at| runs[at].0).collect(),
        families: Labels::from_iter(runs.iter().map(|run| &run.1)).select(&each),
        index,
    };
    let is_whole = references.is_whole(classes);
    is_whole
        .then_some(references)
        .ok_or_else(|| damaged("its sequences do not match their classes"))
}
