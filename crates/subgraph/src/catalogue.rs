//! Every connected graph of degree at most three, up to isomorphism.

use std::{collections::BTreeMap, sync::OnceLock};

use crate::{
    MAX_SIZE,
    graph::{Graph, MAX_DEGREE, members},
    shape::Shape,
    skeleton,
};

/// The number of shapes with at most each number of vertices.
const COUNTS: [u16; MAX_SIZE + 1] = [0, 1, 2, 4, 10, 20, 49, 113, 307];

/// A place in the catalogue. Ids sort by vertices, then edges, then skeleton.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ShapeId(u16);

impl ShapeId {
    /// The number of shapes with at most `size` vertices.
    pub fn count(size: usize) -> usize {
        COUNTS[size].into()
    }

    /// Every id, in ascending order.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..COUNTS[MAX_SIZE]).map(Self)
    }

    /// The shape with this canonical skeleton.
    pub fn find(text: &str) -> Option<Self> {
        let size = text.matches(skeleton::VERTEX).count();
        let shapes = (1..=MAX_SIZE).contains(&size).then(|| shapes(size))?;
        let index = shapes.iter().position(|shape| shape.skeleton == text)?;
        Some(Self(COUNTS[size - 1] + index as u16))
    }

    /// The shape of a connected graph, and the graph's vertices in the order of that shape.
    pub fn identify(graph: Graph) -> (Self, Vec<usize>) {
        let (text, mut orders) = skeleton::canonical(graph);
        (Self::find(&text).expect("the catalogue is complete"), orders.swap_remove(0))
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The number of vertices.
    pub fn size(self) -> usize {
        COUNTS.partition_point(|&count| count <= self.0)
    }

    pub fn get(self) -> &'static Shape {
        let size = self.size();
        &shapes(size)[self.index() - Self::count(size - 1)]
    }
}

/// The shapes of `size` vertices, made on first use.
fn shapes(size: usize) -> &'static [Shape] {
    static SHAPES: [OnceLock<Vec<Shape>>; MAX_SIZE] = [const { OnceLock::new() }; MAX_SIZE];
    SHAPES[size - 1].get_or_init(|| {
        if size == 1 {
            return vec![Shape::new(Graph::new(1, []))];
        }
        // A connected graph always has a vertex without which it stays connected.
        let mut found = BTreeMap::new();
        for graph in shapes(size - 1).iter().flat_map(|shape| extensions(shape.graph)) {
            let (text, orders) = skeleton::canonical(graph);
            found.insert((graph.edges().count(), text), graph.select(&orders[0]));
        }
        found.into_values().map(Shape::new).collect()
    })
}

/// Each way to attach one more vertex.
fn extensions(graph: Graph) -> impl Iterator<Item = Graph> {
    let fits = move |&links: &u8| {
        members(links).count() <= MAX_DEGREE
            && members(links).all(|vertex| graph.degree(vertex) < MAX_DEGREE)
    };
    (1..1 << graph.size()).filter(fits).map(move |links| graph.with_vertex(links))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_cover_the_shapes_of_each_size_exactly() {
        for size in 1..=MAX_SIZE {
            assert_eq!(shapes(size).len(), ShapeId::all().filter(|id| id.size() == size).count());
        }
    }
}
