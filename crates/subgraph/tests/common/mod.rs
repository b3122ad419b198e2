//! Graphs compared by brute force, sharing nothing with the crate's own canonical form.

use ribolearn_subgraph::Pattern;

/// A letter a vertex, and edges between their indices.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Graph {
    pub letters: Vec<char>,
    pub edges: Vec<(usize, usize)>,
}

impl Graph {
    pub fn of(pattern: &Pattern) -> Self {
        let letters = pattern.bases().map(|base| base.letter()).collect();
        Self { letters, edges: pattern.edges().collect() }
    }

    /// The least renumbering among all those that sort the vertices by letter and degree.
    pub fn canonical(&self) -> Self {
        let degree = |v| self.edges.iter().filter(|&&(a, b)| a == v || b == v).count();
        let kinds = Vec::from_iter(self.letters.iter().enumerate().map(|(v, &l)| (l, degree(v))));
        let mut sorted = kinds.clone();
        sorted.sort();

        let mut numberings = vec![Vec::new()];
        for kind in &kinds {
            let extend = |taken: &Vec<usize>| {
                let free = (0..sorted.len()).filter(|n| sorted[*n] == *kind && !taken.contains(n));
                Vec::from_iter(free.map(|number| [taken, &[number][..]].concat()))
            };
            numberings = numberings.iter().flat_map(extend).collect();
        }
        let renumber = |new: &Vec<usize>| {
            let ends = self.edges.iter().map(|&(a, b)| (new[a].min(new[b]), new[a].max(new[b])));
            let mut edges = Vec::from_iter(ends);
            edges.sort();
            edges
        };
        let edges = numberings.iter().map(renumber).min().expect("some numbering sorts them");
        Self { letters: sorted.iter().map(|&(letter, _)| letter).collect(), edges }
    }
}
