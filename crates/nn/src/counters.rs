//! Counts of the operations that cost host time on a GPU.

use std::sync::{Mutex, PoisonError};

static COUNTERS: Mutex<GpuCounters> =
    Mutex::new(GpuCounters { fits: 0, launches: 0, uploaded_bytes: 0, synchronizations: 0 });

/// What this process has asked of a GPU so far. Without `wgpu`, every count stays 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GpuCounters {
    /// Networks that it has begun to train.
    pub fits: usize,
    /// Kernel launches.
    pub launches: usize,
    /// Bytes copied from the host to the device.
    pub uploaded_bytes: usize,
    /// Times that the host waited for a result.
    pub synchronizations: usize,
}

impl GpuCounters {
    /// The current counts.
    pub fn read() -> Self {
        *COUNTERS.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[cfg(feature = "wgpu")]
    pub(crate) fn update(increment: impl FnOnce(&mut Self)) {
        increment(&mut COUNTERS.lock().unwrap_or_else(PoisonError::into_inner));
    }
}
