//! The part of a structure that a pattern can reach from its first position.

use ribolearn_structure::Structure;

use crate::{MAX_SIZE, graph::MAX_DEGREE};

/// A vertex's place in a neighbourhood, in breadth-first order from [`ROOT`].
///
/// A byte is enough: the root has two later neighbours, and each ring at most doubles.
pub(crate) type Number = u8;
/// No vertex.
pub(crate) const NONE: Number = 0;
pub(crate) const ROOT: Number = 1;
const NUMBERS: usize = 1 << MAX_SIZE;

/// The neighbours of each number. The outermost ring has no rows: it ends paths, one at a time.
pub(crate) type Topology = [[Number; MAX_DEGREE]];

#[derive(Clone, Copy, Default)]
struct Vertex {
    partner: u32,
    base: u8,
    number: Number,
    /// Unambiguous, after the root, and not numbered yet.
    is_free: bool,
}

/// Slides along a structure, numbering the later vertices near each root.
pub(crate) struct Neighbourhood {
    /// The positions from 1, with padding at either end that also stands for no partner.
    vertices: Vec<Vertex>,
    positions: [usize; NUMBERS + 1],
    topology: [[Number; MAX_DEGREE]; NUMBERS],
    bases: [u8; NUMBERS],
}

impl Neighbourhood {
    pub fn new() -> Self {
        Self { vertices: Vec::new(), positions: [0; _], topology: [[NONE; _]; _], bases: [0; _] }
    }

    pub fn load(&mut self, structure: &Structure) {
        let padding = Vertex::default();
        let vertices = structure.sequence().bases().enumerate().map(|(position, base)| {
            // A pair of backbone neighbours adds no edge.
            let partner = structure.partner(position).filter(|other| other.abs_diff(position) > 1);
            let partner = partner.map_or(0, |other| other as u32 + 1);
            base.map_or(padding, |b| Vertex { partner, base: b as u8, number: NONE, is_free: true })
        });
        self.vertices.clear();
        self.vertices.extend([padding].into_iter().chain(vertices).chain([padding]));
    }

    /// The topology and the base of each number within `radius` edges of `root`, unless that is
    /// ambiguous. Roots must come in ascending order. [`NONE`] has no neighbours and base 0.
    pub fn around(&mut self, root: usize, radius: usize) -> Option<(&Topology, &[u8; NUMBERS])> {
        let (vertices, root) = (&mut self.vertices[..], root + 1);
        if !std::mem::take(&mut vertices[root].is_free) {
            return None;
        }
        vertices[root].number = ROOT;
        self.positions[usize::from(ROOT)] = root;
        let (mut ring, mut next) = (1..2, 2);
        for _ in 0..radius {
            for number in ring.clone() {
                let position = self.positions[number];
                let neighbours = [position - 1, position + 1, vertices[position].partner as usize];
                for (entry, neighbour) in self.topology[number].iter_mut().zip(neighbours) {
                    // Arithmetic instead of a branch, which would be unpredictable.
                    let vertex = &mut vertices[neighbour];
                    let is_new = usize::from(std::mem::take(&mut vertex.is_free));
                    vertex.number += (is_new * next) as Number;
                    *entry = vertex.number;
                    self.positions[next] = neighbour;
                    next += is_new;
                }
            }
            ring = ring.end..next;
        }
        for (base, &position) in self.bases[1..next].iter_mut().zip(&self.positions[1..]) {
            let vertex = &mut vertices[position];
            (*base, vertex.number, vertex.is_free) = (vertex.base, NONE, position != root);
        }
        Some((&self.topology[..ring.start], &self.bases))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Appends a strand and pairs every position within `radius` of its middle with a new strand.
    fn branch(radius: usize, length: &mut usize, pairs: &mut Vec<(usize, usize)>) -> usize {
        let middle = *length + radius;
        *length += 2 * radius + 1;
        for position in (middle - radius..*length).rev().filter(|&position| position != middle) {
            if let Some(rest) = radius.checked_sub(position.abs_diff(middle) + 1) {
                let partner = branch(rest, length, pairs);
                pairs.push((position, partner));
            }
        }
        middle
    }

    #[test]
    fn the_largest_neighbourhood_takes_every_number() {
        let (radius, mut length, mut pairs) = (MAX_SIZE - 1, 0, Vec::new());
        let root = branch(radius, &mut length, &mut pairs);
        let partner = branch(radius - 1, &mut length, &mut pairs);
        pairs.push((root, partner));
        let letters = "N".repeat(root) + &"U".repeat(length - root);

        let mut neighbourhood = Neighbourhood::new();
        neighbourhood.load(&Structure::from_pairs(letters.parse().unwrap(), pairs).unwrap());
        let (topology, bases) = neighbourhood.around(root, radius).unwrap();
        assert_eq!(topology.as_flattened().iter().max(), Some(&Number::MAX));
        assert_eq!(bases[1..], [3; 255]);
    }
}
