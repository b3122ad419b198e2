//! Counting and searching three million random bases, cut into reads, transcripts or one genome.

use divan::{Bencher, counter::ItemsCount};
use rand::RngExt;
use ribolearn_core::{Base, Samples, Sequence, Transform, seeded};
use ribolearn_kmer::{Index, Kmers};

const BASES: usize = 3_000_000;

fn main() {
    divan::main();
}

fn random(length: usize, seed: u64) -> Vec<Sequence> {
    let mut rng = seeded(seed);
    let mut one = || (0..length).map(|_| Base::ALL[rng.random_range(0..4)]).collect();
    (0..BASES / length).map(|_| one()).collect()
}

#[divan::bench(consts = [3, 8, 12], args = [30, 150, 1_500, BASES], max_time = 1)]
fn matrix<const K: usize>(bencher: Bencher, length: usize) {
    let sequences: Samples<Sequence> = random(length, 1).into_iter().map(|one| ("", one)).collect();
    let kmers = Kmers { k: K, ..Kmers::default() };
    bencher.counter(ItemsCount::new(BASES)).bench(|| kmers.transform(&sequences));
}

#[divan::bench(args = [30, 150, 1_500], max_time = 1)]
fn search(bencher: Bencher, length: usize) {
    let (index, queries) = (Index::new(&random(150, 1)).expect("an index"), random(length, 2));
    let mut queries = queries.iter().cycle();
    bencher.bench_local(|| queries.next().map(|query| index.search(query, |_| true)));
}

#[divan::bench(max_time = 1)]
fn open_index(bencher: Bencher) {
    let bytes = Index::new(&random(150, 1)).expect("an index").to_bytes();
    bencher.counter(ItemsCount::new(BASES)).bench(|| Index::from_bytes(&bytes));
}
