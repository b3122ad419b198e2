//! Agreement with a miner that lists every connected set of edges, on random structures.

#![allow(clippy::unwrap_used)]

mod common;

use std::collections::{BTreeMap, BTreeSet};

use common::Graph;
use rand::{
    RngExt,
    seq::{IndexedRandom, SliceRandom},
};
use ribolearn_core::{Context, Fit, Labels, Rng, Samples, Transform, seeded};
use ribolearn_structure::Structure;
use ribolearn_subgraph::{Error, MAX_SIZE, Miner};

/// Any pairing at all, so that there are triangles, knots and pairs of neighbours.
fn random_structure(rng: &mut Rng, alphabet: &[u8], longest: usize) -> Structure {
    let length = rng.random_range(0..=longest);
    let letters =
        String::from_iter((0..length).map(|_| char::from(*alphabet.choose(rng).unwrap())));
    let mut positions = Vec::from_iter(0..length);
    positions.shuffle(rng);
    let pairs = positions.chunks_exact(2).take(rng.random_range(0..=length));
    Structure::from_pairs(letters.parse().unwrap(), pairs.map(|p| (p[0], p[1]))).unwrap()
}

fn random_samples(seed: u64, count: usize, alphabet: &str, longest: usize) -> Samples<Structure> {
    let mut rng = seeded(seed);
    (0..count).map(|_| ("", random_structure(&mut rng, alphabet.as_bytes(), longest))).collect()
}

fn graph_of(structure: &Structure) -> Graph {
    let backbone = (1..structure.len()).map(|position| (position - 1, position));
    let edges = BTreeSet::from_iter(backbone.chain(structure.pairs()));
    Graph { letters: structure.sequence().as_str().chars().collect(), edges: Vec::from_iter(edges) }
}

/// The canonical connected subgraphs without an `N`, by trying each subset of the edges.
fn subgraphs(graph: &Graph) -> BTreeSet<Graph> {
    let single = |&letter: &char| Graph { letters: vec![letter], edges: Vec::new() };
    let mut found = BTreeSet::from_iter(graph.letters.iter().map(single));
    for subset in 1..1u32 << graph.edges.len() {
        let chosen = (0..graph.edges.len()).filter(|edge| subset >> edge & 1 == 1);
        let edges = Vec::from_iter(chosen.map(|edge| graph.edges[edge]));
        let mut reached = vec![edges[0].0];
        let leaving =
            |set: &[usize]| edges.iter().find(|(a, b)| set.contains(a) != set.contains(b));
        while let Some(&(a, b)) = leaving(&reached) {
            reached.push(if reached.contains(&a) { b } else { a });
        }
        let number = |vertex| reached.iter().position(|&other| other == vertex);
        if let Some(edges) = edges.iter().map(|&(a, b)| number(a).zip(number(b))).collect() {
            found.insert(Graph {
                letters: reached.iter().map(|&v| graph.letters[v]).collect(),
                edges,
            });
        }
    }
    found.retain(|graph| graph.letters.len() <= MAX_SIZE && !graph.letters.contains(&'N'));
    found.iter().map(Graph::canonical).collect()
}

/// Closure is taken by its definition, against all supergraphs rather than the next larger.
fn mine(miner: &Miner, contents: &[BTreeSet<Graph>], threshold: usize) -> Vec<(Graph, usize)> {
    let mut supports = BTreeMap::new();
    for graph in contents.iter().flatten() {
        *supports.entry(graph.clone()).or_insert(0) += 1;
    }
    let sizes = miner.min_size..=miner.max_size;
    supports.retain(|graph, support| *support >= threshold && sizes.contains(&graph.letters.len()));
    let mut kept = supports.clone();
    for (graph, support) in supports.iter().filter(|_| miner.closed) {
        for part in subgraphs(graph) {
            if part != *graph && supports.get(&part) == Some(support) {
                kept.remove(&part);
            }
        }
    }
    Vec::from_iter(kept)
}

fn contents(samples: &Samples<Structure>) -> Vec<BTreeSet<Graph>> {
    samples.items().iter().map(|structure| subgraphs(&graph_of(structure))).collect()
}

#[test]
fn mining_equals_the_naive_miner() {
    for (seed, alphabet) in [(1, "ACGU"), (2, "AU"), (3, "GGGGGGGCN")] {
        let samples = random_samples(seed, 16, alphabet, 10);
        let contents = contents(&samples);
        for (min_size, max_size, threshold) in
            [(1, 1, 1), (1, 3, 4), (4, 6, 2), (7, 7, 1), (1, 8, 1)]
        {
            for closed in [false, true] {
                let miner = Miner { min_size, max_size, support: threshold as f64 / 16.0, closed };
                let found = miner.mine(samples.items()).unwrap();
                assert!(
                    found.is_sorted_by_key(|f| (f.pattern.vertex_count(), f.pattern.edge_count()))
                );
                let mut ours = Vec::from_iter(
                    found.iter().map(|f| (Graph::of(&f.pattern).canonical(), f.support)),
                );
                ours.sort();
                assert!(!ours.is_empty());
                assert!(ours == mine(&miner, &contents, threshold), "{alphabet}: {miner:?}");
            }
        }
    }
}

#[test]
fn matching_new_structures_equals_the_naive_search() {
    let (old, new) = (random_samples(4, 20, "CCG", 12), random_samples(5, 20, "CCCCCCGGGAN", 11));
    let miner = Miner { min_size: 1, max_size: MAX_SIZE, support: 0.1, closed: false };
    let matcher = miner.fit(&old, &Labels::from_iter([""; 20]), Context::silent(0)).unwrap();
    let (matrix, contents) = (matcher.transform(&new).unwrap(), contents(&new));
    for (column, text) in matrix.schema().iter().enumerate() {
        let graph = Graph::of(&text.parse().unwrap()).canonical();
        for (row, content) in contents.iter().enumerate() {
            assert_eq!(
                matrix.values().get(row, column),
                content.contains(&graph),
                "{text} in {row}"
            );
        }
    }
}

#[test]
fn the_thread_count_does_not_change_the_result() {
    let samples = random_samples(6, 1000, "ACGU", 40);
    let run = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let matcher =
                Miner::default().fit(&samples, &Labels::from_iter([""; 1000]), Context::silent(0));
            (Miner::default().mine(samples.items()), matcher.unwrap().transform(&samples))
        })
    };
    assert!(run(1) == run(3));
}

#[test]
fn too_many_patterns_are_refused() {
    let samples = random_samples(7, 3000, "ACGU", 60);
    let miner = Miner { max_size: MAX_SIZE, support: 1e-9, closed: false, ..Miner::default() };
    assert_eq!(miner.mine(samples.items()).err(), Some(Error::TooManyPatterns));
}
