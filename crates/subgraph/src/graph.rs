//! Small unlabelled graphs with numbered vertices.

use crate::MAX_SIZE;

/// Two backbone links and one pair.
pub(crate) const MAX_DEGREE: usize = 3;

/// A graph as one bit set of neighbours a vertex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Graph {
    size: usize,
    neighbours: [u8; MAX_SIZE],
}

impl Graph {
    pub fn new(size: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut neighbours = [0; MAX_SIZE];
        for (a, b) in edges {
            neighbours[a] |= 1 << b;
            neighbours[b] |= 1 << a;
        }
        Self { size, neighbours }
    }

    pub fn size(self) -> usize {
        self.size
    }

    pub fn neighbours(self, vertex: usize) -> u8 {
        self.neighbours[vertex]
    }

    pub fn degree(self, vertex: usize) -> usize {
        self.neighbours[vertex].count_ones() as usize
    }

    /// The edges `(a, b)` with `a < b`, in ascending order.
    pub fn edges(self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.size).flat_map(move |a| members(self.neighbours[a] >> a << a).map(move |b| (a, b)))
    }

    /// The graph with one more vertex, joined to the set `links`.
    pub fn with_vertex(mut self, links: u8) -> Self {
        members(links).for_each(|vertex| self.neighbours[vertex] |= 1 << self.size);
        self.neighbours[self.size] = links;
        self.size += 1;
        self
    }

    /// The subgraph induced by `vertices`, numbered in that order.
    pub fn select(self, vertices: &[usize]) -> Self {
        let number = |vertex| vertices.iter().position(|&other| other == vertex);
        Self::new(vertices.len(), self.edges().filter_map(|(a, b)| number(a).zip(number(b))))
    }

    pub fn is_connected(self) -> bool {
        let spread = |set, _| members(set).fold(set, |set, vertex| set | self.neighbours[vertex]);
        (0..self.size).fold(1u8, spread).count_ones() as usize == self.size
    }

    /// Calls `visit` with each order in which a depth-first search can reach all the vertices.
    pub fn depth_first_orders(self, mut visit: impl FnMut(&[usize])) {
        for start in 0..self.size {
            self.search(&mut vec![start], 1 << start, &mut visit);
        }
    }

    fn search(self, order: &mut Vec<usize>, reached: u8, visit: &mut impl FnMut(&[usize])) {
        let unreached = order.iter().map(|&vertex| self.neighbours[vertex] & !reached);
        let Some(choices) = unreached.rev().find(|&set| set != 0) else { return visit(order) };
        for next in members(choices) {
            order.push(next);
            self.search(order, reached | 1 << next, visit);
            order.pop();
        }
    }
}

/// The vertices of a bit set, in ascending order.
pub(crate) fn members(mut set: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let vertex = set.trailing_zeros() as usize;
        set &= set.checked_sub(1)?;
        Some(vertex)
    })
}
