//! Rows and their classes as tensors. [`FittedNeighbours`](crate::FittedNeighbours) has the layout.

use std::borrow::Cow;

use ndarray::{Array1, Array2};
use ribolearn_core::{Bits, Storage, Tensors};
use sprs::CsMat;

use super::Points;
use crate::{
    Error,
    tensors::{take, take_indices},
    values::Values,
};

/// The number of bits in one stored value.
const PIECE: usize = 16;
const PIECES_A_WORD: usize = u64::BITS as usize / PIECE;

impl Points {
    /// The rows, and the class of each.
    pub fn store(&self, codes: &[usize]) -> Tensors {
        let list = |numbers: &[usize]| Array1::from_iter(numbers.iter().map(|&n| n as f32));
        let mut tensors = Tensors::from([("rows.classes".into(), list(codes).into_dyn())]);
        match self {
            Self::Bits(bits) => {
                let shape = (codes.len(), bits.column_count().div_ceil(PIECE));
                let pieces = Array2::from_shape_fn(shape, |(row, piece)| {
                    let word = bits.row(row)[piece / PIECES_A_WORD];
                    f32::from((word >> (piece % PIECES_A_WORD * PIECE)) as u16)
                });
                tensors.insert("rows.bits".into(), pieces.into_dyn());
            }
            Self::Reals(reals) => {
                let reals = reals.to_sparse();
                let lengths = Vec::from_iter(reals.outer_iterator().map(|row| row.nnz()));
                let lists = [
                    ("rows.lengths", list(&lengths)),
                    ("rows.columns", list(reals.indices())),
                    ("rows.values", reals.data().to_vec().into()),
                ];
                tensors.extend(lists.map(|(name, list)| (name.into(), list.into_dyn())));
            }
        }
        tensors
    }

    /// Takes what [`Self::store`] made out of `tensors`.
    pub fn load(
        tensors: &mut Tensors,
        width: usize,
        classes: usize,
    ) -> Result<(Self, Vec<usize>), Error> {
        let rows = tensors.get("rows.classes").map_or(0, |codes| codes.len()).max(1);
        let codes = take_indices(tensors, "rows.classes", &[rows], classes)?;
        let points = if tensors.contains_key("rows.bits") {
            Self::Bits(load_bits(tensors, rows, width)?)
        } else {
            Self::Reals(Values::Sparse(Cow::Owned(load_reals(tensors, rows, width)?)))
        };
        Ok((points, codes))
    }
}

fn load_bits(tensors: &mut Tensors, rows: usize, width: usize) -> Result<Bits, Error> {
    let count = width.div_ceil(PIECE);
    let pieces = take_indices(tensors, "rows.bits", &[rows, count], 1 << PIECE)?;
    let mut bits = Bits::zeros(rows, width);
    for (words, pieces) in bits.rows_mut().zip(pieces.chunks(count.max(1))) {
        if pieces[count - 1] >> (width - (count - 1) * PIECE) != 0 {
            return Err(Error::Tensors("`rows.bits` has a bit past the last feature".into()));
        }
        for (word, pieces) in words.iter_mut().zip(pieces.chunks(PIECES_A_WORD)) {
            *word = pieces.iter().rfold(0, |word, &piece| word << PIECE | piece as u64);
        }
    }
    Ok(bits)
}

fn load_reals(tensors: &mut Tensors, rows: usize, width: usize) -> Result<CsMat<f32>, Error> {
    let mut starts = vec![0_usize];
    for length in take_indices(tensors, "rows.lengths", &[rows], width + 1)? {
        starts.push(starts[starts.len() - 1].saturating_add(length));
    }
    let columns = take_indices(tensors, "rows.columns", &[starts[rows]], width)?;
    let values = take(tensors, "rows.values", &[starts[rows]])?;
    CsMat::try_new((rows, width), starts, columns, values)
        .map_err(|_| Error::Tensors("`rows.columns` must ascend within a row".into()))
}
