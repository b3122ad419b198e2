//! What one step leaves for the next and for the backward pass.

/// The rows in one task.
pub(super) const GROUP: usize = 8;

/// The parts of a frame, each with one row for each row of the group.
pub(super) struct Frame<T> {
    /// The input, forget, candidate and output gates, after their activations.
    pub gates: T,
    pub cells: T,
    /// The state, the next value of the series and 1: all that the next gates read.
    pub operands: T,
    /// The attention's score, and its exponential.
    pub scores: T,
}

pub(super) const fn frame_size(units: usize) -> usize {
    GROUP * (4 * units + units + (units + 2) + 2)
}

impl<T> Frame<T> {
    /// Cuts `values` with `split`, which is `split_at` or `split_at_mut`.
    #[inline(always)]
    pub fn new(values: T, units: usize, split: impl Fn(T, usize) -> (T, T)) -> Self {
        let (gates, rest) = split(values, GROUP * 4 * units);
        let (cells, rest) = split(rest, GROUP * units);
        let (operands, scores) = split(rest, GROUP * (units + 2));
        Self { gates, cells, operands, scores }
    }
}
