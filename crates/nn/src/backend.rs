//! The device that a program has selected, and tensors on its CPU backend.

use std::sync::OnceLock;

use burn::tensor::Tensor;

use crate::storage::CpuTensor;
use crate::{Device, DeviceError};

static SELECTED: OnceLock<Device> = OnceLock::new();

impl Device {
    /// Opens the device, and runs every network of this program on it. Without this call, the
    /// first network selects the default. After a failure, another device can be selected.
    pub fn select(self) -> Result<(), DeviceError> {
        let backend = self.backend()?;
        #[cfg(feature = "wgpu")]
        if backend == Self::Wgpu {
            crate::gpu::open_adapter()?.check_hardware(self == Self::Gpu)?;
        }
        let selected = *SELECTED.get_or_init(|| backend);
        if selected == backend { Ok(()) } else { Err(DeviceError::InUse(selected)) }
    }

    /// Where networks run: [`Self::Flex`], [`Self::Ndarray`], [`Self::Wgpu`] or [`Self::Auto`].
    pub fn current() -> Self {
        SELECTED.get().copied().unwrap_or_default()
    }

    /// The backend that holds the weights, and does all work that is not done on a GPU.
    pub(crate) fn get_cpu_backend() -> Self {
        match *SELECTED.get_or_init(Self::default) {
            Self::Wgpu | Self::Auto => Self::DEFAULT_CPU_BACKEND,
            backend => backend,
        }
    }
}

/// A tensor of `values` in row-major order.
pub(crate) fn tensor<const D: usize>(values: Vec<f32>, shape: [usize; D]) -> Tensor<D> {
    CpuTensor::from_vec(values, &shape).into_tensor()
}

/// The contiguous storage of `tensor`, shared with it where possible.
pub(crate) fn primitive<const D: usize>(tensor: Tensor<D>) -> CpuTensor {
    CpuTensor::from_tensor(tensor)
}

/// The values of `tensor` in row-major order.
pub(crate) fn values<const D: usize>(tensor: Tensor<D>) -> Vec<f32> {
    primitive(tensor).storage().to_vec()
}
