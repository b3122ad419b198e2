//! A triangular table stored by diagonal, so that neighbouring cells fill a vector.

use std::cell::Cell;

use super::{BLOCK, Real};

/// Zeros on both sides of each diagonal. Kernels read this far past either end.
pub(super) const PAD: usize = 64;
const CACHE_LINE: usize = 64;
/// Diagonals start a multiple of this many values apart, which keeps them aligned.
const ALIGN: usize = 16;

/// A value for each segment `i..=i + span` of a sequence.
#[derive(Default)]
pub(super) struct Plane<T> {
    length: usize,
    starts: Vec<usize>,
    values: Vec<T>,
}

impl<T: Real> Plane<T> {
    /// Makes this the zero table of a sequence of `length`, keeping the allocation.
    pub(super) fn reset(&mut self, length: usize) {
        // The last block can reach past the longest span.
        let widths = (0..length + BLOCK)
            .map(|span| length.saturating_sub(span).next_multiple_of(ALIGN) + PAD);
        self.values.clear();
        self.values.resize(ALIGN + PAD + widths.clone().sum::<usize>(), T::zero());
        let first = self.values.as_ptr().align_offset(CACHE_LINE).min(ALIGN) + PAD;
        self.starts.clear();
        self.starts
            .extend(widths.scan(first, |next, width| Some(std::mem::replace(next, *next + width))));
        self.length = length;
    }

    #[inline(always)]
    pub(super) fn length(&self) -> usize {
        self.length
    }

    /// The segments of one span, by their first position.
    #[inline(always)]
    pub(super) fn diagonal(&self, span: usize) -> &[T] {
        &self.values[self.starts[span]..][..self.length - span]
    }

    #[inline(always)]
    pub(super) fn diagonal_mut(&mut self, span: usize) -> &mut [T] {
        &mut self.values[self.starts[span]..][..self.length - span]
    }

    /// Several diagonals, to read and write at once.
    #[inline(always)]
    pub(super) fn diagonals<const K: usize>(&mut self, spans: [usize; K]) -> [&[Cell<T>]; K] {
        let values = Cell::from_mut(&mut self.values[..]).as_slice_of_cells();
        spans.map(|span| &values[self.starts[span]..][..self.length - span])
    }

    /// `width` values of a diagonal from position `i - back`, which may reach into the padding.
    #[inline(always)]
    pub(super) fn window(&self, span: usize, i: usize, back: usize, width: usize) -> &[T] {
        let start = self.starts[span] + i - back;
        &self.values[start..start + width]
    }
}
