//! An order of the columns in which neighbours are alike, as convolution and pooling assume.

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;
use ribolearn_core::Storage;

/// Correlations come from at most this many evenly spaced rows.
const MAX_ROWS: usize = 8192;
/// A chain takes quadratic time, so runs of this many columns are ordered separately.
const MAX_CHAIN: usize = 16_384;

/// Starts at the first column, and keeps appending the free one most correlated with the last.
/// A value counts only as above its column's `mean` or not.
pub(super) fn by_correlation(values: &impl Storage, mean: &[f32]) -> Vec<usize> {
    let rows = (0..values.row_count()).step_by(values.row_count().div_ceil(MAX_ROWS));
    let (count, words) = (rows.len(), rows.len().div_ceil(64));
    let (mut bits, mut row_values) = (vec![0_u64; mean.len() * words], vec![0.0; mean.len()]);
    for (index, row) in rows.enumerate() {
        values.copy_row(row, &mut row_values);
        for ((bits, value), mean) in bits.chunks_exact_mut(words).zip(&row_values).zip(mean) {
            bits[index / 64] |= u64::from(value > mean) << (index % 64);
        }
    }

    let columns = Vec::from_iter(bits.chunks(words).enumerate().map(|(index, bits)| {
        let share = both(bits, bits) as f32 / count as f32;
        Column { index, bits, share, deviation: (share * (1.0 - share)).sqrt().max(f32::EPSILON) }
    }));
    let chains = columns.par_chunks(MAX_CHAIN);
    chains.flat_map(|run| dispatch!(Level::new(), _ => chain(run, count))).collect()
}

struct Column<'a> {
    index: usize,
    bits: &'a [u64],
    /// The mean of the bits, and their standard deviation.
    share: f32,
    deviation: f32,
}

#[inline(always)]
fn chain(columns: &[Column], rows: usize) -> Vec<usize> {
    let mut free = Vec::from_iter(columns);
    let (mut order, mut next) = (Vec::with_capacity(free.len()), 0);
    while !free.is_empty() {
        let last = free.remove(next);
        order.push(last.index);
        let mut highest = f32::NEG_INFINITY;
        for (at, other) in free.iter().enumerate() {
            let together = both(last.bits, other.bits) as f32 / rows as f32;
            // Pearson's r, but for a factor that all candidates share.
            let correlation = (together - last.share * other.share) / other.deviation;
            if correlation > highest {
                (highest, next) = (correlation, at);
            }
        }
    }
    order
}

/// The number of bits set in both.
#[inline(always)]
fn both(first: &[u64], second: &[u64]) -> u64 {
    first.iter().zip(second).map(|(first, second)| u64::from((first & second).count_ones())).sum()
}

#[cfg(test)]
mod tests {
    use ndarray::{Array2, Axis};
    use rand::RngExt;
    use ribolearn_core::seeded;

    use super::*;

    fn order(values: &Array2<f32>) -> Vec<usize> {
        by_correlation(values, &values.mean_axis(Axis(0)).unwrap().to_vec())
    }

    #[test]
    fn noisy_copies_of_a_column_become_its_neighbours() {
        let mut rng = seeded(1);
        let sources = Array2::from_shape_fn((200, 4), |_| rng.random_range(5.0..6.0));
        let copy =
            |(row, column): (usize, usize)| sources[[row, column % 4]] + rng.random_range(0.0..0.3);
        let order = order(&Array2::from_shape_fn((200, 12), copy));
        assert!(order.chunks(3).all(|run| run.iter().all(|column| column % 4 == run[0] % 4)));
    }

    #[test]
    fn constant_columns_keep_their_order_across_chains() {
        assert!(order(&Array2::ones((2, MAX_CHAIN + 2))).into_iter().eq(0..MAX_CHAIN + 2));
    }
}
