//! A launch: a kernel and its tasks.

use crate::gpu::kernels::Kernel;

pub struct Task {
    pub workgroup_count: usize,
    pub fields: Vec<u32>,
}

pub struct Launch {
    pub kernel: Kernel,
    /// Not empty. Their fields are of equal length.
    pub tasks: Vec<Task>,
}

impl Launch {
    pub fn new(kernel: Kernel, workgroup_count: usize, fields: Vec<u32>) -> Self {
        Self { kernel, tasks: vec![Task { workgroup_count, fields }] }
    }

    /// Launches with equal signatures can be merged into one.
    pub fn get_signature(&self) -> (Kernel, usize) {
        (self.kernel, self.tasks[0].fields.len())
    }
}
