//! Folding random sequences, from a tRNA's length to several windows.

use divan::Bencher;
use rand::RngExt;
use ribolearn_core::{Base, Sequence, seeded};
use ribolearn_fold::Folder;

const LENGTHS: [usize; 4] = [100, 500, 3_000, 30_000];

fn main() {
    divan::main();
}

fn random(length: usize) -> Sequence {
    let mut rng = seeded(1);
    (0..length).map(|_| Base::ALL[rng.random_range(0..4)]).collect()
}

#[divan::bench(args = LENGTHS, max_time = 2)]
fn probabilities(bencher: Bencher, length: usize) {
    let (folder, sequence) = (Folder::default(), random(length));
    bencher.bench(|| folder.ensemble(&sequence, 0.01));
}

#[divan::bench(args = LENGTHS, max_time = 2)]
fn structure(bencher: Bencher, length: usize) {
    let (folder, sequence) = (Folder::default(), random(length));
    bencher.bench(|| folder.fold(&sequence));
}
