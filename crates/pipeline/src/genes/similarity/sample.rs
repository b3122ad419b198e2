//! The genes that one bag is fitted on.

use ndarray::{Array1, Array2, Axis};
use rand::seq::SliceRandom;
use ribolearn_core::Rng;

use super::{Profiles, Similarity, kinship::Kin, masking, negatives};

/// A bag takes this many negatives for each positive, and at least the second number.
const NEGATIVES: (usize, usize) = (3, 1_000);

pub(super) struct Sample {
    /// Without gaps.
    pub values: Array2<f32>,
    /// The row and the kin of each.
    pub genes: Vec<(usize, Kin)>,
    /// The first rows are the negatives.
    pub negatives: usize,
    /// How much each row counts: 1 on average in each class.
    pub weights: Array1<f32>,
    /// The log-odds of a positive among all the training genes.
    pub prior: f32,
}

impl Sample {
    pub fn draw(
        profiles: &Profiles,
        train: &[usize],
        codes: &[usize],
        how: &Similarity,
        rng: &mut Rng,
    ) -> Self {
        let (mut classes, most) = ([Vec::new(), Vec::new()], how.max_genes);
        train.iter().zip(codes).for_each(|(&row, &code)| classes[code].push(row));
        let prior = (classes[1].len() as f32 / classes[0].len() as f32).ln();
        classes[1].shuffle(rng);
        classes[1].truncate(most / 2);
        let positives = &classes[1];
        let count = (NEGATIVES.0 * positives.len()).max(NEGATIVES.1).min(most - positives.len());
        let (mut rows, mut weights) =
            negatives::draw(profiles.filled.view(), &profiles.weights, &classes, count, rng);
        let negatives = rows.len();
        rows.extend(positives);
        let grades = Vec::from_iter(positives.iter().map(|&row| profiles.grades[row]));
        weights.extend(by_grade(&grades, how.confidence as f32));

        let mut values = profiles.measured.select(Axis(0), &rows);
        let mut genes = Vec::from_iter(rows.iter().map(|&row| (row, profiles.kin[row].clone())));
        // To lack a symbol or a protein is a gap like any other. They have the last places.
        let mut gaps =
            Vec::from_iter(values.rows().into_iter().zip(&genes).map(|(row, (_, kin))| {
                let of_kin = [kin.family.is_none(), kin.paralogs.is_none()];
                Vec::from_iter(row.iter().map(|value| value.is_nan()).chain(of_kin))
            }));
        masking::equalise(&mut gaps, &weights, negatives, rng);
        for ((mut row, (_, kin)), gaps) in values.rows_mut().into_iter().zip(&mut genes).zip(gaps) {
            row.iter_mut().zip(&gaps).filter(|one| *one.1).for_each(|(value, _)| *value = f32::NAN);
            kin.family.take_if(|_| gaps[row.len()]);
            kin.paralogs.take_if(|_| gaps[row.len() + 1]);
        }
        profiles.imputer.fill(&mut values);
        Self { values, genes, negatives, weights: weights.into(), prior }
    }
}

/// Each step to a better grade multiplies the weight by `factor`. No grade is the median one.
fn by_grade(grades: &[Option<f32>], factor: f32) -> Array1<f32> {
    let mut known = Vec::from_iter(grades.iter().flatten().copied());
    known.sort_unstable_by(f32::total_cmp);
    let median = known.get(known.len() / 2).copied().unwrap_or_default();
    let weights = Array1::from_iter(grades.iter().map(|one| factor.powf(-one.unwrap_or(median))));
    &weights * (grades.len() as f32 / weights.sum())
}
