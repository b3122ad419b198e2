//! Where to draw each nucleotide.
//!
//! Helices are straight ladders and loops are circles. Branches are laid out from the hairpins
//! inwards and are rigid from then on. A loop widens until its branches are clear of each other
//! and lie ahead of the first pair of its own helix, so that none can reach the loops before it.

mod crowding;
mod ring;

use self::ring::{Bead, Ring};
use crate::Structure;

/// Right and up, in backbone links.
pub type Point = (f64, f64);

/// A planar drawing of a structure, which runs clockwise from the 5′ end.
///
/// The pairs written `()` form the helices. The backbone never crosses itself, and unless a helix
/// is a lone pair, no two nucleotides are closer than 1. Each loop takes time that is about
/// linear in the length that it encloses.
///
/// ```
/// use ribolearn_structure::{Layout, Structure};
///
/// let knot = Structure::from_dot_bracket("GGAACCAACCAAGG".parse()?, "((..[[..))..]]")?;
/// let layout = Layout::new(&knot);
/// assert_eq!(layout.nucleotides.len(), 14);
/// assert_eq!((layout.rungs, layout.knots), (vec![(0, 9), (1, 8)], vec![(4, 13), (5, 12)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layout {
    /// The centre of each nucleotide. Neighbours are 1 apart, or more in a widened loop.
    pub nucleotides: Vec<Point>,
    /// A path through the nucleotides, which keeps to the curve of a widened loop.
    pub backbone: Vec<Point>,
    /// The pairs of the helices, which are [`Self::RUNG`] apart.
    pub rungs: Vec<(usize, usize)>,
    /// The other pairs, which may be any distance apart.
    pub knots: Vec<(usize, usize)>,
}

impl Layout {
    /// The width of a helix.
    pub const RUNG: f64 = 1.6;

    /// Lays out `structure`.
    pub fn new(structure: &Structure) -> Self {
        let marks = structure.dot_bracket().as_bytes();
        let (rungs, knots) = structure.pairs().partition(|&(i, _)| marks[i] == b'(');
        let is_stacked = |i: usize| {
            let outer = i.checked_sub(1).filter(|&outer| marks[outer] == b'(');
            outer.and_then(|outer| structure.partner(outer)) == structure.partner(i).map(|j| j + 1)
        };

        // The loops around the current one are kept here, since recursion could be too deep.
        let (mut ring, mut enclosing) = (Ring::new(), Vec::new());
        for (position, mark) in marks.iter().enumerate() {
            match (mark, structure.partner(position)) {
                (b'(', _) if is_stacked(position) => ring.lengthen_helix(),
                (b'(', _) => enclosing.push(std::mem::replace(&mut ring, Ring::new())),
                (b')', Some(partner)) if is_stacked(partner) => {}
                (b')', _) => {
                    let outer = enclosing.pop().expect("the brackets match");
                    let branch = std::mem::replace(&mut ring, outer).into_branch();
                    ring.add_branch(branch);
                }
                _ => ring.add_unpaired(),
            }
        }
        let mut beads = ring.into_exterior();
        beads
            .truncate(beads.iter().rposition(|bead| bead.is_nucleotide).map_or(0, |last| last + 1));
        let centre = |bead: &Bead| bead.is_nucleotide.then_some(bead.at);
        Self {
            nucleotides: beads.iter().filter_map(centre).collect(),
            backbone: beads
                .iter()
                .skip_while(|bead| !bead.is_nucleotide)
                .map(|bead| bead.at)
                .collect(),
            rungs,
            knots,
        }
    }
}
