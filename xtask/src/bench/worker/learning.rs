//! The sweep and the classic classifiers.

use ribolearn::{
    classic::Logistic,
    core::{Context, FeatureMatrix, Fit, Labels, Predict, Rows, ScorePrefixes, Split, Storage},
    eval::MeanRocAuc,
    pipeline::{
        Classifier,
        genes::{Scorer, SweepSettings},
    },
};

use super::{Folder, Reply, Run, timed};
use crate::bench::input::matrix::{FOLDS, Labelled, WIDTHS};

pub fn sweep(folder: &Folder) -> anyhow::Result<Run> {
    let (Labelled { matrix, labels }, widths) = (Labelled::load(folder)?, folder.load(WIDTHS)?);
    let classifier = Scorer::Logistic(Logistic::default());
    let scorer = MeanRocAuc { classifier, folds: SweepSettings::default().folds };
    Ok(Box::new(move || {
        let score = || scorer.score_prefixes(&matrix, &labels, &widths, Context::silent(1));
        let (answer, reply) = timed(score)?;
        Ok(Reply { answer, ..reply })
    }))
}

/// Fits on all folds but the first, and predicts that one.
pub fn classifier(classifier: Classifier, folder: &Folder) -> anyhow::Result<Run> {
    let (data, folds) = (Labelled::load(folder)?, folder.load::<usize>(FOLDS)?);
    let split = Split::new(folds.len(), |row| folds[row] == 0);
    if let Some(bits) = data.bits() {
        return Ok(fit_and_predict(classifier, &bits, &data.labels, &split, 0.0));
    }
    // A distance is a multiply-add for each feature.
    let products = split.train().len() * split.test().len() * data.matrix.schema().len();
    let operations = if let Classifier::Neighbours(_) = classifier { 2 * products } else { 0 };
    Ok(fit_and_predict(classifier, &data.dense()?, &data.labels, &split, operations as f64))
}

fn fit_and_predict<S: Storage + 'static>(
    classifier: Classifier,
    matrix: &FeatureMatrix<S>,
    labels: &Labels,
    split: &Split,
    operations: f64,
) -> Run {
    let [(train, labels), (test, truth)] =
        [split.train(), split.test()].map(|rows| (matrix.select(rows), labels.select(rows)));
    Box::new(move || {
        let (predicted, reply) =
            timed(|| classifier.fit(&train, &labels, Context::silent(1))?.predict(&test))?;
        let calls = predicted.row_maxima().zip(truth.codes());
        let right = calls.filter(|((called, _), own)| called == *own).count();
        Ok(Reply { answer: vec![right as f64 / truth.row_count() as f64], operations, ..reply })
    })
}
