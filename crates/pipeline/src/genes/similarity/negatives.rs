//! Drawing a few negatives that stand for all, with most care near the positives.

use ndarray::{Array1, ArrayView2, Axis, aview1};
use rand::RngExt;
use ribolearn_core::Rng;

/// `count` of the `negatives`, and their weights, whose mean is 1.
///
/// The top of a ranking hangs on the few negatives that resemble the `positives`, which an even draw
/// mostly misses. So the negatives are ordered by a rough resemblance and cut into runs that grow
/// from a single gene. A random gene of each run counts for all of it.
pub(super) fn draw(
    profiles: ArrayView2<f32>,
    importance: &[f32],
    [negatives, positives]: &[Vec<usize>; 2],
    count: usize,
    rng: &mut Rng,
) -> (Vec<usize>, Vec<f32>) {
    let mean = |rows: &[usize]| -> Array1<f32> {
        profiles.select(Axis(0), rows).sum_axis(Axis(0)) / rows.len() as f32
    };
    let direction = (mean(positives) - mean(negatives)) * aview1(importance);
    let mut order =
        Vec::from_iter(negatives.iter().map(|&row| (profiles.row(row).dot(&direction), row)));
    order.sort_by(|a, b| b.0.total_cmp(&a.0));

    let count = count.min(order.len());
    let spare = (order.len() - count) as f64;
    let start = |run: usize| run + (spare * (run as f64 / count as f64).powi(3)) as usize;
    let of_run = |run| {
        let run = start(run)..start(run + 1);
        let weight = (run.len() * count) as f32 / order.len() as f32;
        (order[rng.random_range(run)].1, weight)
    };
    (0..count).map(of_run).unzip()
}

#[cfg(test)]
mod tests {
    use ndarray::Array2;
    use ribolearn_core::seeded;

    use super::*;

    #[test]
    fn every_negative_counts_the_same_on_average_and_the_nearest_is_always_drawn() {
        let profiles = Array2::from_shape_fn((101, 1), |(row, _)| row as f32);
        let (classes, mut rng) = ([Vec::from_iter(0..100), vec![100]], seeded(1));
        let mut totals = [0.0; 100];
        for _ in 0..5_000 {
            let (rows, weights) = draw(profiles.view(), &[1.0], &classes, 20, &mut rng);
            assert!(rows.len() == 20 && rows[0] == 99 && rows.is_sorted_by(|a, b| a > b));
            rows.into_iter().zip(weights).for_each(|(row, weight)| totals[row] += weight);
        }
        assert!(totals.iter().all(|total| (total / 1_000.0 - 1.0).abs() < 0.2), "{totals:?}");
        let (all, weights) = draw(profiles.view(), &[1.0], &classes, 500, &mut rng);
        assert_eq!((all.len(), weights), (100, vec![1.0; 100]));
    }
}
