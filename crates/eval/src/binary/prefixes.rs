//! Cross-validating all the subsets of a sweep at once.

use rayon::prelude::*;
use ribolearn_core::{Context, FitPrefixes, Labels, Mismatch, ScorePrefixes, SparseMatrix};

use super::{BinaryError, Ranking, RepeatedFolds};
use crate::{
    evaluate::{Fold, seeded_splits},
    mean,
};

/// Scores leading columns by a classifier's ROC AUC, averaged over stratified folds.
#[derive(Clone, Debug, PartialEq)]
pub struct MeanRocAuc<C> {
    /// What is fitted in each fold.
    pub classifier: C,
    /// The number of folds: those of one repeat of [`RepeatedFolds`], with the context's seed.
    pub folds: usize,
}

impl<C: FitPrefixes> ScorePrefixes for MeanRocAuc<C>
where
    C::Error: From<BinaryError> + Send,
{
    type Error = C::Error;

    fn score_prefixes(
        &self,
        matrix: &SparseMatrix,
        labels: &Labels,
        widths: &[usize],
        context: Context,
    ) -> Result<Vec<f64>, C::Error> {
        let design = RepeatedFolds { folds: self.folds, repeats: 1 };
        let splits = design.splits(labels, context.seed)?.concat();
        let splits = seeded_splits(matrix, labels, &splits, context).map_err(BinaryError::from)?;
        context.progress.start("selecting", self.folds);

        let score = |(split, context)| {
            let Fold { train, labels, test, truth, context } =
                Fold::new(matrix, labels, split, context);
            let predicted =
                self.classifier.predict_prefixes(&train, &labels, &test, widths, context)?;
            Mismatch::require_count("subsets", widths.len(), predicted.len())
                .map_err(BinaryError::from)?;
            context.progress.advance(1);
            let roc_auc = |one| Ok(Ranking::of(one, &truth)?.roc_auc());
            predicted.iter().map(roc_auc).collect::<Result<Vec<_>, C::Error>>()
        };
        let by_fold: Vec<_> = splits.into_par_iter().with_max_len(1).map(score).collect();
        // In order, so that the error reported does not depend on the threads.
        let by_fold = by_fold.into_iter().collect::<Result<Vec<_>, _>>()?;
        let over_folds = |at| mean(&Vec::from_iter(by_fold.iter().map(|scores| scores[at])));
        Ok((0..widths.len()).map(over_folds).collect())
    }
}
