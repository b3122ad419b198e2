//! The storage of a tensor of either CPU backend, as a slice. The kernels see nothing else of it.

#![cfg_attr(feature = "ndarray", expect(deprecated, reason = "burn prefers `flex`, the default"))]

#[cfg(feature = "flex")]
use burn::backend::flex::FlexTensor;
#[cfg(feature = "ndarray")]
use burn::backend::ndarray::{NdArrayTensor, SharedArray};
use burn::tensor::Tensor;

pub(crate) const SAME_BACKEND: &str = "every tensor is an f32 tensor of the selected CPU backend";

/// Contiguous values in row-major order. Clones share them until one is written.
#[derive(Clone)]
pub(crate) enum CpuTensor {
    #[cfg(feature = "flex")]
    Flex(FlexTensor),
    #[cfg(feature = "ndarray")]
    Ndarray(SharedArray<f32>),
}

/// Evaluates `$body` with `$backend` as the type of the selected CPU backend.
macro_rules! with_cpu_backend {
    ($backend:ident => $body:expr) => {
        match $crate::Device::get_cpu_backend() {
            #[cfg(feature = "flex")]
            $crate::Device::Flex => {
                type $backend = burn::backend::Flex;
                $body
            }
            #[cfg(feature = "ndarray")]
            $crate::Device::Ndarray => {
                #[allow(deprecated)]
                type $backend = burn::backend::NdArray;
                $body
            }
            other => unreachable!("`{other}` is not a CPU backend of this build"),
        }
    };
}
pub(crate) use with_cpu_backend;

/// The tensor type of a CPU backend.
pub(crate) trait Primitive {
    fn from_vec(values: Vec<f32>, shape: &[usize]) -> Self;

    /// Copies the values only if they are not contiguous.
    fn into_storage(self) -> CpuTensor;

    fn from_storage(storage: CpuTensor) -> Self;
}

#[cfg(feature = "flex")]
impl Primitive for FlexTensor {
    fn from_vec(values: Vec<f32>, shape: &[usize]) -> Self {
        Self::from_data(burn::tensor::TensorData::new(values, shape.to_vec()))
    }

    fn into_storage(self) -> CpuTensor {
        CpuTensor::Flex(self.to_contiguous())
    }

    fn from_storage(storage: CpuTensor) -> Self {
        match storage {
            CpuTensor::Flex(tensor) => tensor,
            #[cfg(feature = "ndarray")]
            CpuTensor::Ndarray(_) => unreachable!("{SAME_BACKEND}"),
        }
    }
}

#[cfg(feature = "ndarray")]
impl Primitive for NdArrayTensor {
    fn from_vec(values: Vec<f32>, shape: &[usize]) -> Self {
        SharedArray::from_shape_vec(shape, values).expect("the values fill the shape").into()
    }

    fn into_storage(self) -> CpuTensor {
        let Self::F32(storage) = self else { unreachable!("{SAME_BACKEND}") };
        let array = storage.into_shared();
        if array.is_standard_layout() {
            return CpuTensor::Ndarray(array);
        }
        CpuTensor::Ndarray(array.as_standard_layout().into_shared())
    }

    fn from_storage(storage: CpuTensor) -> Self {
        match storage {
            CpuTensor::Ndarray(array) => array.into(),
            #[cfg(feature = "flex")]
            CpuTensor::Flex(_) => unreachable!("{SAME_BACKEND}"),
        }
    }
}

type PrimitiveOf<B> = burn::backend::tensor::FloatTensor<B>;

impl CpuTensor {
    pub fn from_vec(values: Vec<f32>, shape: &[usize]) -> Self {
        with_cpu_backend!(B => <PrimitiveOf<B> as Primitive>::from_vec(values, shape).into_storage())
    }

    pub fn from_tensor<const D: usize>(tensor: Tensor<D>) -> Self {
        let tensor = tensor.without_autodiff();
        with_cpu_backend!(B => tensor.try_into_primitive::<B>().expect(SAME_BACKEND).into_storage())
    }

    pub fn into_tensor<const D: usize>(self) -> Tensor<D> {
        with_cpu_backend!(B => Tensor::from_primitive::<B>(Primitive::from_storage(self)))
    }

    pub fn shape(&self) -> &[usize] {
        match self {
            #[cfg(feature = "flex")]
            Self::Flex(tensor) => tensor.layout().shape(),
            #[cfg(feature = "ndarray")]
            Self::Ndarray(array) => array.shape(),
        }
    }

    /// Whether no other tensor shares the values.
    pub fn is_unique(&self) -> bool {
        match self {
            #[cfg(feature = "flex")]
            Self::Flex(tensor) => tensor.is_unique(),
            #[cfg(feature = "ndarray")]
            Self::Ndarray(array) => array.is_unique(),
        }
    }

    pub fn storage(&self) -> &[f32] {
        match self {
            #[cfg(feature = "flex")]
            Self::Flex(tensor) => tensor.storage(),
            #[cfg(feature = "ndarray")]
            Self::Ndarray(array) => array.as_slice().expect("the array is contiguous"),
        }
    }

    /// Copies the values first if they are shared.
    pub fn storage_mut(&mut self) -> &mut [f32] {
        match self {
            #[cfg(feature = "flex")]
            Self::Flex(tensor) => tensor.storage_mut(),
            #[cfg(feature = "ndarray")]
            Self::Ndarray(array) => array.as_slice_mut().expect("the array is contiguous"),
        }
    }
}
