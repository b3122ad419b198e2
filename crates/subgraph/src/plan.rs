//! The connected vertex sets of a topology, listed once so that any bases can be read off them.

use std::ops::{Range, RangeInclusive};

use rustc_hash::FxHashMap;

use crate::{
    MAX_SIZE,
    catalogue::ShapeId,
    graph::Graph,
    neighbourhood::{NONE, Number, ROOT, Topology},
};

/// Plans are forgotten beyond this many sites, as in arbitrary pairings few topologies recur.
const MAX_SITES: usize = 1 << 21;

/// A connected set of vertices that holds the root.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Site {
    /// The shape that the set induces.
    pub shape: ShapeId,
    /// In the shape's order, padded in front with [`NONE`].
    pub vertices: [Number; MAX_SIZE],
}

/// Lists and remembers the sites of each topology. Helices and loops make few topologies.
pub(crate) struct Planner {
    sizes: RangeInclusive<usize>,
    /// Where in `sites` each flattened topology has its own.
    plans: FxHashMap<Box<[Number]>, Range<usize>>,
    sites: Vec<Site>,
    /// The results of [`ShapeId::identify`].
    identified: FxHashMap<Graph, (ShapeId, Vec<usize>)>,
}

impl Planner {
    pub fn new(sizes: RangeInclusive<usize>) -> Self {
        Self { sizes, plans: <_>::default(), sites: Vec::new(), identified: <_>::default() }
    }

    pub fn sites(&mut self, topology: &Topology) -> &[Site] {
        let key = topology.as_flattened();
        if let Some(plan) = self.plans.get(key) {
            return &self.sites[plan.clone()];
        }
        if self.sites.len() > MAX_SITES {
            self.plans.clear();
            self.sites.clear();
        }
        let start = self.sites.len();
        self.grow(topology, Graph::default(), [NONE; _], &mut vec![NONE, ROOT], 1);
        self.plans.insert(key.into(), start..self.sites.len());
        &self.sites[start..]
    }

    /// Lists the sets that add to `members`, which induce `graph`, something from `queue[start..]`.
    ///
    /// A vertex joins the queue with its first neighbour in the set, and taking one rules out
    /// those before it, so each set is reached once.
    fn grow(
        &mut self,
        topology: &Topology,
        graph: Graph,
        mut members: [Number; MAX_SIZE],
        queue: &mut Vec<Number>,
        start: usize,
    ) {
        let (size, end) = (graph.size(), queue.len());
        for index in start..end {
            let vertex = queue[index];
            members[size] = vertex;
            let is_linked =
                |member: usize| topology[usize::from(members[member])].contains(&vertex);
            let links = (0..size).fold(0, |links, i| links | u8::from(is_linked(i)) << i);
            let larger = graph.with_vertex(links);
            if larger.size() >= *self.sizes.start() {
                self.record(larger, members);
            }
            if larger.size() < *self.sizes.end() {
                for neighbour in topology[usize::from(vertex)] {
                    if !queue.contains(&neighbour) {
                        queue.push(neighbour);
                    }
                }
                self.grow(topology, larger, members, queue, index + 1);
                queue.truncate(end);
            }
        }
    }

    fn record(&mut self, graph: Graph, members: [Number; MAX_SIZE]) {
        let (shape, order) =
            self.identified.entry(graph).or_insert_with(|| ShapeId::identify(graph));
        let mut vertices = [NONE; MAX_SIZE];
        for (vertex, &member) in vertices[MAX_SIZE - order.len()..].iter_mut().zip(&*order) {
            *vertex = members[member];
        }
        self.sites.push(Site { shape: *shape, vertices });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_planner_forgets_and_plans_afresh() {
        let (path, fork) = ([[NONE; 3], [NONE, 2, NONE]], [[NONE; 3], [NONE, 2, 3]]);
        let mut planner = Planner::new(1..=2);
        let first = planner.sites(&path).to_vec();
        planner.sites.resize(MAX_SITES + 1, first[0]);
        assert_eq!(planner.sites(&fork).len(), 3);
        assert_eq!(planner.sites(&path), first);
        assert_eq!(planner.sites.len(), 5);
    }
}
