//! Mining and matching on generated hairpins, by the maximum pattern size.

use divan::{Bencher, counter::ItemsCount};
use rand::RngExt;
use ribolearn_core::{Base, Context, Fit, Labels, Rng, Samples, Transform, seeded};
use ribolearn_structure::Structure;
use ribolearn_subgraph::{Matcher, Miner};

const STRUCTURES: usize = 1000;

fn main() {
    divan::main();
}

/// About 150 nucleotides, half of them in Watson-Crick pairs.
fn hairpins(rng: &mut Rng) -> Structure {
    let (mut codes, mut pairs) = (Vec::new(), Vec::new());
    for _ in 0..7 {
        let (spacer, stem, turn) =
            (rng.random_range(0..10), rng.random_range(3..9), rng.random_range(3..9));
        let start = codes.len() + spacer;
        codes.extend((0..spacer + stem + turn).map(|_| rng.random_range(0..4usize)));
        for position in (start..start + stem).rev() {
            pairs.push((position, codes.len()));
            codes.push(3 - codes[position]);
        }
    }
    let sequence = codes.into_iter().map(|code| Base::ALL[code]).collect();
    Structure::from_pairs(sequence, pairs).expect("hairpins do not overlap")
}

fn samples() -> Samples<Structure> {
    let mut rng = seeded(1);
    (0..STRUCTURES).map(|index| (index.to_string(), hairpins(&mut rng))).collect()
}

fn fitted(max_size: usize) -> Matcher {
    let labels = Labels::from_iter(["hairpins"; STRUCTURES]);
    let miner = Miner { max_size, ..Miner::default() };
    miner.fit(&samples(), &labels, Context::silent(0)).expect("hairpins share patterns")
}

#[divan::bench(args = [6, 8], sample_count = 10)]
fn mine(bencher: Bencher, max_size: usize) {
    let (samples, miner) = (samples(), Miner { max_size, ..Miner::default() });
    bencher.counter(ItemsCount::new(STRUCTURES)).bench(|| miner.mine(samples.items()));
}

#[divan::bench(args = [6, 8], sample_count = 10)]
fn transform(bencher: Bencher, max_size: usize) {
    let (samples, matcher) = (samples(), fitted(max_size));
    bencher.counter(ItemsCount::new(STRUCTURES)).bench(|| matcher.transform(&samples));
}

#[divan::bench(args = [6, 8], sample_count = 10)]
fn from_schema(bencher: Bencher, max_size: usize) {
    let matcher = fitted(max_size);
    bencher.bench(|| Matcher::from_schema(matcher.schema()));
}
