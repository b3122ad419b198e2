//! Finding every occurrence of every pattern in one structure.

use std::ops::RangeInclusive;

use ribolearn_structure::Structure;

use crate::{
    catalogue::ShapeId, neighbourhood::Neighbourhood, plan::Planner, relabel::Bases, shape::Part,
};

/// Batches are handed over after this many roots, so that they stay small on long structures.
const ROOTS_PER_BATCH: usize = 1024;

/// Reads the bases off each connected set of vertices. It gets faster with reuse.
pub(crate) struct Scanner {
    radius: usize,
    neighbourhood: Neighbourhood,
    planner: Planner,
    /// For each shape, the bases of the sets that induce it.
    batches: Vec<Vec<Bases>>,
}

impl Scanner {
    pub fn new(sizes: RangeInclusive<usize>) -> Self {
        Self {
            radius: sizes.end() - 1,
            neighbourhood: Neighbourhood::new(),
            batches: vec![Vec::new(); ShapeId::count(*sizes.end())],
            planner: Planner::new(sizes),
        }
    }

    /// Calls `visit` with batches of occurrences: the part's shape occurs with each of the
    /// labellings, once the part has relabelled it.
    pub fn scan(&mut self, structure: &Structure, mut visit: impl FnMut(&Part, &[Bases])) {
        self.neighbourhood.load(structure);
        for start in (0..structure.len()).step_by(ROOTS_PER_BATCH) {
            (start..structure.len()).take(ROOTS_PER_BATCH).for_each(|root| self.collect(root));
            for (shape, batch) in ShapeId::all().zip(&mut self.batches) {
                if !batch.is_empty() {
                    shape.get().spanning().iter().for_each(|part| visit(part, batch));
                    batch.clear();
                }
            }
        }
    }

    /// Adds the sets whose first position is `root` to the batches.
    fn collect(&mut self, root: usize) {
        let Some((topology, bases)) = self.neighbourhood.around(root, self.radius) else { return };
        for site in self.planner.sites(topology) {
            let bases = site.vertices.map(|vertex| Bases::from(bases[usize::from(vertex)]));
            let packed = bases.into_iter().fold(0, |packed, base| packed << 2 | base);
            self.batches[site.shape.index()].push(packed);
        }
    }
}
