//! Gene families, as far as symbols tell them.

use std::collections::BTreeMap;

use ndarray::{Array1, Axis};
use ribolearn_select::normal_scores;

use super::summary::{Feature, MEASURE};
use crate::genes::genome::measures::{Measure, Role};

/// A stem that more than one gene in this many has, such as `gene`, is no family. The mean of its
/// other genes would only mirror a gene's own value, and show its gaps.
const LARGEST_FAMILY: usize = 10;

/// The numbers of a symbol's leading letters and of its first three characters.
pub(super) type Family = [u32; 2];

pub(super) fn families(names: &[Option<String>]) -> Vec<Option<Family>> {
    let mut numbers = BTreeMap::new();
    let family = |name: &Option<String>| {
        let name = name.as_ref()?.to_uppercase();
        let stem = name.split(|c: char| !c.is_alphabetic()).next().filter(|stem| !stem.is_empty());
        Some([stem?.to_owned(), name.chars().take(3).collect()].map(|part| {
            let next = numbers.len() as u32;
            *numbers.entry(part).or_insert(next)
        }))
    };
    names.iter().map(family).collect()
}

/// The constraint and the length of each gene's relatives among the `usual` rows, each by the
/// measure that most of those have.
pub(super) fn features(
    families: &[Option<Family>],
    measures: &[Measure],
    usual: &[usize],
) -> Vec<Feature> {
    let known = |one: &&Measure| usual.iter().filter(|&&row| !one.scores[row].is_nan()).count();
    let feature = |role| {
        let measure = measures.iter().rev().filter(|one| one.role == role).max_by_key(known)?;
        let mut scores = Array1::from(measure.scores.clone()).insert_axis(Axis(1));
        normal_scores(&mut scores, usual);
        let mut lent = vec![f32::NAN; families.len()];
        usual.iter().for_each(|&row| lent[row] = scores[[row, 0]]);
        let group = format!("{} of relatives", measure.name);
        let values = means_of_others(families, &lent, usual.len() / LARGEST_FAMILY);
        values.iter().any(|mean| mean.abs() > 0.0).then_some(Feature {
            group,
            weight: MEASURE,
            values,
        })
    };
    [Role::Constraint, Role::Length].into_iter().filter_map(feature).collect()
}

/// For each gene, the mean of the other `scores` of its stem and of one zero, which keeps a small
/// family near the typical gene. A stem with over `most` scores gives zero.
fn means_of_others(families: &[Option<Family>], scores: &[f32], most: usize) -> Vec<f32> {
    let term = |score: f32| if score.is_nan() { (0.0, 0) } else { (f64::from(score), 1) };
    let mut totals = BTreeMap::<_, (f64, usize)>::new();
    for (family, &score) in families.iter().zip(scores) {
        let (total, own) = (totals.entry(family.map(|[stem, _]| stem)).or_default(), term(score));
        *total = (total.0 + own.0, total.1 + own.1);
    }
    let mean = |(family, &score): (&Option<Family>, &f32)| {
        let Some([stem, _]) = family else { return f32::NAN };
        let (total, own) = (totals[&Some(*stem)], term(score));
        if total.1 > most { 0.0 } else { ((total.0 - own.0) / (total.1 - own.1 + 1) as f64) as f32 }
    };
    families.iter().zip(scores).map(mean).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_genes_own_value_or_gap_has_no_part_in_that_of_its_relatives() {
        let names = ["SCN1A", "scn2a", "SCN8A", "PTEN", ""].map(|name| Some(name.to_owned()));
        for own in [-3.0, 0.7, f32::NAN] {
            let means = means_of_others(&families(&names), &[own, 1.0, 2.0, own, 5.0], 3);
            assert_eq!([means[0], means[3]], [1.0, 0.0]);
            assert!(means[4].is_nan());
        }
        assert_eq!(means_of_others(&families(&names[..3]), &[1.0, 2.0, 3.0], 2), [0.0; 3]);
    }
}
