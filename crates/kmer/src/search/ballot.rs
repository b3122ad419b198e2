//! The count of one query's votes.

use std::cmp::Reverse;

/// Votes this many diagonals apart support the same alignment.
const DRIFT: u32 = 16;

const UNSEEN: u32 = 0;
const LEFT_OUT: u32 = u32::MAX;

/// The votes for one reference, on its most promising diagonal so far.
#[derive(Clone, Copy)]
struct Tally {
    reference: u32,
    diagonal: i32,
    votes: u32,
    strongest: u32,
}

impl Tally {
    #[inline(always)]
    fn add(&mut self, diagonal: i32, votes: u32) {
        if diagonal.abs_diff(self.diagonal) <= DRIFT {
            self.votes = self.votes.saturating_add(votes);
        } else if votes > self.votes {
            self.votes = votes;
        } else {
            return;
        }
        if votes > self.strongest {
            (self.diagonal, self.strongest) = (diagonal, votes);
        }
    }
}

pub struct Ballot<'a> {
    keep: &'a dyn Fn(usize) -> bool,
    /// Each reference's place in `tallies`, from 1.
    places: Vec<u32>,
    tallies: Vec<Tally>,
    count: usize,
}

impl<'a> Ballot<'a> {
    pub fn new(references: usize, keep: &'a dyn Fn(usize) -> bool) -> Self {
        Self { keep, places: vec![UNSEEN; references], tallies: Vec::new(), count: 0 }
    }

    #[inline(always)]
    pub fn add(&mut self, reference: usize, diagonal: i32, votes: u32) {
        let place = &mut self.places[reference];
        if *place == UNSEEN {
            *place = LEFT_OUT;
            if (self.keep)(reference) {
                self.tallies.push(Tally {
                    reference: reference as u32,
                    diagonal,
                    votes: 0,
                    strongest: 0,
                });
                *place = self.tallies.len() as u32;
            }
        }
        if *place != LEFT_OUT {
            self.tallies[*place as usize - 1].add(diagonal, votes);
            self.count += 1;
        }
    }

    /// How often a kept reference was voted for.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The references with the most votes and their diagonals, in no order.
    pub fn leaders(mut self, most: usize) -> impl Iterator<Item = (usize, i32)> {
        if self.tallies.len() > most {
            self.tallies
                .select_nth_unstable_by_key(most, |tally| (Reverse(tally.votes), tally.reference));
        }
        self.tallies.into_iter().take(most).map(|tally| (tally.reference as usize, tally.diagonal))
    }
}
