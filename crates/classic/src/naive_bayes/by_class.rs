//! Statistics of each feature in each class, gathered a row at a time.

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;
use ribolearn_core::{FeatureMatrix, Labels, Rows, Storage};

use crate::{Error, input};

/// The rows that are unpacked at a time, so that they stay in the cache.
const CHUNK: usize = 8;
/// Whole rows are faster than their entries once one value in so many is not zero.
const FULL: usize = 8;

/// What `measure` makes of each class's rows.
pub(super) fn each<T: Send>(
    labels: &Labels,
    measure: impl Fn(&[usize]) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    let members = labels.rows_by_class();
    // In order, so that the error reported does not depend on the threads.
    members.par_iter().map(|rows| measure(rows)).collect::<Vec<_>>().into_iter().collect()
}

/// Hands `add` each value of `rows` with its column's state, unless one is not `accepted`. Zeros may
/// be skipped, so they must be accepted and leave a state as it is.
pub(super) fn accumulate<S: Storage, T>(
    matrix: &FeatureMatrix<S>,
    rows: &[usize],
    states: &mut [T],
    accepted: impl Fn(f32) -> bool,
    add: impl Fn(&mut T, f32),
) -> Result<bool, Error> {
    let (mut copy, width, stored) = (Vec::new(), states.len(), matrix.values().as_dense());
    let mut is_full = stored.is_some();
    for rows in rows.chunks(CHUNK) {
        let mut unread = rows;
        while is_full && let [row, rest @ ..] = unread {
            let values = if let Some(stored) = stored {
                &stored[row * width..][..width]
            } else {
                copy.resize(width, 0.0);
                matrix.values().copy_row(*row, &mut copy);
                &copy
            };
            // A row that is not sound is left to the entries' walk, which tells why.
            is_full = dispatch!(Level::new(), _ => add_row(states, values, &accepted, &add));
            unread = if is_full { rest } else { unread };
        }
        if !unread.is_empty() {
            let chunk = matrix.select(unread);
            let values = input::finite(&chunk)?;
            if !input::all(values.data(), &accepted) {
                return Ok(false);
            }
            for (&feature, &value) in values.indices().iter().zip(values.data()) {
                add(&mut states[feature], value);
            }
            is_full = FULL * values.nnz() > rows.len() * width;
        }
    }
    Ok(true)
}

/// Adds a whole row if its values are finite and accepted, and tells whether they are.
#[inline(always)]
fn add_row<T>(
    states: &mut [T],
    values: &[f32],
    accepted: impl Fn(f32) -> bool,
    add: impl Fn(&mut T, f32),
) -> bool {
    let is_sound = input::all(values, |value| value.is_finite() & accepted(value));
    if is_sound {
        states.iter_mut().zip(values).for_each(|(state, &value)| add(state, value));
    }
    is_sound
}

/// From each class's ascending features and their statistics: the features that any class lists,
/// and the statistics by feature and then by class.
pub(super) fn by_feature<T: Copy + Default>(
    classes: &[Vec<(usize, T)>],
    width: usize,
) -> (Vec<usize>, Vec<T>) {
    let mut is_listed = vec![false; width];
    classes.iter().flatten().for_each(|&(feature, _)| is_listed[feature] = true);
    let features = Vec::from_iter((0..width).filter(|&feature| is_listed[feature]));
    let mut table = vec![T::default(); features.len() * classes.len()];
    for (class, listed) in classes.iter().enumerate() {
        let mut place = 0;
        for &(feature, statistic) in listed {
            while features[place] < feature {
                place += 1;
            }
            table[place * classes.len() + class] = statistic;
        }
    }
    (features, table)
}
