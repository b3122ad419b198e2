//! The evidence on a record as a choice among options: each class on each strand, and `none`.

use ndarray::{Array1, Array2, ArrayView1, Axis};
use ribolearn_core::Sequence;
use ribolearn_kmer::{Hit, gapped_kmers};

use super::{
    Committee,
    learners::Learners,
    references::{References, Support},
    shape::Opinion,
};

/// A weight for each feature of an option, which holds until a training set says otherwise.
pub const PRIOR: [f32; 15] = [
    2.0,  // For `none` alone: the best alignment with a record of no class,
    3.0,  // and how much of the query the best with a class leaves over.
    -2.0, // Being a class at all.
    0.0,  // The class's size,
    0.0,  // and its variety.
    2.0,  // Its best alignment,
    0.0,  // that times the variety, which should count only for new families,
    0.5,  // and how many it has.
    0.3,  // The k-mers' margin for the class,
    0.1,  // and against `none`.
    0.5,  // The logarithm of the network's share for the class,
    0.5,  // that share,
    0.0,  // and that times the variety, since many families teach a class better.
    0.8,  // The network's odds against `none`,
    0.1,  // and against the wrong strand.
];

/// The first features, which need no folding.
pub const QUICK: usize = 10;

/// The logarithms of a class's number of records and of families, beside those of the mean class.
pub type Traits = [f32; 2];

/// What is known of one strand.
pub struct Evidence {
    pub hits: Vec<Hit>,
    /// Of each class, and then of `none`.
    pub supports: Vec<Support>,
    kmers: Vec<f32>,
    pub opinion: Option<Opinion>,
}

impl Evidence {
    /// The cheapest evidence.
    pub fn of_kmers(strand: &Sequence, classes: usize, learners: &Learners) -> Self {
        let kmers = learners.kmers.as_ref().map(|bag| bag.margins(&gapped_kmers(strand)));
        Self {
            hits: Vec::new(),
            supports: vec![Support::default(); classes + 1],
            kmers: kmers.unwrap_or_else(|| vec![0.0; classes + 1]),
            opinion: None,
        }
    }

    /// The k-mers' largest margin for any class.
    pub fn promise(&self) -> f32 {
        self.kmers.iter().rev().skip(1).copied().fold(0.0, f32::max)
    }

    /// Adds the alignments with the references that `keep` accepts.
    pub fn align(
        &mut self,
        strand: &Sequence,
        references: &References,
        keep: impl Fn(usize) -> bool,
    ) {
        self.hits = references.index.search(strand, keep);
        self.supports = references.support(strand, &self.hits, self.kmers.len() - 1);
    }
}

/// The features of each class on each strand, and last of `none`.
pub fn options(strands: &[Evidence], classes: &[Traits]) -> Array2<f32> {
    let (none, mut rows) = (classes.len(), Vec::<[f32; PRIOR.len()]>::new());
    for Evidence { supports, kmers, opinion, .. } in strands {
        rows.extend(classes.iter().enumerate().map(|(class, &[size, variety])| {
            let (strength, count) = (supports[class].strength, supports[class].count.sqrt() / 2.0);
            let (own, against) = (kmers[class], -kmers[none]);
            let quick =
                [0.0, 0.0, 1.0, size, variety, strength, strength * variety, count, own, against];
            let slow = opinion.as_ref().map_or([0.0; PRIOR.len() - QUICK], |opinion| {
                let (log, share) = (opinion.classes[class], opinion.classes[class].exp());
                [log, share, share * variety, opinion.genuine, opinion.sense]
            });
            std::array::from_fn(|at| if at < QUICK { quick[at] } else { slow[at - QUICK] })
        }));
    }
    let mut last = [0.0; PRIOR.len()];
    last[0] = strands.iter().map(|strand| strand.supports[none].strength).fold(0.0, f32::max);
    let classed = strands.iter().flat_map(|strand| &strand.supports[..none]);
    let best = classed.max_by(|a, b| a.bits.total_cmp(&b.bits));
    last[1] = best.map_or(0.0, |best| best.strength * best.excess);
    rows.push(last);
    rows.into()
}

/// The probabilities that weights give to options.
pub struct Odds {
    /// `[strands, classes]`, given that the record has a class.
    pub shares: Array2<f32>,
    pub none: f32,
}

impl Odds {
    /// Uses as many of the features as there are `weights`.
    pub fn new(options: &Array2<f32>, weights: &[f32], committee: &Committee) -> Self {
        let features = options.view().split_at(Axis(1), weights.len()).0;
        let margins = features.dot(&ArrayView1::from(weights));
        let (strands, last) = (committee.strands().len(), margins.len() - 1);
        // The weights are fitted as if both strands were as likely.
        let prior = [1.0 - committee.reversed, committee.reversed]
            .map(|share| (share * strands as f64).ln() as f32);
        let mut shares = Array2::from_shape_fn((strands, last / strands), |(strand, class)| {
            margins[strand * (last / strands) + class] + prior[strand]
        });
        let largest = shares.fold(f32::MIN, |largest, &margin| largest.max(margin));
        shares.mapv_inplace(|margin| (margin - largest).exp());
        let total = shares.sum();
        Self { shares: shares / total, none: 1.0 / (1.0 + total * (largest - margins[last]).exp()) }
    }

    /// The probability of each class on either strand, given that the record has one.
    pub fn classes(&self) -> Array1<f32> {
        self.shares.sum_axis(Axis(0))
    }

    /// The probability of the most probable class.
    pub fn best(&self) -> f32 {
        self.classes().fold(0.0, |best: f32, &share| best.max(share)) * (1.0 - self.none)
    }
}
