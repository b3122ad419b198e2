//! The text of a pattern without its bases. [`Pattern`](crate::Pattern) defines the notation.

use crate::graph::{Graph, members};

/// Stands in for each base.
pub(crate) const VERTEX: char = 'N';

/// The canonical skeleton of a connected graph, and each order of its vertices that spells it.
pub(crate) fn canonical(graph: Graph) -> (String, Vec<Vec<usize>>) {
    let (mut best, mut orders) = (String::new(), Vec::new());
    graph.depth_first_orders(|order| {
        let text = spell(graph.select(order));
        if orders.is_empty() || (text.len(), &text) < (best.len(), &best) {
            (best, orders) = (text, vec![order.to_vec()]);
        } else if text == best {
            orders.push(order.to_vec());
        }
    });
    (best, orders)
}

/// Spells a graph whose vertices are numbered depth first.
fn spell(graph: Graph) -> String {
    // A depth-first search reaches a vertex from the latest of its earlier neighbours.
    let is_branch =
        |&(a, b): &(usize, usize)| members(graph.neighbours(b)).all(|c| c <= a || c > b);
    let (branches, rings): (Vec<_>, Vec<_>) = graph.edges().partition(is_branch);
    let mut text = String::with_capacity(32);
    spell_from(0, &branches, &rings, &mut text);
    text
}

fn spell_from(
    vertex: usize,
    branches: &[(usize, usize)],
    rings: &[(usize, usize)],
    text: &mut String,
) {
    text.push(VERTEX);
    let ends_here = |&(_, &(a, b)): &(char, &(usize, usize))| a == vertex || b == vertex;
    text.extend(('1'..).zip(rings).filter(ends_here).map(|(digit, _)| digit));
    let mut children = branches.iter().filter(|&&(parent, _)| parent == vertex).peekable();
    while let Some(&(_, child)) = children.next() {
        let is_side_branch = children.peek().is_some();
        text.extend(is_side_branch.then_some('('));
        spell_from(child, branches, rings, text);
        text.extend(is_side_branch.then_some(')'));
    }
}
