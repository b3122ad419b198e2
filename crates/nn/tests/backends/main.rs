//! Every backend that is compiled in. With `wgpu`, these tests fail if there is no adapter.

mod choosing;
mod exchanging;

use std::{env, process::Command, thread};

use ndarray::Array2;
use rand::RngExt;
use ribolearn_core::{DenseMatrix, Labels, Names, seeded};
use ribolearn_nn::Device;

const ROLE: &str = "RIBOLEARN_TEST_ROLE";

fn compiled() -> Vec<Device> {
    ["wgpu", "ndarray", "flex"].iter().filter_map(|name| name.parse().ok()).collect()
}

/// What this process is to do, if [`run_again`] started it.
fn role() -> Option<String> {
    env::var(ROLE).ok()
}

/// Runs the calling test in a process of its own, since a process has only one backend.
fn run_again(role: &str, variables: &[(&str, &str)]) {
    let mut command = Command::new(env::current_exe().expect("a test program"));
    command.args(["--exact", thread::current().name().expect("a test's thread has its name")]);
    let run = command.env(ROLE, role).envs(variables.iter().copied()).output().expect("it starts");
    let said = String::from_utf8_lossy(&run.stdout);
    assert!(run.status.success() && said.contains(" 1 passed"), "{role}: {said}");
}

/// Three classes, each with noise around its own third of the features.
fn data(seed: u64) -> (DenseMatrix, Labels) {
    let (names, mut rng) = (|count| (0..count).map(|n: usize| n.to_string()), seeded(seed));
    let values = Array2::from_shape_fn((48, 18), |(row, column)| {
        f32::from(row % 3 == column / 6) + rng.random_range(-0.3..0.3)
    });
    let matrix = DenseMatrix::new(Names::from_iter(names(48)), names(18).collect(), values);
    (matrix.expect("the names fit"), Labels::from_iter(["a", "b", "c"].repeat(16)))
}
