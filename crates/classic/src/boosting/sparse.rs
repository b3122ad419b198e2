//! The search for splits in sparse columns: one walk over the entries serves a whole level.
//!
//! Such a column has about as many bins as entries, so a histogram for each node would be nearly
//! empty. The rows at zero are never visited: they are whatever the entries leave of a node.

use fearless_simd::{Level, dispatch};

use super::{
    gain::{Candidate, Cut, Sums},
    grow::Frontier,
};

/// The cuts that are scored side by side.
const RUN: usize = 16;

/// The entries of a column on one side of zero, from the farthest to the nearest.
pub(super) struct Tail {
    pub column: usize,
    is_positive: bool,
    /// Rows and their bins.
    pub entries: Vec<(u32, u8)>,
}

impl Tail {
    /// The tails of a column, given the bin of zero and the rows and bins of its entries.
    pub fn both(
        column: usize,
        (zero, entries): (u8, impl Iterator<Item = (u32, u8)>),
    ) -> impl Iterator<Item = Self> {
        let (negative, positive): (Vec<_>, _) = entries.partition(|&(_, bin)| bin < zero);
        let sides = [(false, negative), (true, positive)].into_iter();
        sides.filter(|(_, entries)| !entries.is_empty()).map(move |(is_positive, mut entries)| {
            entries.sort_by_key(|&(_, bin)| u8::MAX - bin.abs_diff(zero));
            Self { column, is_positive, entries }
        })
    }

    /// Adds the entries to their nodes' tallies, and offers each node the cuts that reach its bar.
    #[inline(always)]
    fn walk(&self, frontier: &Frontier, tallies: &mut [Tally], best: &mut [Candidate]) {
        let (scorer, rows) = (frontier.scorer, &frontier.rows[..]);
        for (run, entries) in self.entries.chunks(RUN).enumerate() {
            let (mut passed, mut totals, mut bars) = ([0; RUN], [0; RUN], [f32::INFINITY; RUN]);
            for (slot, &(row, _)) in entries.iter().enumerate().take(RUN) {
                let (node, sums) = rows[row as usize];
                let tally = &mut tallies[node];
                tally.passed += sums;
                (passed[slot], totals[slot], bars[slot]) = (tally.passed, tally.total, tally.bar);
            }
            let mut any_reaches = false;
            for slot in 0..RUN {
                any_reaches |= scorer.score(passed[slot], totals[slot]) >= bars[slot];
            }
            if !any_reaches {
                continue;
            }
            for (slot, &(row, _)) in entries.iter().enumerate() {
                let (node, score) =
                    (rows[row as usize].0, scorer.score(passed[slot], totals[slot]));
                if score >= tallies[node].bar
                    && let cut @ Some(_) = self.cut_after(run * RUN + slot, frontier)
                {
                    best[node].offer(Candidate { score, cut });
                    tallies[node].bar = score;
                }
            }
        }
    }

    /// The cut after entry `index`, unless it would part rows of one node that share a bin.
    fn cut_after(&self, index: usize, frontier: &Frontier) -> Option<Cut> {
        let node = |row: u32| frontier.rows[row as usize].0;
        let (row, bin) = self.entries[index];
        let mut tied = self.entries[index + 1..].iter().take_while(|next| next.1 == bin);
        let cut = Cut { column: self.column, bin: bin - u8::from(self.is_positive) };
        tied.all(|next| node(next.0) != node(row)).then_some(cut)
    }
}

/// The best split of each node in `tails`. Drops the tails that are too light in every node, since
/// they can only be lighter further down.
pub(super) fn best_splits(tails: &mut Vec<&Tail>, frontier: &Frontier) -> Vec<Candidate> {
    let mut best = frontier.no_splits();
    // The last is for the rows that are in leaves already.
    let mut tallies = vec![Tally { passed: 0, total: 0, bar: f32::INFINITY }; best.len() + 1];
    for ((tally, node), best) in tallies.iter_mut().zip(&frontier.nodes).zip(&best) {
        (tally.total, tally.bar) = (node.total, best.score);
    }
    let mut heavy = Vec::with_capacity(tails.len());
    dispatch!(Level::new(), _ => for &tail in &*tails {
        tail.walk(frontier, &mut tallies, &mut best);
        let mut is_heavy = false;
        for tally in &mut tallies {
            is_heavy |= frontier.scorer.can_be_leaf(std::mem::take(&mut tally.passed));
        }
        heavy.extend(is_heavy.then_some(tail));
    });
    *tails = heavy;
    best
}

/// A node's state during a walk.
#[derive(Clone, Copy)]
struct Tally {
    /// The sums of its entries so far.
    passed: Sums,
    total: Sums,
    /// Its best score so far.
    bar: f32,
}
