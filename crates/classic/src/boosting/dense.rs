//! The search for splits in well-filled columns: histograms, sixteen columns at a time.

use fearless_simd::{Level, dispatch};

use super::{
    bins::BINS,
    gain::{Candidate, Cut, Scorer, Sums},
    grow::{Frontier, Open},
};

/// The columns of a block. Its histogram then fits the first-level cache.
pub(super) const LANES: usize = 16;

/// The sums of a node's rows by bin and column.
type Histogram = Vec<[Sums; LANES]>;

/// Up to [`LANES`] columns, stored by row.
pub(super) struct Block {
    pub columns: Vec<usize>,
    rows: Vec<[u8; LANES]>,
    /// The most bins of a column.
    bins: usize,
}

impl Block {
    /// Stores `columns`, given the bin of zero in each and the rows and bins of its entries.
    pub fn new<I: Iterator<Item = (u32, u8)>>(
        rows: usize,
        columns: &[usize],
        bins: impl Fn(usize) -> (u8, I),
    ) -> Self {
        let mut rows = vec![[0; LANES]; rows];
        for (lane, &column) in columns.iter().enumerate() {
            let (zero, entries) = bins(column);
            rows.iter_mut().for_each(|row| row[lane] = zero);
            entries.for_each(|(row, bin)| rows[row as usize][lane] = bin);
        }
        let bins = rows.as_flattened().iter().max().map_or(0, |&last| usize::from(last) + 1);
        Self { columns: columns.to_vec(), rows, bins }
    }

    /// Sets `goes_right` for each of `rows`.
    pub fn route(&self, cut: Cut, rows: &[u32], goes_right: &mut [bool]) {
        let lane = self.columns.partition_point(|&column| column < cut.column);
        for &row in rows {
            goes_right[row as usize] = self.rows[row as usize][lane] > cut.bin;
        }
    }

    #[inline(always)]
    fn histogram(&self, node: &Open) -> Histogram {
        if self.bins == 2 {
            // These sums stay in vector registers.
            let mut upper = [0; LANES];
            for (&row, &sums) in node.rows.iter().zip(&node.sums) {
                for (upper, bin) in upper.iter_mut().zip(self.rows[row as usize]) {
                    *upper += if bin == 0 { 0 } else { sums };
                }
            }
            return vec![upper.map(|upper| node.total - upper), upper];
        }
        let mut histogram = vec![[0; LANES]; BINS];
        let bins = &mut histogram[..BINS];
        for (&row, &sums) in node.rows.iter().zip(&node.sums) {
            for (lane, bin) in self.rows[row as usize].into_iter().enumerate() {
                bins[usize::from(bin)][lane] += sums;
            }
        }
        histogram
    }
}

/// One tree's search in a block.
pub(super) struct Search<'a> {
    block: &'a Block,
    allowed: &'a [bool],
    /// The histograms of the level before, where they were worth keeping.
    parents: Vec<Option<Histogram>>,
}

impl<'a> Search<'a> {
    /// A search in the `allowed` columns of `block`, if it has any.
    pub fn new(block: &'a Block, allowed: &'a [bool]) -> Option<Self> {
        let any = block.columns.iter().any(|&column| allowed.get(column) == Some(&true));
        any.then_some(Self { block, allowed, parents: Vec::new() })
    }

    /// The best split of each node of the next level.
    pub fn best_splits(&mut self, frontier: &Frontier) -> Vec<Candidate> {
        let mut best = frontier.no_splits();
        let mut kept = vec![None; best.len()];
        // Siblings are neighbours, and the smaller comes first.
        let mut remainder = None;
        for (index, node) in frontier.nodes.iter().enumerate() {
            let histogram = remainder
                .take()
                .unwrap_or_else(|| dispatch!(Level::new(), _ => self.block.histogram(node)));
            remainder = self.parents.get_mut(node.parent).and_then(Option::take);
            dispatch!(Level::new(), _ => {
                if let Some(remainder) = &mut remainder {
                    let wholes = remainder.as_flattened_mut().iter_mut();
                    for (whole, part) in wholes.zip(histogram.as_flattened()) {
                        *whole -= part;
                    }
                }
                if frontier.scorer.can_split(node.total) {
                    self.scan(&histogram, frontier.scorer, node.total, &mut best[index]);
                }
            });
            // With more rows than bins, subtracting a sibling's histogram beats counting.
            kept[index] = (node.rows.len() >= histogram.len()).then_some(histogram);
        }
        self.parents = kept;
        best
    }

    #[inline(always)]
    fn scan(&self, histogram: &Histogram, scorer: Scorer, total: Sums, best: &mut Candidate) {
        let (mut left, mut scores, mut bins) = ([0; LANES], [0.0; LANES], [0_u32; LANES]);
        for (bin, sums) in (0..).zip(&histogram[..self.block.bins]) {
            for lane in 0..LANES {
                left[lane] += sums[lane];
                let score = scorer.score(left[lane], total);
                let better = score > scores[lane];
                bins[lane] = if better { bin } else { bins[lane] };
                scores[lane] = if better { score } else { scores[lane] };
            }
        }
        for ((&column, score), bin) in self.block.columns.iter().zip(scores).zip(bins) {
            if self.allowed.get(column) == Some(&true) {
                best.offer(Candidate { score, cut: Some(Cut { column, bin: bin as u8 }) });
            }
        }
    }
}
