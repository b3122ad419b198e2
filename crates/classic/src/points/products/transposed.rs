//! Sparse real values, by column.

use sprs::CsMat;

use crate::{
    columns::{Columns, Entry},
    values::Entries,
};

pub(super) struct Transposed {
    columns: Columns,
    /// For each feature, its place in `columns` unless it is empty.
    places: Vec<Option<u32>>,
    /// For each of `columns`, all its values if it is so full that they are faster than its entries.
    dense: Vec<Option<Vec<f32>>>,
}

impl Transposed {
    pub fn new(rows: &CsMat<f32>) -> Self {
        let (columns, mut places) = (Columns::new(rows), vec![None; rows.cols()]);
        (0..).zip(&columns.features).for_each(|(place, &feature)| places[feature] = Some(place));
        let spread = |entries: &[Entry]| {
            let mut values = vec![0.0; columns.rows];
            entries.iter().for_each(|entry| values[entry.row as usize] = entry.value);
            values
        };
        let dense = (0..columns.len())
            .map(|place| columns.column(place))
            .map(|entries| (entries.len() * 4 >= columns.rows).then(|| spread(entries)))
            .collect();
        Self { columns, places, dense }
    }

    #[inline(always)]
    pub fn multiply(&self, (features, factors): Entries, out: &mut [f64]) {
        out.fill(0.0);
        for (&feature, &factor) in features.iter().zip(factors) {
            let Some(place) = self.places[feature] else { continue };
            let factor = f64::from(factor);
            if let Some(values) = &self.dense[place as usize] {
                for (out, &value) in out.iter_mut().zip(values) {
                    *out += factor * f64::from(value);
                }
            } else {
                for entry in self.columns.column(place as usize) {
                    out[entry.row as usize] += factor * f64::from(entry.value);
                }
            }
        }
    }
}
