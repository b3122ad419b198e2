//! The partition function and pair probabilities of one window (McCaskill 1990).
//!
//! Cells of one span do not depend on each other, so tables are stored by span and the sums over
//! interior loops and multiloop branches run a vector of cells at a time. O(n³) time, O(n²) memory.
//!
//! Weights grow exponentially with length, so each nucleotide damps them by a constant. That keeps
//! natural RNA inside `f32`. Every weight is checked, and a window with one near either end of that
//! range is done again in `f64`,
//! whose range holds everything from poly-A to a perfect GC helix of the window's length.

mod inside;
mod outside;
mod plane;
mod simd;
mod sums;
mod weights;

use std::{cell::RefCell, ops::Range, sync::OnceLock, thread::LocalKey};

use fearless_simd::{Level, SimdFloatElement, dispatch};

use self::{
    inside::Inside,
    outside::{Folded, Outside},
    weights::Weights,
};
use crate::{
    Error,
    scores::{MIN_HAIRPIN, Scores, Site, Term},
};

/// The least distance between the bases of a pair.
const MIN_SPAN: usize = MIN_HAIRPIN + 1;

/// Diagonals summed together, so that one load serves several. No more are independent: a large
/// interior loop's inner pair spans at least this much less than its outer pair.
const BLOCK: usize = 4;

/// Receives what the outside pass finds.
pub(crate) trait Observer: Clone {
    /// Whether to compute the calls of [`Self::term`], which only fitting needs.
    const COUNTS_TERMS: bool = false;

    /// The probability of a possible pair.
    fn pair(&mut self, _i: usize, _j: usize, _probability: f64) {}

    /// A share of a term's expected count.
    fn term(&mut self, _term: Term, _expected: f64) {}
}

/// A precision in which a window can be folded.
trait Real: SimdFloatElement + num_traits::Float + Into<f64> + 'static {
    /// The damping of each nucleotide, in nats.
    const DECAY: f64;
    /// The weights that leave room for their derivatives, which are about their reciprocals.
    const RANGE: Range<Self>;
    /// Each thread's tables, kept because fresh pages cost as much as the arithmetic.
    const TABLES: &'static LocalKey<RefCell<(Inside<Self>, Outside<Self>)>>;

    fn cast(value: f64) -> Self;

    #[inline(always)]
    fn in_range(self) -> Option<Self> {
        Self::RANGE.contains(&self).then_some(self)
    }
}

thread_local! {
    static SINGLE: RefCell<(Inside<f32>, Outside<f32>)> = RefCell::default();
    static DOUBLE: RefCell<(Inside<f64>, Outside<f64>)> = RefCell::default();
}

impl Real for f32 {
    const DECAY: f64 = 0.19;
    const RANGE: Range<Self> = 1e-29..1e29;
    const TABLES: &'static LocalKey<RefCell<(Inside<Self>, Outside<Self>)>> = &SINGLE;

    fn cast(value: f64) -> Self {
        value as Self
    }
}

impl Real for f64 {
    const DECAY: f64 = 0.75;
    const RANGE: Range<Self> = 1e-305..1e298;
    const TABLES: &'static LocalKey<RefCell<(Inside<Self>, Outside<Self>)>> = &DOUBLE;

    fn cast(value: f64) -> Self {
        value
    }
}

/// Scores, ready to fold with.
pub(crate) struct Partition {
    scores: Scores,
    single: Weights<f32>,
    double: OnceLock<Weights<f64>>,
}

impl Partition {
    pub(crate) fn new(scores: Scores) -> Self {
        Self { single: Weights::new(&scores), double: OnceLock::new(), scores }
    }

    pub(crate) fn scores(&self) -> &Scores {
        &self.scores
    }

    /// Folds at most a window of sites. Returns `ln Z` of each prefix, and what `observer` saw.
    pub(crate) fn run<O: Observer>(
        &self,
        sites: &[Site],
        observer: &O,
    ) -> Result<(Vec<f64>, O), Error> {
        let level = Level::new();
        run(level, &self.single, sites, observer)
            .or_else(|| {
                run(level, self.double.get_or_init(|| Weights::new(&self.scores)), sites, observer)
            })
            .ok_or(Error::Overflow)
    }
}

fn run<T: Real, O: Observer>(
    level: Level,
    weights: &Weights<T>,
    sites: &[Site],
    observer: &O,
) -> Option<(Vec<f64>, O)> {
    T::TABLES.with_borrow_mut(|(inside, outside)| {
        dispatch!(level, simd => inside.fill(simd, sites, weights))?;
        let mut observer = observer.clone();
        dispatch!(level, simd => outside.fill(simd, Folded { sites, weights, inside }, &mut observer))?;
        let undamped = |(length, &weight): (usize, &T)| f64::ln(weight.into()) + T::DECAY * length as f64;
        Some((inside.prefix.iter().enumerate().map(undamped).collect(), observer))
    })
}

#[cfg(test)]
mod tests;
