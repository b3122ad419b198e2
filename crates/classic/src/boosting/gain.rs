//! What a split is worth.
//!
//! Derivatives are summed in fixed point, so a sum is the same in any order, and a histogram less
//! one child's is exactly the other child's.

use std::cmp::Reverse;

use super::Boosting;

/// The least gain of a split, as in XGBoost.
const MIN_GAIN: f32 = 1e-6;
/// The fixed-point size of all rows together. It leaves room for every row to round up.
const FULL_SCALE: f64 = (1 << 30) as f64;
/// The least total that is scaled up to full size, so that no gain underflows.
const MIN_TOTAL: f64 = 1e-3;

/// The derivatives of a row's loss by its margin. Both are zero for a row that is left out.
#[derive(Clone, Copy, Default)]
pub(super) struct Derivatives {
    pub first: f64,
    pub second: f64,
}

/// Sums of first and second derivatives, in the high and low half, so that one addition does both.
pub(super) type Sums = i64;

/// Scores sums of one tree's derivatives.
#[derive(Clone, Copy)]
pub(super) struct Scorer {
    /// What 1 in fixed point stands for.
    unit: f32,
    /// The penalty, in fixed point.
    lambda: f32,
    /// The least second derivative of a child, in fixed point.
    min_weight: i32,
}

impl Scorer {
    /// A scorer, and each row's derivatives in its fixed point.
    pub fn new(settings: &Boosting, rows: &[Derivatives]) -> (Self, Vec<Sums>) {
        let total: f64 = rows.iter().map(|row| row.first.abs().max(row.second)).sum();
        // A power of two keeps simple fractions exact, such as four rows of ¼ against a limit of 1.
        let scale = (FULL_SCALE / total.max(MIN_TOTAL)).log2().floor().exp2();
        let pack = |row: &Derivatives| {
            let second = (row.second * scale + 0.5) as Sums;
            (((row.first * scale) as Sums) << 32) + second.max(Sums::from(row.second > 0.0))
        };
        let scorer = Self {
            unit: scale.recip() as f32,
            lambda: (settings.lambda * scale) as f32,
            min_weight: ((settings.min_child_weight * scale).ceil() as i32).max(1),
        };
        (scorer, rows.iter().map(pack).collect())
    }

    /// Whether rows with these sums are enough for a leaf.
    #[inline(always)]
    pub fn can_be_leaf(self, sums: Sums) -> bool {
        sums as i32 >= self.min_weight
    }

    /// Whether rows with these sums are enough for two leaves.
    pub fn can_split(self, sums: Sums) -> bool {
        sums as i32 / 2 >= self.min_weight
    }

    /// The numerator and denominator of a leaf's score, `G² / (H + λ)`.
    #[inline(always)]
    fn fraction(self, sums: Sums) -> (f32, f32) {
        let first = (sums >> 32) as i32 as f32;
        (first * first, sums as i32 as f32 + self.lambda)
    }

    /// The score of splitting `part` from the rest of `total`, or zero if either is too light.
    #[inline(always)]
    pub fn score(self, part: Sums, total: Sums) -> f32 {
        let rest = total - part;
        let (one, other) = (self.fraction(part), self.fraction(rest));
        let score = one.0 / one.1 + other.0 / other.1;
        if self.can_be_leaf(part) & self.can_be_leaf(rest) { score } else { 0.0 }
    }

    /// What a split of `total` has to beat.
    pub fn no_split(self, total: Sums) -> Candidate {
        let (square, weight) = self.fraction(total);
        let score = square / weight * (1.0 + 4.0 * f32::EPSILON) + MIN_GAIN / self.unit;
        Candidate { score, cut: None }
    }
}

/// A column, and the last of its bins that goes left.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cut {
    pub column: usize,
    pub bin: u8,
}

/// A way to split a node, or to leave it whole.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub score: f32,
    pub cut: Option<Cut>,
}

impl Candidate {
    /// Takes `other` if it is better. A tie goes to the earlier cut, whatever the order of offers.
    pub fn offer(&mut self, other: Self) {
        if (other.score, Reverse(other.cut)) > (self.score, Reverse(self.cut)) {
            *self = other;
        }
    }
}
