//! Products of the matrix with a vector for each lane, where nearly all of the time goes.

use fearless_simd::prelude::*;
use rayon::prelude::*;

use super::{
    lanes::Lanes,
    matrix::Layout,
    tile::{Term, Tile, Window},
};
use crate::columns::{Columns, take_above};

/// The columns of a tile. So many of the widest vectors fit the first-level cache.
pub(super) const BAND: usize = 512;
/// The most rows of a tile.
const MAX_HEIGHT: usize = 640;

/// The matrix in tiles, each stored for both directions.
pub(super) struct Tiled {
    height: usize,
    /// For each band of columns and each run of rows, the tile and its transpose.
    bands: Vec<Vec<(Tile, Tile)>>,
}

impl Tiled {
    pub fn new(columns: &Columns) -> Self {
        let height = columns.rows.div_ceil(columns.rows.div_ceil(MAX_HEIGHT));
        let band = |first: usize| {
            let mut unread = Vec::from_iter(
                (first..columns.len()).take(BAND).map(|index| columns.column(index)),
            );
            let mut terms = Vec::new();
            let tiles = (0..columns.rows).step_by(height).map(|top| {
                terms.clear();
                for (source, unread) in (0..).zip(&mut unread) {
                    terms.extend(take_above(unread, top + height).iter().map(|entry| Term {
                        target: (entry.row as usize - top) as u16,
                        source,
                        value: entry.value,
                    }));
                }
                let swap = |term: &Term| Term { target: term.source, source: term.target, ..*term };
                (Tile::new(terms.iter().copied(), height), Tile::new(terms.iter().map(swap), BAND))
            });
            tiles.collect()
        };
        Self { height, bands: (0..columns.len()).into_par_iter().step_by(BAND).map(band).collect() }
    }
}

/// Multiplies a matrix.
pub(super) struct Products<'a, S, V> {
    pub simd: S,
    layout: &'a Layout<'a>,
    window: Box<Window<V>>,
}

impl<'a, S: Simd, V: Lanes<S>> Products<'a, S, V> {
    pub fn new(simd: S, layout: &'a Layout<'a>) -> Self {
        Self { simd, layout, window: Box::new([V::all(simd, 0.0); _]) }
    }

    /// `out = X · weights`, over the whole bands that have weights.
    #[inline(always)]
    pub fn multiply(&mut self, weights: &[V], out: &mut [V]) {
        let (simd, window) = (self.simd, &mut *self.window);
        let Tiled { height, bands } = match self.layout {
            Layout::Sparse(_, tiled) => tiled,
            Layout::Dense(dense) => {
                let sums = dense.row_sums(&first_lanes(weights), |value| value);
                return out.iter_mut().zip(sums).for_each(|(out, sum)| *out = V::all(simd, sum));
            }
        };
        out.fill(V::all(simd, 0.0));
        for (band, weights) in bands.iter().zip(weights.chunks(BAND)) {
            window[..weights.len()].copy_from_slice(weights);
            for ((tile, _), out) in band.iter().zip(out.chunks_mut(*height)) {
                tile.add_product(simd, window, out);
            }
        }
    }

    /// `out += Xᵀ · residuals`, over the whole bands that `out` has.
    #[inline(always)]
    pub fn add_transposed(&mut self, residuals: &[V], out: &mut [V]) {
        let (simd, window) = (self.simd, &mut *self.window);
        let Tiled { height, bands } = match self.layout {
            Layout::Sparse(_, tiled) => tiled,
            Layout::Dense(dense) => {
                let sums = dense.column_sums(&first_lanes(residuals), |value| value);
                return out.iter_mut().zip(sums).for_each(|(out, sum)| *out += V::all(simd, sum));
            }
        };
        for (run, residuals) in residuals.chunks(*height).enumerate() {
            window[..residuals.len()].copy_from_slice(residuals);
            for (band, out) in bands.iter().zip(out.chunks_mut(BAND)) {
                band[run].1.add_product(simd, window, out);
            }
        }
    }
}

fn first_lanes<S: Simd, V: Lanes<S>>(values: &[V]) -> Vec<f64> {
    values.iter().map(|value| value.lane(0)).collect()
}
