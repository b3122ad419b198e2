//! Training a committee.

use ribolearn_classic::TokenBag;
use ribolearn_core::{Context, Labels, Names, Rows};
use ribolearn_fold::Folder;
use ribolearn_kmer::GAPPED_KMERS;

use super::{
    Committee, Examples, Part, learners::Learners, lessons::Lessons, prefilter::Prefilter,
    references::References, shape::Scale, weighing::Weighing,
};
use crate::{Error, classifier::rounded_to_half};

/// Everything that a [`Committee`] learns from its training rows.
pub struct FittedCommittee {
    pub settings: Committee,
    pub(super) classes: Names,
    pub(super) references: Option<References>,
    pub(super) scale: Scale,
    pub(super) learners: Learners,
    pub(super) weighing: Weighing,
    pub(super) prefilter: Option<Prefilter>,
}

impl Committee {
    pub(crate) fn train(
        &self,
        folder: &Folder,
        examples: &Examples,
        labels: &Labels,
        context: Context,
    ) -> Result<FittedCommittee, Error> {
        let lessons = Lessons::new(self, folder, examples, labels, context.seed)?;
        let chosen =
            self.uses(Part::Alignments).then(|| References::choose(&lessons)).transpose()?;
        let regression =
            lessons.regression.as_ref().filter(|_| Prefilter::is_applicable(self, examples));
        let (learners, weighing) = rayon::join(
            || lessons.teach(&Vec::from_iter(0..labels.row_count()), context.seed),
            || Weighing::fit(&lessons, chosen.as_ref(), regression, context),
        );
        let (mut learners, Lessons { classes, scale, regression, .. }) = (learners?, lessons);
        // Rounding here rather than on saving means that evaluation scores what is shipped.
        if let Some(bag) = &mut learners.kmers {
            let tensors = rounded_to_half(bag.tensors());
            *bag = TokenBag::from_tensors(GAPPED_KMERS, classes.len() + 1, tensors)?;
        }
        let (settings, references) = (self.clone(), chosen.map(|(references, _)| references));
        let (weighing, threshold) = weighing?;
        let prefilter = regression
            .zip(threshold)
            .map(|(regression, threshold)| Prefilter { regression, threshold });
        Ok(FittedCommittee { settings, classes, references, scale, learners, weighing, prefilter })
    }
}

impl FittedCommittee {
    pub fn classes(&self) -> &Names {
        &self.classes
    }

    pub fn has_prefilter(&self) -> bool {
        self.prefilter.is_some()
    }

    pub fn descriptors(&self) -> &Names {
        &self.scale.schema
    }
}
