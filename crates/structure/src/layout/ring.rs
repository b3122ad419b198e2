//! One loop, with the helix that closes it and the branches that leave it.

use std::f64::consts::TAU;

use super::{Layout, Point, crowding};

const HALF_RUNG: f64 = Layout::RUNG / 2.0;
/// The least length of backbone that makes a circle with a rung.
const TIGHTEST_TURN: f64 = 3.0;

/// A point of the backbone. Those between the nucleotides of a widened loop keep its curve.
#[derive(Clone, Copy)]
pub struct Bead {
    pub at: Point,
    pub is_nucleotide: bool,
}

/// A helix and all that it encloses, from 5′ to 3′. It rises from a first pair across the origin.
pub type Branch = Vec<Bead>;

/// The backbone from one helix of a loop to the next.
#[derive(Clone, Copy)]
struct Gap {
    links: usize,
    length: f64,
}

const ONE_LINK: Gap = Gap { links: 1, length: 1.0 };

pub struct Ring {
    /// The number of pairs in the closing helix.
    helix: usize,
    /// Gap `n` comes before branch `n`, and the last returns to the closing helix.
    gaps: Vec<Gap>,
    branches: Vec<Branch>,
}

impl Ring {
    pub fn new() -> Self {
        Self { helix: 1, gaps: vec![ONE_LINK], branches: Vec::new() }
    }

    pub fn lengthen_helix(&mut self) {
        self.helix += 1;
    }

    pub fn add_unpaired(&mut self) {
        let gap = &mut self.gaps[self.branches.len()];
        *gap = Gap { links: gap.links + 1, length: gap.length + 1.0 };
    }

    pub fn add_branch(&mut self, branch: Branch) {
        self.branches.push(branch);
        self.gaps.push(ONE_LINK);
    }

    pub fn into_branch(mut self) -> Branch {
        let inside = self.settle(Some(1.0)).0;
        self.with_helix(inside, true)
    }

    /// The outermost loop, open where a closing pair would be, with its largest branch upright.
    pub fn into_exterior(mut self) -> Vec<Bead> {
        let (inside, headings) = self.settle(None);
        let largest = self.branches.iter().zip(headings).max_by_key(|(branch, _)| branch.len());
        let upright = turned(-largest.map_or(0.0, |(_, heading)| heading), (0.0, 0.0));
        self.with_helix(inside, false).iter().map(upright).collect()
    }

    fn with_helix(&self, inside: Vec<Bead>, is_nucleotide: bool) -> Vec<Bead> {
        let strand =
            |x| (0..self.helix).map(move |pair| Bead { at: (x, pair as f64), is_nucleotide });
        strand(-HALF_RUNG).chain(inside).chain(strand(HALF_RUNG).rev()).collect()
    }

    /// Widens gaps until no branch touches another or dips below `floor`. This ends, since the
    /// branches keep their size while the ring grows.
    fn settle(&mut self, floor: Option<f64>) -> (Vec<Bead>, Vec<f64>) {
        if self.branches.is_empty() {
            self.gaps[0].length = self.gaps[0].length.max(TIGHTEST_TURN);
        }
        // From the ring and back, as the beads of a branch run.
        let mut helix = self.with_helix(Vec::new(), true);
        helix.rotate_left(self.helix);
        loop {
            let (gaps, branches, headings) = self.place();
            let crowded = crowding::gaps(&helix, &branches, &headings, floor);
            if crowded.is_empty() {
                let branches = branches.into_iter().chain([Vec::new()]);
                let beads = gaps.into_iter().zip(branches).flat_map(<[_; 2]>::from).flatten();
                return (beads.collect(), headings);
            }
            for gap in crowded {
                self.gaps[gap].length += 0.2 + 0.03 * self.gaps[gap].length;
            }
        }
    }

    /// The beads of each gap and each branch, and each branch's angle clockwise from straight on.
    fn place(&self) -> (Vec<Vec<Bead>>, Vec<Branch>, Vec<f64>) {
        let radius = self.radius();
        let (link, rung) = (subtended(1.0, radius), subtended(Layout::RUNG, radius));
        let to_rung = radius * (rung / 2.0).cos();
        let centre = (self.helix - 1) as f64 + to_rung;
        let around = |angle: f64, reach: f64| (reach * angle.sin(), centre + reach * angle.cos());

        let (mut gaps, mut branches, mut headings) = (Vec::new(), Vec::new(), Vec::new());
        let mut angle = (rung - TAU) / 2.0;
        for (index, gap) in self.gaps.iter().enumerate() {
            let beads_a_link = (gap.length / gap.links as f64).ceil() as usize;
            let (steps, sweep) = (gap.links * beads_a_link, gap.length * link);
            gaps.push(Vec::from_iter((1..steps).map(|step| Bead {
                at: around(angle + sweep * step as f64 / steps as f64, radius),
                is_nucleotide: step % beads_a_link == 0,
            })));
            angle += sweep + rung;
            if let Some(branch) = self.branches.get(index) {
                let heading = angle - rung / 2.0;
                let place = turned(heading, around(heading, to_rung));
                branches.push(branch.iter().map(place).collect());
                headings.push(heading);
            }
        }
        (gaps, branches, headings)
    }

    /// The radius at which the links and rungs go round exactly once, by bisection.
    fn radius(&self) -> f64 {
        let (rungs, links) = (self.gaps.len() as f64, self.gaps.iter().map(|gap| gap.length).sum());
        let (mut low, mut high): (f64, f64) = (HALF_RUNG, links);
        for _ in 0..60 {
            let middle = low.midpoint(high);
            let turn = rungs * subtended(Layout::RUNG, middle) + links * subtended(1.0, middle);
            *(if turn > TAU { &mut low } else { &mut high }) = middle;
        }
        high
    }
}

fn subtended(chord: f64, radius: f64) -> f64 {
    2.0 * (chord / 2.0 / radius).asin()
}

/// Turns a bead clockwise about the origin, which then moves to `to`.
fn turned(angle: f64, to: Point) -> impl Fn(&Bead) -> Bead {
    let (sin, cos) = angle.sin_cos();
    move |&Bead { at: (x, y), is_nucleotide }| Bead {
        at: (to.0 + x * cos + y * sin, to.1 - x * sin + y * cos),
        is_nucleotide,
    }
}
