//! The adapter and its buffers, with wgpu's errors as values.

use std::ops::Range;
use std::sync::OnceLock;

use burn::backend::Wgpu;
use burn::tensor::StreamId;
use burn::tensor::Tensor;
use burn::tensor::wgpu::wgpu::{self, DeviceType, ErrorFilter};
use burn_cubecl::cubecl::bytes::Bytes;
use burn_cubecl::cubecl::client::Client;
use burn_cubecl::cubecl::future::block_on;
use burn_cubecl::cubecl::server::Handle;

use crate::architecture::{Architecture, Extractor};
use crate::weights::Layer;
use crate::{DeviceError, GpuCounters};

/// Every buffer holds `u32` or `f32` words.
const WORD_SIZE: usize = 4;
/// Keeps every index within an `i32`.
const MAX_CAPACITY: usize = 1 << 29;
/// Mesa's software driver silently ends a thread's loops after 65,535 iterations in all. No kernel
/// reaches that with buffers of up to this many words, and convolutions of up to this many taps.
const MAX_SOFTWARE_CAPACITY: usize = 1 << 25;
const MAX_SOFTWARE_TAP_COUNT: usize = 60_000;

pub(crate) struct Adapter {
    pub(super) client: Client,
    /// The most words in one buffer.
    pub(super) capacity: usize,
    device: wgpu::Device,
    info: wgpu::AdapterInfo,
    /// All work is on one stream, which orders it, whichever thread submits it.
    stream: StreamId,
}

/// wgpu's best adapter, which burn lets a process open only once.
pub(crate) fn open_adapter() -> Result<&'static Adapter, DeviceError> {
    static ADAPTER: OnceLock<Result<Adapter, DeviceError>> = OnceLock::new();
    ADAPTER.get_or_init(Adapter::open).as_ref().map_err(Clone::clone)
}

pub(super) fn convert_error(error: impl ToString) -> DeviceError {
    DeviceError::Failed(error.to_string())
}

/// An allocation on the device.
#[derive(Clone)]
pub(super) struct Buffer {
    pub handle: Handle,
    /// In words.
    pub length: usize,
}

impl Buffer {
    fn slice_words(&self, range: Range<usize>) -> Handle {
        let [start, end] = [range.start, self.length - range.end].map(|n| (n * WORD_SIZE) as u64);
        self.handle.clone().offset_start(start).offset_end(end)
    }
}

impl Adapter {
    fn open() -> Result<Self, DeviceError> {
        let opened = burn::tensor::Device::wgpu_options().init_with_setup();
        let (device, setup) = opened.map_err(|error| DeviceError::NoAdapter(error.to_string()))?;
        let (info, limits) = (setup.adapter.get_info(), setup.device.limits());
        let bytes = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size);
        let is_software = info.device_type == DeviceType::Cpu;
        let limit = if is_software { MAX_SOFTWARE_CAPACITY } else { MAX_CAPACITY };
        let tensor = Tensor::<1>::empty([0], &device).try_into_primitive::<Wgpu>();
        Ok(Self {
            client: tensor.expect("the tensor is on the wgpu device").client,
            capacity: limit.min(bytes as usize / WORD_SIZE),
            device: setup.device,
            info,
            stream: StreamId::allocate(),
        })
    }

    /// Fails if hardware `is_required` and the adapter runs on the CPU.
    pub fn check_hardware(&self, is_required: bool) -> Result<(), DeviceError> {
        if is_required && self.info.device_type == DeviceType::Cpu {
            return Err(DeviceError::OnlySoftware(self.info.name.clone()));
        }
        Ok(())
    }

    /// Fails if a software driver would end a convolution's loops early.
    pub(super) fn check_architecture(
        &self,
        architecture: &Architecture,
    ) -> Result<(), DeviceError> {
        let Extractor::Convolutions(layers) = architecture.extractor else { return Ok(()) };
        let is_too_long = |layer: &Layer<3>| {
            let [kernels, channels, width] = layer.weight.dims();
            kernels.max(channels) * (width + 2) > MAX_SOFTWARE_TAP_COUNT
        };
        if self.info.device_type == DeviceType::Cpu && layers.iter().any(is_too_long) {
            return Err(convert_error("`kernels` × `width` is too large for a software adapter"));
        }
        Ok(())
    }

    pub(super) fn is_discrete(&self) -> bool {
        self.info.device_type == DeviceType::DiscreteGpu
    }

    /// Runs `task` on the device's thread. Every allocation, transfer and launch must be inside such
    /// a task, where wgpu reports a failure to an error scope instead of panicking.
    pub(super) fn run_task<T: Send + 'static>(
        &self,
        task: impl FnOnce() -> Result<T, DeviceError> + Send,
    ) -> Result<T, DeviceError> {
        let run_in_scopes = || {
            let validation = self.device.push_error_scope(ErrorFilter::Validation);
            let memory = self.device.push_error_scope(ErrorFilter::OutOfMemory);
            let result = task().and_then(|value| {
                self.client.flush().map_err(convert_error)?;
                Ok(value)
            });
            match (block_on(memory.pop()), block_on(validation.pop())) {
                (Some(_), _) => Err(DeviceError::OutOfMemory),
                (None, Some(error)) => Err(convert_error(error)),
                (None, None) => result,
            }
        };
        self.stream.executes(|| self.client.exclusive(run_in_scopes)).map_err(convert_error)?
    }

    /// A buffer of at least `length` words. It is not pooled, so a failed one is never reused.
    pub(super) fn allocate_buffer(&self, length: usize) -> Buffer {
        let length = length.max(1);
        let allocate = |bytes| self.client.empty(bytes);
        Buffer {
            handle: self.client.memory_dedicated_allocation(length * WORD_SIZE, allocate),
            length,
        }
    }

    /// Returns dropped buffers to the driver. A failure shows in the next task.
    pub(super) fn release_memory(&self) {
        let _ = self.run_task(|| self.client.memory_cleanup().map_err(convert_error));
    }

    pub(super) fn write_words(&self, buffer: &Buffer, start: usize, words: Vec<u32>) {
        GpuCounters::update(|counters| counters.uploaded_bytes += words.len() * WORD_SIZE);
        let handle = buffer.slice_words(start..start + words.len());
        self.client.write(&handle, Bytes::from_elems(words));
    }

    /// Waits for all submitted work.
    pub(super) fn read_values(
        &self,
        buffer: &Buffer,
        range: Range<usize>,
    ) -> Result<Vec<f32>, DeviceError> {
        GpuCounters::update(|counters| counters.synchronizations += 1);
        // If the device is lost, this poll panics and fails the task. CubeCL's own poll is on another
        // thread, where the same panic would leave the read waiting forever.
        self.client.flush().map_err(convert_error)?;
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(convert_error)?;
        let bytes = self.client.read_one(buffer.slice_words(range)).map_err(convert_error)?;
        Ok(bytemuck::pod_collect_to_vec(&bytes))
    }
}
