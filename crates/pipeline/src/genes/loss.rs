//! How many labelled genes are left out, and why.

use std::{collections::BTreeMap, fmt};

use ribolearn_expr::Dropped;
use serde::Serialize;

/// The genes that are left out for one reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Loss {
    /// Why.
    pub reason: String,
    /// How many are positives.
    pub positives: usize,
    /// How many are negatives.
    pub negatives: usize,
}

impl Loss {
    /// One for each reason among `dropped`.
    pub fn count(dropped: &[Dropped]) -> Vec<Self> {
        let mut counts = BTreeMap::<_, [usize; 2]>::new();
        for gene in dropped {
            counts.entry(&gene.reason).or_default()[usize::from(gene.positive)] += 1;
        }
        let losses = counts.into_iter().map(|(reason, [negatives, positives])| Self {
            reason: reason.to_string(),
            positives,
            negatives,
        });
        losses.collect()
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let count = |genes, class| format!("{genes} {class}{}", if genes == 1 { "" } else { "s" });
        let (positives, negatives) =
            (count(self.positives, "positive"), count(self.negatives, "negative"));
        write!(formatter, "{positives} and {negatives} left out: {}", self.reason)
    }
}
