//! Where a loop is too tight for its branches.

use std::{collections::BTreeSet, f64::consts::PI};

use super::ring::{Bead, Branch};

/// The least distance between two parts, which leaves a gutter between their nucleotides.
const CLEARANCE: f64 = 1.4;

/// The gaps to widen: those on the shorter way round between two helices whose parts touch. A
/// branch that dips below `floor` counts as touching the closing `helix`.
pub fn gaps(
    helix: &[Bead],
    branches: &[Branch],
    headings: &[f64],
    floor: Option<f64>,
) -> BTreeSet<usize> {
    // The closing helix is part 0, so gap `n` follows part `n`.
    let headings = [&[-PI], headings].concat();
    let dips = |branch: &Branch| branch.iter().any(|bead| Some(bead.at.1) < floor);
    let low = branches.iter().zip(1..).filter(|(branch, _)| dips(branch)).map(|(_, n)| (0, n));
    let mut gaps = BTreeSet::new();
    for (first, second) in touching(helix, branches).into_iter().chain(low) {
        if headings[second] - headings[first] <= PI {
            gaps.extend(first..second);
        } else {
            gaps.extend((0..first).chain(second..headings.len()));
        }
    }
    gaps
}

/// The pairs of parts that touch, found in a sweep from left to right.
fn touching(helix: &[Bead], branches: &[Branch]) -> BTreeSet<(usize, usize)> {
    let (mut beads, mut found) = (Vec::new(), BTreeSet::new());
    for (owner, part) in [helix].into_iter().chain(branches.iter().map(Vec::as_slice)).enumerate() {
        let is_on_ring = |index| index == 0 || index == part.len() - 1;
        beads.extend(part.iter().zip(0..).map(|(bead, i)| (bead.at, owner, is_on_ring(i))));
    }
    beads.sort_unstable_by(|a, b| a.0.0.total_cmp(&b.0.0));
    for (index, &((x, y), owner, is_on_ring)) in beads.iter().enumerate() {
        let ahead = beads[index + 1..].iter().take_while(|(at, ..)| at.0 - x < CLEARANCE);
        for &(at, other, also_on_ring) in ahead.filter(|bead| bead.1 != owner) {
            // On the ring itself, two helices may be a single link apart.
            if !(is_on_ring && also_on_ring) && (at.0 - x).hypot(at.1 - y) < CLEARANCE {
                found.insert((owner.min(other), owner.max(other)));
            }
        }
    }
    found
}
