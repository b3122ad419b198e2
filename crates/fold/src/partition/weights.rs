//! Scores as the scaled factors that the recurrences multiply.

use super::{BLOCK, Real};
use crate::{
    WINDOW,
    scores::{Face, MAX_INTERIOR, Role, SMALL_LOOPS, Scores, Term, face::FACES, is_large_loop},
};

/// The factors of one face, by [`Role`].
pub(super) struct FaceWeights<T>([T; Role::COUNT]);

impl<T> std::ops::Index<Role> for FaceWeights<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, role: Role) -> &T {
        &self.0[role as usize]
    }
}

/// `exp(score)`, times `exp(-T::DECAY)` for each nucleotide that the term covers.
pub(super) struct Weights<T> {
    faces: Vec<FaceWeights<T>>,
    /// By unpaired count.
    pub(super) hairpin: Vec<T>,
    /// By the distance between the bases of a pair.
    pub(super) span: Vec<T>,
    /// By unpaired count, then by the share of one strand. Small loops are zero.
    pub(super) interior: Vec<Vec<T>>,
    /// The same for a block: by how far below it the inner diagonal lies, then by the unpaired
    /// count of the 5′ strand, then by the block's diagonal.
    pub(super) taps: Vec<Vec<[T; BLOCK]>>,
    pub(super) multi_unpaired: T,
    pub(super) exterior_unpaired: T,
    pub(super) lone_pair: T,
}

impl<T: Real> Weights<T> {
    pub(super) fn new(scores: &Scores) -> Self {
        let scaled = |score: f32, covered: usize| {
            T::cast(f64::from(score) - T::DECAY * covered as f64).exp()
        };
        let weight = |term, covered| scaled(scores.get(term), covered);

        let mut covered = [0; Role::COUNT];
        for (role, five, three) in SMALL_LOOPS {
            covered[role as usize] = five + three;
        }
        let faces = scores.values().as_chunks::<{ Role::COUNT }>().0[..FACES].iter();
        let interior = |five, three| match is_large_loop(five, three) {
            true => weight(Term::Interior(five, three), five + three),
            false => T::zero(),
        };
        let taps = |below: usize| {
            let tap = |five: usize, row: usize| {
                (below + row).checked_sub(1 + five).map_or(T::zero(), |three| interior(five, three))
            };
            let widest = (below + BLOCK - 2).min(MAX_INTERIOR);
            (0..=widest).map(|five| std::array::from_fn(|row| tap(five, row))).collect()
        };
        Self {
            taps: (0..=MAX_INTERIOR + 1).map(taps).collect(),
            faces: faces
                .map(|face| {
                    FaceWeights(std::array::from_fn(|role| scaled(face[role], covered[role])))
                })
                .collect(),
            hairpin: (0..WINDOW)
                .map(|unpaired| weight(Term::Hairpin(unpaired), unpaired))
                .collect(),
            span: (0..WINDOW).map(|distance| weight(Term::Span(distance), 2)).collect(),
            interior: (0..=MAX_INTERIOR)
                .map(|size| (0..=size).map(|five| interior(five, size - five)).collect())
                .collect(),
            multi_unpaired: weight(Term::MultiUnpaired, 1),
            exterior_unpaired: scaled(0.0, 1),
            lone_pair: weight(Term::LonePair, 0),
        }
    }

    #[inline(always)]
    pub(super) fn face(&self, face: Face) -> &FaceWeights<T> {
        &self.faces[face]
    }
}
