//! Logistic regression with a Gaussian kernel, which is stronger within a gene family.

mod gram;
mod solver;

use ndarray::{
    Array1, Array2, ArrayRef1, ArrayRef2, ArrayView2, Axis, Zip, aview1, linalg::general_mat_mul, s,
};
use ribolearn_classic::gaussian;

use self::gram::Gram;
use super::{Profiles, Scores, Similarity, kinship::Relatives, sample::Sample};

/// The genes that are compared at a time, which bounds the memory.
const BATCH: usize = 128;

pub(super) struct Machine {
    /// What each feature is multiplied by.
    scales: Array1<f32>,
    /// The scaled training genes.
    points: Array2<f32>,
    relatives: Relatives,
    family: f32,
    /// Each training gene's weight.
    weights: Array1<f32>,
    prior: f32,
}

impl Machine {
    pub fn fit(how: &Similarity, profiles: &Profiles, sample: Sample) -> Self {
        let Sample { values, genes, negatives, weights: counts, prior } = sample;
        // A feature in which the classes differ counts more.
        let shares = Array1::from_shape_fn(counts.len(), |row| match row < negatives {
            true => -counts[row] / negatives as f32,
            false => counts[row] / (counts.len() - negatives) as f32,
        });
        let gaps = shares.dot(&values);
        let scales = gaps.mapv(|gap| (gap.abs() + 0.1).sqrt()) * aview1(&profiles.weights);
        let scales = &scales * (how.gamma as f32 / scales.dot(&scales)).sqrt();

        let points = values * &scales;
        let (relatives, family) = (Relatives::new(&genes), how.family as f32);
        let squares = squares(&points);
        let bands = (0..points.nrows()).step_by(BATCH).map(|first| {
            let end = points.nrows().min(first + BATCH);
            let mut band = growths(points.slice(s![first..end, ..]), points.slice(s![..end, ..]));
            for (mut cells, (row, kin)) in band.rows_mut().into_iter().zip(&genes[first..]) {
                let plain = similarities(&cells, &squares.slice(s![..end]));
                cells.assign(&plain);
                for (other, kinship) in relatives.of(*row, kin).filter(|other| other.0 < end) {
                    cells[other] += family * kinship * plain[other];
                }
            }
            band
        });
        let weights = solver::solve(&Gram(bands.collect()), negatives, &(counts * how.c as f32));
        Self { scales, points, relatives, family, weights, prior }
    }

    /// The effects add up to the log-odds, less those of a gene at the origin and without a family.
    ///
    /// From there to a gene `x`, the similarity to a training gene `p` grows by the factor exp(Σ t),
    /// where t = 2px − x² in each feature. The features share that growth in proportion to their t.
    pub fn score(&self, profiles: &Profiles, rows: &[usize]) -> Scores {
        let squares = squares(&self.points);
        let at_origin = squares.mapv(|square| (-square).exp());
        let base = f64::from(self.prior + at_origin.dot(&self.weights));
        let mut effects = Array2::zeros((rows.len(), profiles.groups.len()));
        for (rows, mut effects) in
            rows.chunks(BATCH).zip(effects.axis_chunks_iter_mut(Axis(0), BATCH))
        {
            let genes = profiles.filled.select(Axis(0), rows) * &self.scales;
            let mut shares = growths(genes.view(), self.points.view());
            for (at, shares) in shares.rows_mut().into_iter().enumerate() {
                let at_gene = similarities(&shares, &squares);
                let of_family = (self.relatives.of(rows[at], &profiles.kin[rows[at]]))
                    .map(|(other, kinship)| self.weights[other] * at_gene[other] * kinship);
                effects[[at, profiles.groups.len() - 1]] = self.family * of_family.sum::<f32>();
                let cells = Zip::from(shares).and(&at_origin).and(&at_gene).and(&self.weights);
                cells.for_each(|share, start, end, weight| {
                    let (near, far) = (start * (1.0 + *share / 2.0), (end - start) / *share);
                    *share = weight * if share.abs() < 0.01 { near } else { far };
                });
            }
            let totals = shares.sum_axis(Axis(1)).insert_axis(Axis(1));
            let by_feature = (shares.dot(&self.points) * 2.0 - &genes * &totals) * &genes;
            for (mut effects, (_, features)) in
                effects.columns_mut().into_iter().zip(&profiles.groups)
            {
                features.iter().for_each(|&feature| effects += &by_feature.column(feature));
            }
        }
        let log_odds = effects.rows().into_iter().map(|row| base + f64::from(row.sum())).collect();
        Scores { log_odds, effects }
    }
}

/// For each gene `x` and each point `p`, Σ 2px − x²: the squared distance, taken from that of `p` to
/// the origin.
fn growths(genes: ArrayView2<f32>, points: ArrayView2<f32>) -> Array2<f32> {
    let mut growths = Array2::zeros((genes.nrows(), points.nrows()));
    growths.assign(&squares(&genes).insert_axis(Axis(1)));
    general_mat_mul(2.0, &genes, &points.t(), -1.0, &mut growths);
    growths
}

/// Of one gene to the points, from its row of [`growths`] and their `squares`.
fn similarities(growths: &ArrayRef1<f32>, squares: &ArrayRef1<f32>) -> Array1<f32> {
    let mut values = squares - growths;
    gaussian(values.as_slice_mut().expect("a new array is contiguous"));
    values
}

fn squares(points: &ArrayRef2<f32>) -> Array1<f32> {
    points.map_axis(Axis(1), |row| row.dot(&row))
}
