//! Tensors that are reused from batch to batch.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::vectors::write_matrix;
use crate::storage::CpuTensor;

/// Keeps a handle on each tensor that it makes, and reuses one when no other handle is left.
///
/// The allocator gives large blocks back to the system, and then every page faults at every step.
#[derive(Clone, Default)]
pub(super) struct Buffers(Arc<Mutex<Vec<CpuTensor>>>);

impl Buffers {
    /// A tensor whose values `write` sets. It must set them all: they start as anything.
    pub fn fill<const D: usize>(
        &self,
        shape: [usize; D],
        write: impl FnOnce(&mut [f32]),
    ) -> CpuTensor {
        let mut tensor = self
            .take_idle(&shape)
            .unwrap_or_else(|| CpuTensor::from_vec(vec![0.0; shape.iter().product()], &shape));
        write(tensor.storage_mut());
        self.tensors().push(tensor.clone());
        tensor
    }

    /// A matrix with `value(row, column)` in each place.
    pub fn matrix(&self, shape: [usize; 2], value: impl Fn(usize, usize) -> f32) -> CpuTensor {
        self.fill(shape, |out| write_matrix(out, shape[1], value))
    }

    fn take_idle(&self, shape: &[usize]) -> Option<CpuTensor> {
        let mut tensors = self.tensors();
        let idle = |tensor: &CpuTensor| tensor.is_unique() && tensor.shape() == shape;
        tensors.iter().position(idle).map(|index| tensors.swap_remove(index))
    }

    fn tensors(&self) -> MutexGuard<'_, Vec<CpuTensor>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tensor_is_reused_only_after_it_is_dropped() {
        let buffers = Buffers::default();
        let first = buffers.fill([2], |values| values.fill(1.0));
        let _second = buffers.fill([2], |values| values.fill(2.0));
        assert_eq!(first.storage(), [1.0; 2]);
        drop(first);
        buffers.fill([2], |values| assert_eq!(values, [1.0; 2]));
    }
}
