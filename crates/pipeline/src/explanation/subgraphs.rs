//! The subgraphs with the greatest effect.

use std::ops::RangeInclusive;

use ribolearn_structure::Structure;
use ribolearn_subgraph::{Pattern, connected_sets};

use super::Subgraph;
use crate::Error;

const SIZES: RangeInclusive<usize> = 4..=6;
/// How many of each size are measured.
const SHORTLISTED: usize = 15;
/// How many of those may share a position, so that one peak does not take them all.
const SHARING: usize = 2;
const KEPT: usize = 5;

/// Measures the `effects` of the subgraphs whose positions weigh most, and keeps the best.
pub fn strongest(
    structure: &Structure,
    weights: &[f64],
    effects: impl FnOnce(&[Vec<usize>]) -> Result<Vec<f64>, Error>,
) -> Result<Vec<Subgraph>, Error> {
    let weighed = |set: Vec<usize>| (set.iter().map(|&position| weights[position]).sum(), set);
    let heaviest = |size| {
        best(connected_sets(structure, size).map(weighed), structure.len(), SHARING)
            .take(SHORTLISTED)
    };
    let shortlist = Vec::from_iter(SIZES.flat_map(heaviest).map(|(_, set)| set));
    if shortlist.is_empty() {
        return Ok(Vec::new());
    }
    let measured = effects(&shortlist)?.into_iter().zip(shortlist);
    let named = |(effect, positions): (f64, Vec<usize>)| {
        Some(Subgraph { pattern: Pattern::induced(structure, &positions)?, positions, effect })
    };
    Ok(best(measured, structure.len(), 1).filter_map(named).take(KEPT).collect())
}

/// The sets with a positive score, highest first, with no position in more than `sharing`.
fn best(
    scored: impl Iterator<Item = (f64, Vec<usize>)>,
    length: usize,
    sharing: usize,
) -> impl Iterator<Item = (f64, Vec<usize>)> {
    let mut scored = Vec::from_iter(scored.filter(|(score, _)| *score > 0.0));
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut uses = vec![0; length];
    scored.into_iter().filter(move |(_, set)| {
        let is_free = set.iter().all(|&position| uses[position] < sharing);
        set.iter().for_each(|&position| uses[position] += usize::from(is_free));
        is_free
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stack_that_alone_matters_is_found_across_its_two_strands() {
        let sequence = "AUGGAUAAAAAUCCAUAAAA".parse().unwrap();
        let hairpin = Structure::from_dot_bracket(sequence, "((((((....))))))....").unwrap();
        let stack = [2, 3, 12, 13];
        let weights = Vec::from_iter((0..20).map(|position| f64::from(stack.contains(&position))));
        let effect = |set: &Vec<usize>| set.iter().map(|&position| weights[position]).sum();
        let found = strongest(&hairpin, &weights, |sets| Ok(sets.iter().map(effect).collect()));
        let pattern = "C1CGG1".parse().unwrap();
        assert_eq!(found.unwrap(), [Subgraph { pattern, positions: stack.into(), effect: 4.0 }]);
    }
}
