//! A choice of columns, in an order.

use ribolearn_core::{Mismatch, Names, SparseMatrix, Storage, Transform};
use sprs::CsMat;

use crate::Error;

/// Keeps some columns of a matrix, in an order of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns {
    schema: Names,
    kept: Names,
    /// Where each column goes.
    places: Vec<Option<u32>>,
}

impl Columns {
    /// `kept` are distinct indices into `schema`.
    pub(crate) fn new(schema: &Names, kept: &[usize]) -> Self {
        let mut places = vec![None; schema.len()];
        (0..).zip(kept).for_each(|(place, &column)| places[column] = Some(place));
        Self { schema: schema.clone(), kept: schema.select(kept), places }
    }

    /// The `count` columns with the highest `scores`, or all if there are fewer, best first. Ties go
    /// to the earlier column.
    pub fn highest(schema: &Names, scores: &[f64], count: usize) -> Result<Self, Error> {
        Mismatch::require_count("scores", schema.len(), scores.len())?;
        // `max` turns NaN into the worst score.
        let score = |column: usize| scores[column].max(f64::NEG_INFINITY);
        let mut ranked = Vec::from_iter(0..scores.len());
        ranked.sort_by(|&a, &b| score(b).total_cmp(&score(a)));
        ranked.truncate(count);
        Ok(Self::new(schema, &ranked))
    }

    /// The same columns, in the order that they have in the input.
    pub fn restore_input_order(&self) -> Self {
        let kept = (0..self.places.len()).filter(|&column| self.places[column].is_some());
        Self::new(&self.schema, &Vec::from_iter(kept))
    }

    /// The names of the columns that are kept.
    pub fn names(&self) -> &Names {
        &self.kept
    }
}

impl Transform<SparseMatrix> for Columns {
    type Output = SparseMatrix;
    type Error = Error;

    fn transform(&self, matrix: &SparseMatrix) -> Result<SparseMatrix, Error> {
        matrix.require_schema(&self.schema)?;
        let input = matrix.values().to_sparse();
        let (mut starts, mut entries) = (vec![0], Vec::new());
        for row in input.outer_iterator() {
            let start = entries.len();
            entries.extend(row.iter().filter_map(|(at, &value)| Some((self.places[at]?, value))));
            entries[start..].sort_unstable_by_key(|&(place, _)| place);
            starts.push(entries.len());
        }
        let (columns, values) = entries.iter().map(|&(at, value)| (at as usize, value)).unzip();
        let values = CsMat::new((input.rows(), self.kept.len()), starts, columns, values);
        Ok(SparseMatrix::new(matrix.ids().clone(), self.kept.clone(), values)?)
    }
}
