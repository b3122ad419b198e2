//! Connected graphs up to isomorphism.

use std::sync::OnceLock;

use crate::{
    catalogue::ShapeId,
    graph::Graph,
    relabel::{Bases, Relabel, labellings},
    skeleton,
};

/// A shape inside another.
pub(crate) struct Part {
    pub shape: ShapeId,
    /// From the bases of the whole to those of the part.
    pub relabel: Relabel,
}

impl Part {
    /// The subgraph of `graph` that `vertices` induce, if it is connected.
    fn new(graph: Graph, vertices: &[usize]) -> Option<Self> {
        let subgraph = Some(graph.select(vertices)).filter(|graph| graph.is_connected())?;
        let (shape, order) = ShapeId::identify(subgraph);
        let order = Vec::from_iter(order.iter().map(|&vertex| vertices[vertex]));
        Some(Self { shape, relabel: Relabel::new(graph.size(), &order) })
    }
}

/// An unlabelled graph. The larger tables are made on first use, since RNA has few of the shapes.
pub(crate) struct Shape {
    pub skeleton: String,
    /// Numbered in the order of the skeleton.
    pub graph: Graph,
    symmetries: Vec<Relabel>,
    canonical: OnceLock<Vec<Bases>>,
    spanning: OnceLock<Vec<Part>>,
}

impl Shape {
    /// `graph` must be numbered in the order of its skeleton.
    pub fn new(graph: Graph) -> Self {
        let (skeleton, symmetries) = skeleton::canonical(graph);
        let symmetries = symmetries.iter().map(|order| Relabel::new(graph.size(), order)).collect();
        Self { skeleton, graph, symmetries, canonical: OnceLock::new(), spanning: OnceLock::new() }
    }

    /// The labellings that make the same pattern as `bases`, itself included.
    pub fn equivalents(&self, bases: Bases) -> impl Iterator<Item = Bases> {
        self.symmetries.iter().map(move |symmetry| symmetry.apply(bases))
    }

    /// The least equivalent of `bases`.
    pub fn canonical(&self, bases: Bases) -> Bases {
        self.equivalents(bases).fold(bases, Bases::min)
    }

    /// [`Self::canonical`] of every labelling.
    pub fn canonical_table(&self) -> &[Bases] {
        let all = 0..labellings(self.graph.size());
        self.canonical.get_or_init(|| all.map(|bases| self.canonical(bases as Bases)).collect())
    }

    /// The connected subgraphs that keep every vertex.
    pub fn spanning(&self) -> &[Part] {
        self.spanning.get_or_init(|| {
            let all = Vec::from_iter(0..self.graph.size());
            let subsets = 0..1 << self.graph.edges().count();
            subsets.filter_map(|subset| Part::new(self.with_edges(subset), &all)).collect()
        })
    }

    /// The connected subgraphs with one edge less. A leaf goes with its edge.
    pub fn reductions(&self) -> Vec<Part> {
        let all = Vec::from_iter(0..self.graph.size());
        let edges = 0..self.graph.edges().count();
        let opened = edges.filter_map(|edge| Part::new(self.with_edges(!(1 << edge)), &all));
        let leaves = all.iter().filter(|&&vertex| self.graph.degree(vertex) == 1);
        let pruned =
            leaves.filter_map(|&v| Part::new(self.graph, &[&all[..v], &all[v + 1..]].concat()));
        opened.chain(pruned).collect()
    }

    fn with_edges(&self, subset: u16) -> Graph {
        let edges = self.graph.edges().enumerate().filter(|(index, _)| subset >> index & 1 == 1);
        Graph::new(self.graph.size(), edges.map(|(_, edge)| edge))
    }
}
