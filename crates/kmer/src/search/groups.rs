//! Grouping and thinning near copies.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
};

use rayon::prelude::*;
use ribolearn_core::Sequence;

use super::{Index, text::Text};
use crate::Error;

/// Single-linkage groups of near copies, numbered from 0 in order of appearance.
///
/// Two sequences are near copies if they are equal on either strand, or if a local alignment is far
/// beyond chance and scores as much as 80% of the shorter one would at this `identity` without gaps.
/// So a longer alignment may be less alike, and a shorter one must be more so. The identity is from
/// 0.7 to 1; 0.8 suits the folds of a cross-validation.
///
/// ```
/// let sequences = [
///     "GGGCUAUUAGCUCAGUUGGUUAGAGCGCACCCCUGAUAAGGG".parse()?,
///     "ACGGUUCCAAUGCAUCGAUUACG".parse()?,
///     "GGGCUAUUAGCUCAGCUGGUAGAGCGCACCCCUGAUAAGGG".parse()?,
/// ];
/// assert_eq!(ribolearn_kmer::clusters(&sequences, 0.8)?, [0, 1, 0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn clusters(sequences: &[Sequence], identity: f32) -> Result<Vec<usize>, Error> {
    validate(identity)?;
    let (distinct, places) = distinct(sequences, 0..sequences.len());
    let index = Index::of(Text::new(distinct.iter().map(|&row| &sequences[row]))?);
    let mut parents: Vec<_> = (0..distinct.len()).collect();
    // A search gives few hits, so a sequence looks outside its group until it finds nothing there.
    let mut searching = parents.clone();
    while !searching.is_empty() {
        let roots: Vec<_> = (0..parents.len()).map(|one| root(&mut parents, one)).collect();
        let outside = |&one: &usize| {
            let keep = |other: usize| roots[other] != roots[one];
            (one, index.near_copies(&sequences[distinct[one]], identity, &keep).collect())
        };
        let links: Vec<(usize, Vec<_>)> = searching.par_iter().map(outside).collect();
        searching = links.iter().filter(|link| !link.1.is_empty()).map(|link| link.0).collect();
        for (one, others) in links {
            for other in others {
                let (one, other) = (root(&mut parents, one), root(&mut parents, other));
                parents[one.max(other)] = one.min(other);
            }
        }
    }
    let mut codes = HashMap::new();
    let code = |place| {
        let next = codes.len();
        *codes.entry(root(&mut parents, place)).or_insert(next)
    };
    Ok(places.into_iter().map(code).collect())
}

/// Ascending rows, such that each row left out has a near copy among them with its code in `groups`.
///
/// The longest sequences are kept first. Near copies are as [`clusters`] defines them.
pub fn representatives(
    sequences: &[Sequence],
    groups: &[usize],
    identity: f32,
) -> Result<Vec<usize>, Error> {
    validate(identity)?;
    if groups.len() != sequences.len() {
        return Err(Error::Groups { sequences: sequences.len(), groups: groups.len() });
    }
    let mut members = BTreeMap::<usize, Vec<usize>>::new();
    for (row, &group) in groups.iter().enumerate() {
        members.entry(group).or_default().push(row);
    }
    let thin = |(_, rows): (usize, Vec<usize>)| {
        let mut rows = distinct(sequences, rows.into_iter()).0;
        rows.sort_by_key(|&row| Reverse(sequences[row].len()));
        let index = Index::of(Text::new(rows.iter().map(|&row| &sequences[row]))?);
        let mut kept = vec![false; rows.len()];
        for (place, &row) in rows.iter().enumerate() {
            let copy = index.near_copies(&sequences[row], identity, &|other| kept[other]).next();
            kept[place] = copy.is_none();
        }
        Ok(rows.into_iter().zip(kept).filter_map(|(row, kept)| kept.then_some(row)).collect())
    };
    let kept: Result<Vec<Vec<usize>>, Error> = members.into_par_iter().map(thin).collect();
    let mut kept = kept?.concat();
    kept.sort_unstable();
    Ok(kept)
}

fn validate(identity: f32) -> Result<(), Error> {
    (0.7..=1.0).contains(&identity).then_some(()).ok_or(Error::Identity)
}

/// The first row of each distinct sequence, on either strand, and every row's place among those.
fn distinct(sequences: &[Sequence], rows: impl Iterator<Item = usize>) -> (Vec<usize>, Vec<usize>) {
    let (mut firsts, mut seen) = (Vec::new(), HashMap::new());
    let place = |row: usize| {
        let (plus, minus) = (sequences[row].clone(), sequences[row].reverse_complement());
        *seen.entry(if plus.as_str() < minus.as_str() { plus } else { minus }).or_insert_with(
            || {
                firsts.push(row);
                firsts.len() - 1
            },
        )
    };
    let places = rows.map(place).collect();
    (firsts, places)
}

fn root(parents: &mut [usize], mut at: usize) -> usize {
    while parents[at] != at {
        parents[at] = parents[parents[at]];
        at = parents[at];
    }
    at
}
