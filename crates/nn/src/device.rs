//! Where a program asks its networks to run.

use std::{fmt, str::FromStr};

/// Where the networks run. A program [selects](Self::select) one, before its first network.
///
/// ```
/// use ribolearn_nn::Device;
///
/// let device: Device = "cpu".parse()?;
/// # if cfg!(any(feature = "flex", feature = "ndarray")) {
/// device.select()?;
/// assert!(matches!(Device::current(), Device::Flex | Device::Ndarray));
/// # }
/// # Ok::<(), ribolearn_nn::DeviceError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// The CPU, through burn's `flex` backend.
    Flex,
    /// The CPU, through burn's `ndarray` backend, with the same kernels.
    Ndarray,
    /// The best adapter that wgpu finds, even one that a driver runs on the CPU.
    Wgpu,
    /// [`Self::Flex`] if it is compiled in, and otherwise [`Self::Ndarray`].
    Cpu,
    /// [`Self::Wgpu`], on hardware alone.
    Gpu,
    /// A discrete GPU for fits that take longer on the CPU than it takes to start, if `wgpu` is compiled in
    /// and the network fits its memory. The CPU for everything else. This is the default.
    Auto,
}

/// Why a [`Device`] cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DeviceError {
    /// No device has the name.
    #[error("the devices are auto, cpu, gpu, flex, ndarray and wgpu")]
    Unknown,
    /// The backend's Cargo feature is off.
    #[error("this build lacks the backend `{0}`; build it with `--features {0}`")]
    NotCompiled(Device),
    /// wgpu could open no adapter, for the reason given.
    #[error("no GPU can be used; install its driver, or choose the device `cpu` ({0})")]
    NoAdapter(String),
    /// Hardware was asked for, and the best adapter, which is named, is software.
    #[error("no GPU was found, only the software adapter {0}; choose the device `cpu` or `wgpu`")]
    OnlySoftware(String),
    /// A network would not fit in the adapter's buffers.
    #[error(
        "the network needs room for {found} values, and the GPU's buffers hold {limit}; \
         choose the device `cpu`"
    )]
    TooSmall {
        /// The network's parameters, activations or input values, whichever are most.
        found: usize,
        /// The values in the largest buffer.
        limit: usize,
    },
    /// The adapter could not allocate a buffer.
    #[error(
        "the GPU ran out of memory; free some, lower `batch_size` or the network's size, \
         or choose the device `cpu`"
    )]
    OutOfMemory,
    /// The adapter or its driver failed, for the reason given.
    #[error("the GPU failed; choose the device `cpu` ({0})")]
    Failed(String),
    /// Networks may already be on another backend.
    #[error("the program already uses the backend `{0}`")]
    InUse(Device),
}

impl Device {
    /// `ndarray` must be asked for, so it takes precedence over the default feature `flex`.
    pub(crate) const DEFAULT_CPU_BACKEND: Self = cfg_select! {
        feature = "ndarray" => { Self::Ndarray }
        feature = "flex" => { Self::Flex }
        _ => { compile_error!("enable one of the features `flex`, `ndarray` and `wgpu`") }
    };

    /// The device's name, which for a backend is that of its Cargo feature.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Flex => "flex",
            Self::Ndarray => "ndarray",
            Self::Wgpu => "wgpu",
            Self::Cpu => "cpu",
            Self::Gpu => "gpu",
            Self::Auto => "auto",
        }
    }

    /// The backend that serves this device, if it is compiled in.
    pub(crate) fn backend(self) -> Result<Self, DeviceError> {
        let (backend, compiled) = match self {
            Self::Ndarray => (self, cfg!(feature = "ndarray")),
            Self::Cpu if cfg!(all(feature = "ndarray", not(feature = "flex"))) => {
                (Self::Ndarray, true)
            }
            Self::Flex | Self::Cpu => (Self::Flex, cfg!(feature = "flex")),
            Self::Wgpu | Self::Gpu => (Self::Wgpu, cfg!(feature = "wgpu")),
            Self::Auto => (DEFAULT, true),
        };
        if compiled { Ok(backend) } else { Err(DeviceError::NotCompiled(backend)) }
    }
}

/// [`Device::Auto`] in a build with `wgpu`, and otherwise the CPU backend that it stands for.
impl Default for Device {
    fn default() -> Self {
        DEFAULT
    }
}

const DEFAULT: Device =
    if cfg!(feature = "wgpu") { Device::Auto } else { Device::DEFAULT_CPU_BACKEND };

/// The name of the default device. [`Device::current`] gives the one in use.
pub const BACKEND: &str = DEFAULT.name();

/// Reads the name of a device that is compiled in.
impl FromStr for Device {
    type Err = DeviceError;

    fn from_str(name: &str) -> Result<Self, DeviceError> {
        let all = [Self::Flex, Self::Ndarray, Self::Wgpu, Self::Cpu, Self::Gpu, Self::Auto];
        let device = all.into_iter().find(|device| device.name() == name);
        let device = device.ok_or(DeviceError::Unknown)?;
        device.backend().and(Ok(device))
    }
}

impl fmt::Display for Device {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}
