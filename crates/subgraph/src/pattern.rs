//! Labelled connected graphs and their text.

use std::{
    fmt::{self, Write},
    str::FromStr,
};

use ribolearn_core::Base;

use crate::{
    Error,
    catalogue::ShapeId,
    relabel::{Bases, shift},
    skeleton::VERTEX,
};

/// A connected graph of bases, up to isomorphism.
///
/// Patterns sort by vertex count, edge count, skeleton and bases, so similar ones are neighbours.
///
/// # Text
///
/// The notation is that of SMILES, with bases for atoms. Model files store it, so it is fixed.
///
/// | Text | Graph |
/// |---|---|
/// | `ACGU` | a path |
/// | `AC(G)U` | C joined to A, G and U |
/// | `C1CGG1` | a ring of four, such as two stacked pairs |
///
/// A *spelling* follows a depth-first search. A vertex is written as its base, then its ring
/// digits in ascending order, then its subtrees, all but the last in parentheses. Each edge outside
/// the search tree is a digit written at both ends; these edges are numbered from 1 in order of
/// their first end, then their second. The *skeleton* of a spelling has `N` for every base.
///
/// The canonical text is the shortest spelling; among those, the one whose skeleton is first in
/// ASCII order; and among those, the one that is itself first. No other spelling parses.
///
/// ```
/// use ribolearn_subgraph::Pattern;
///
/// let stack: Pattern = "C1CGG1".parse()?;
/// assert_eq!((stack.vertex_count(), stack.edge_count()), (4, 4));
/// assert!("G1GCC1".parse::<Pattern>().is_err());
/// # Ok::<(), ribolearn_subgraph::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pattern {
    pub(crate) shape: ShapeId,
    /// The least of their equivalents.
    pub(crate) bases: Bases,
}

impl Pattern {
    /// The number of nucleotides.
    pub fn vertex_count(&self) -> usize {
        self.shape.size()
    }

    /// The number of backbone links and pairs.
    pub fn edge_count(&self) -> usize {
        self.edges().count()
    }

    /// The base of each vertex, in the order of the text.
    pub fn bases(&self) -> impl Iterator<Item = Base> + use<> {
        let (bases, size) = (usize::from(self.bases), self.shape.size());
        (0..size).map(move |vertex| Base::ALL[bases >> shift(vertex, size) & 3])
    }

    /// The edges `(a, b)` with `a < b`, as ascending indices into [`Self::bases`].
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        self.shape.get().graph.edges()
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut letters = self.bases().map(Base::letter);
        self.shape.get().skeleton.chars().try_for_each(|mark| {
            let letter = if mark == VERTEX { letters.next() } else { None };
            formatter.write_char(letter.unwrap_or(mark))
        })
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let bases = text.bytes().filter_map(Base::from_letter);
        let bases = bases.fold(0, |packed, base| packed << 2 | base as Bases);
        let blank = |byte| Base::from_letter(byte).map_or(char::from(byte), |_| VERTEX);
        ShapeId::find(&String::from_iter(text.bytes().map(blank)))
            .filter(|shape| !text.contains(VERTEX) && shape.get().canonical(bases) == bases)
            .map(|shape| Self { shape, bases })
            .ok_or_else(|| Error::Text(text.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Reads any spelling's edges, as the documentation describes them.
    fn edges_of(text: &str) -> Vec<(usize, usize)> {
        let (mut edges, mut forks, mut rings) = (Vec::new(), Vec::new(), [None; 10]);
        let (mut vertices, mut current) = (0.., None);
        for mark in text.chars() {
            match (mark, mark.to_digit(10)) {
                ('(', _) => forks.push(current),
                (')', _) => current = forks.pop().unwrap(),
                (_, Some(digit)) => {
                    edges.extend(
                        std::mem::replace(&mut rings[digit as usize], current).zip(current),
                    );
                }
                _ => edges.extend(std::mem::replace(&mut current, vertices.next()).zip(current)),
            }
        }
        edges.sort_unstable();
        edges
    }

    #[test]
    fn the_text_of_every_shape_spells_its_edges_and_parses_back() {
        for shape in ShapeId::all() {
            let bases = shape.get().canonical(0b10_01_11_00_01_10_00_11 >> (16 - 2 * shape.size()));
            let pattern = Pattern { shape, bases };
            assert_eq!(edges_of(&pattern.to_string()), Vec::from_iter(pattern.edges()));
            assert_eq!(pattern.to_string().parse(), Ok(pattern));
        }
    }

    /// A failure means that stored models no longer load.
    #[test]
    fn the_skeletons_never_change() {
        let skeletons = Vec::from_iter(ShapeId::all().map(|id| id.get().skeleton.as_str()));
        assert_eq!(
            skeletons[..10].join(" "),
            "N NN NNN N1NN1 NN(N)N NNNN N1NN1N N1NNN1 N12NN1N2 N12N3N1N23"
        );
        let checksum = |sum: u32, byte| sum.wrapping_mul(31).wrapping_add(u32::from(byte));
        assert_eq!(skeletons.join(" ").bytes().fold(0, checksum), 1375905909);
    }

    #[test]
    fn other_text_than_the_canonical_is_refused() {
        let malformed = ["", " A", "acgu", "ACGT", "AN", "Aé", "A(C", "A1C", "A1C1", "AAAAAAAAA"];
        let degree_four = ["AA(A)(A)A"];
        let respelled = ["CA", "A(C)G", "AC(U)G", "C2CGG2"];
        for text in [&malformed[..], &degree_four, &respelled].concat() {
            assert_eq!(text.parse::<Pattern>(), Err(Error::Text(text.into())));
        }
    }
}
