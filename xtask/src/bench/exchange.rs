//! What passes between the driver and a side. xtask/peers/side.py is the same in Python.
//!
//! A side is started with a [`Task`] and prints a line once it is ready. For each line that it then
//! reads, it does the work once and prints a [`Reply`].

use std::{fs, path::PathBuf};

use anyhow::Context;
use bytemuck::Pod;
use serde::{Deserialize, Serialize};

use super::case::Work;

#[derive(Serialize, Deserialize)]
pub struct Task {
    pub folder: Folder,
    pub work: Work,
    pub threads: usize,
    /// A peer's method, or the path of the command.
    pub method: String,
    pub gpu: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Reply {
    /// Who did the work, as the table calls a peer.
    pub name: String,
    pub seconds: f64,
    pub answer: Vec<f64>,
    /// The most bytes resident. The driver measures it unless the side does.
    pub peak: Option<f64>,
    /// The records done, where their rate is of interest.
    pub records: Option<f64>,
    /// The useful floating-point operations, where a formula gives them.
    pub operations: f64,
    /// The bytes that must pass to or from memory, where a formula gives them.
    pub bytes: f64,
    /// The launches, uploaded bytes and synchronisations of a training step on `wgpu`.
    pub gpu_step: Option<[f64; 3]>,
}

/// The files of one input.
#[derive(Clone, Serialize, Deserialize)]
pub struct Folder(pub PathBuf);

impl Folder {
    /// Writes the numbers' bytes and nothing else.
    pub fn save<T: Pod>(&self, name: &str, numbers: &[T]) -> anyhow::Result<()> {
        fs::write(self.0.join(name), bytemuck::cast_slice(numbers)).context(name.to_owned())
    }

    pub fn load<T: Pod>(&self, name: &str) -> anyhow::Result<Vec<T>> {
        Ok(bytemuck::pod_collect_to_vec(&fs::read(self.0.join(name)).context(name.to_owned())?))
    }
}
