//! The machine, and the most that it can compute and move in a second.

use std::{fs, hint::black_box, thread, time::Instant};

use fearless_simd::{Level, dispatch, prelude::*};
use serde::{Deserialize, Serialize};

/// Enough independent sums to hide the latency of a multiply-add, and few enough for the registers.
const CHAINS: usize = 12;
/// Each limit is the best of so many.
const TRIALS: usize = 30;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Machine {
    pub description: String,
    pub threads: usize,
    /// Single-precision operations a second, of which a multiply-add is two.
    pub operations: f64,
    /// Bytes a second, read and written.
    pub bytes: f64,
}

impl Machine {
    /// With `quick`, too briefly to mean much.
    pub fn measure(threads: usize, quick: bool) -> Self {
        let (steps, length) = if quick { (1 << 20, 1 << 20) } else { (1 << 24, 1 << 28) };
        let mut buffers = vec![vec![1_u8; 2 * length]; threads];
        let compute = |(): &mut ()| dispatch!(Level::new(), simd => multiply_add(simd, steps));
        let copy = |buffer: &mut Vec<u8>| {
            black_box(buffer).copy_within(..length, length);
            2 * length
        };
        let (mut operations, mut bytes) = (0.0_f64, 0.0_f64);
        // In turn, so that both sets of trials outlast a neighbour's burst.
        for _ in 0..TRIALS {
            operations = operations.max(rate(&mut vec![(); threads], compute));
            bytes = bytes.max(rate(&mut buffers, copy));
        }
        let model = field("/proc/cpuinfo", "model name");
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let description =
            format!("{}, {cores} cores", model.as_deref().unwrap_or(std::env::consts::ARCH));
        Self { description, threads, operations, bytes }
    }
}

/// The value of a line `name: value` of one of Linux's files.
pub fn field(path: &str, name: &str) -> Option<String> {
    let text = fs::read_to_string(path).ok()?;
    let (_, value) = text.lines().find(|line| line.starts_with(name))?.split_once(':')?;
    Some(value.trim().into())
}

/// The rate at which a thread for each state does the amount that `work` returns.
fn rate<T: Send>(states: &mut [T], work: impl Fn(&mut T) -> usize + Sync) -> f64 {
    let start = Instant::now();
    let amount: usize = thread::scope(|scope| {
        let threads = Vec::from_iter(states.iter_mut().map(|state| scope.spawn(|| work(state))));
        threads.into_iter().map(|thread| thread.join().expect("no panic")).sum()
    });
    amount as f64 / start.elapsed().as_secs_f64()
}

#[inline(always)]
fn multiply_add<S: Simd>(simd: S, steps: usize) -> usize {
    let half = S::f32s::splat(simd, black_box(0.5));
    let mut sums = black_box([half; CHAINS]);
    for _ in 0..steps {
        for sum in &mut sums {
            *sum = sum.mul_add(half, half);
        }
    }
    black_box(sums);
    2 * steps * CHAINS * S::f32s::LEN
}
