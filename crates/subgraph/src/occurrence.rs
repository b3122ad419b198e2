//! Where in one structure its subgraphs lie.

use std::collections::BTreeSet;

use ribolearn_core::Base;
use ribolearn_structure::Structure;

use crate::{MAX_SIZE, Pattern, catalogue::ShapeId, graph::Graph, relabel::Bases};

/// Every connected set of `size` positions, in ascending order, as are the positions of each.
/// There are none past [`MAX_SIZE`].
///
/// ```
/// use ribolearn_structure::Structure;
/// use ribolearn_subgraph::{Pattern, connected_sets};
///
/// let hairpin = Structure::from_dot_bracket("GGANACC".parse()?, "((...))")?;
/// assert!(connected_sets(&hairpin, 4).any(|set| set == [0, 1, 5, 6]));
/// assert_eq!(Pattern::induced(&hairpin, &[0, 1, 5, 6]), Some("C1CGG1".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn connected_sets(structure: &Structure, size: usize) -> impl Iterator<Item = Vec<usize>> {
    let starts = (0..structure.len()).filter(move |_| (1..=MAX_SIZE).contains(&size));
    starts.filter(|&first| base(structure, first).is_some()).flat_map(move |first| {
        let grow = |sets: BTreeSet<Vec<usize>>, _| {
            let mut grown = BTreeSet::new();
            for set in &sets {
                let next = set.iter().flat_map(|&position| neighbours(structure, position));
                for position in next.filter(|&position| position > first) {
                    if let Err(place) = set.binary_search(&position) {
                        grown.insert([&set[..place], &[position], &set[place..]].concat());
                    }
                }
            }
            grown
        };
        (1..size).fold(BTreeSet::from([vec![first]]), grow)
    })
}

impl Pattern {
    /// The nucleotides at `positions` with every link and pair among them. `None` unless they are
    /// from 1 to [`MAX_SIZE`] different positions of the structure, unambiguous and connected.
    pub fn induced(structure: &Structure, positions: &[usize]) -> Option<Self> {
        let size = positions.len();
        if !(1..=MAX_SIZE).contains(&size) || BTreeSet::from_iter(positions).len() < size {
            return None;
        }
        let bases: Vec<_> =
            positions.iter().map(|&at| base(structure, at)).collect::<Option<_>>()?;
        let vertex = |position| positions.iter().position(|&other| other == position);
        let edges = (0..size).flat_map(|a| {
            neighbours(structure, positions[a]).filter_map(vertex).map(move |b| (a, b))
        });
        let graph = Some(Graph::new(size, edges)).filter(|graph| graph.is_connected())?;
        let (shape, order) = ShapeId::identify(graph);
        let packed = order.iter().fold(0, |packed, &vertex| packed << 2 | bases[vertex] as Bases);
        Some(Self { shape, bases: shape.get().canonical(packed) })
    }
}

fn base(structure: &Structure, position: usize) -> Option<Base> {
    Base::from_letter(*structure.sequence().as_str().as_bytes().get(position)?)
}

fn neighbours(structure: &Structure, position: usize) -> impl Iterator<Item = usize> {
    let linked = [position.checked_sub(1), Some(position + 1), structure.partner(position)];
    linked.into_iter().flatten().filter(|&other| base(structure, other).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Miner;

    fn knot() -> Structure {
        Structure::from_dot_bracket("GGACCNUACCAUGG".parse().unwrap(), "((.[[...))..]]").unwrap()
    }

    #[test]
    fn the_sets_are_all_the_subsets_that_induce_a_pattern() {
        let knot = knot();
        let subset = |bits: u32| Vec::from_iter((0..knot.len()).filter(|at| bits >> at & 1 == 1));
        let subsets = (0..1 << knot.len()).map(subset).filter(|set| set.len() == 5);
        let connected = subsets.filter(|set| Pattern::induced(&knot, set).is_some());
        assert!(connected_sets(&knot, 5).eq(BTreeSet::from_iter(connected)));
    }

    #[test]
    fn the_miner_finds_every_induced_pattern() {
        let miner = Miner { min_size: 5, max_size: 5, support: 1.0, closed: false };
        let mined = BTreeSet::from_iter(miner.mine(&[knot()]).unwrap().iter().map(|f| f.pattern));
        let knot = knot();
        let induced = connected_sets(&knot, 5).map(|set| Pattern::induced(&knot, &set).unwrap());
        let induced = BTreeSet::from_iter(induced);
        assert!(induced.len() > 20 && induced.is_subset(&mined));
    }

    #[test]
    fn other_positions_induce_nothing() {
        for positions in [&[][..], &[0, 2], &[4, 5], &[0, 1, 1], &[13, 14], &[0; 9]] {
            assert_eq!(Pattern::induced(&knot(), positions), None, "{positions:?}");
        }
    }
}
