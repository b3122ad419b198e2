//! Which training records are related, and how much each counts.

use std::collections::HashMap;

use ribolearn_core::{Labels, Rows};
use ribolearn_kmer::clusters;

use super::Examples;
use crate::{Error, NO_CLASS};

/// Records without a family are taken to be of one if links of this identity join them.
const FAMILY_IDENTITY: f32 = 0.7;

/// Each record's clan, or else its family, or else the first of those in its cluster, or else that
/// cluster.
pub fn kindreds(examples: &Examples, labels: &Labels) -> Result<Labels, Error> {
    let examples = examples.items();
    let name = |row: usize| examples[row].clan.as_ref().or(examples[row].family.as_ref());
    // Stray negatives alone are not worth clustering every named record for.
    let is_partly_named =
        labels.names().enumerate().any(|(row, class)| class != NO_CLASS && name(row).is_none());
    let rows =
        Vec::from_iter((0..examples.len()).filter(|&row| is_partly_named || name(row).is_none()));
    let sequences = Vec::from_iter(rows.iter().map(|&row| examples[row].sequence().clone()));
    let cluster_of = HashMap::<_, _>::from_iter(
        rows.iter().copied().zip(clusters(&sequences, FAMILY_IDENTITY)?),
    );
    let named = HashMap::<_, _>::from_iter(
        rows.iter().rev().filter_map(|row| Some((cluster_of[row], name(*row)?))),
    );
    let kindred = |row: usize| match name(row).or_else(|| named.get(&cluster_of[&row]).copied()) {
        Some(name) => format!("named {name}"),
        None => cluster_of[&row].to_string(),
    };
    Ok((0..examples.len()).map(kindred).collect())
}

/// A weight for each of `rows`, and zero for the rest. Classes weigh alike, and within a class a
/// record counts as the size of its kindred to the power of minus `balance`.
pub fn balanced(labels: &Labels, kindreds: &Labels, rows: &[usize], balance: f64) -> Vec<f64> {
    let key = |row: usize| (labels.codes()[row], kindreds.codes()[row]);
    let mut sizes = HashMap::new();
    rows.iter().for_each(|&row| *sizes.entry(key(row)).or_insert(0.0) += 1.0);
    let (mut weights, mut totals) =
        (vec![0.0; labels.row_count()], vec![0.0; labels.classes().len()]);
    for &row in rows {
        weights[row] = f64::powf(sizes[&key(row)], -balance);
        totals[key(row).0] += weights[row];
    }
    rows.iter().for_each(|&row| weights[row] /= totals[key(row).0]);
    weights
}

/// Scales weights, each given with its kind, so that those of a kind add up to its share.
pub fn share_out(weights: impl Iterator<Item = (usize, f64)> + Clone, shares: &[f64]) -> Vec<f64> {
    let mut totals = vec![f64::MIN_POSITIVE; shares.len()];
    weights.clone().for_each(|(kind, weight)| totals[kind] += weight);
    weights.map(|(kind, weight)| weight / totals[kind] * shares[kind]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn at_full_balance_each_class_and_each_of_its_families_weighs_alike() {
        let labels = Labels::from_iter(["x", "x", "x", "x", "y"]);
        let kindreds = Labels::from_iter(["a", "a", "a", "b", "a"]);
        assert_eq!(balanced(&labels, &kindreds, &[0, 1, 3, 4], 1.0), [0.25, 0.25, 0.0, 0.5, 1.0]);
    }
}
