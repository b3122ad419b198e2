//! Selecting a device, and failing to.

use ribolearn_nn::{BACKEND, Device, DeviceError};

use crate::{compiled, role, run_again};

#[test]
fn a_backend_that_is_not_compiled_in_names_its_feature() {
    for (device, feature, present) in [
        (Device::Flex, "flex", cfg!(feature = "flex")),
        (Device::Ndarray, "ndarray", cfg!(feature = "ndarray")),
        (Device::Wgpu, "wgpu", cfg!(feature = "wgpu")),
        (Device::Gpu, "wgpu", cfg!(feature = "wgpu")),
        (Device::Cpu, "flex", true),
        (Device::Auto, "flex", true),
    ] {
        assert_eq!(device.name().parse().ok(), present.then_some(device));
        if !present {
            let message = device.select().unwrap_err().to_string();
            assert!(message.contains(&format!("--features {feature}")), "{message}");
        }
    }
    assert_eq!("tpu".parse::<Device>(), Err(DeviceError::Unknown));
}

#[test]
fn a_program_keeps_the_backend_that_it_selected() {
    let Some(role) = role() else {
        return compiled().iter().for_each(|device| run_again(device.name(), &[]));
    };
    let default = if cfg!(feature = "wgpu") { Device::Auto } else { compiled()[0] };
    assert_eq!((Device::current(), BACKEND), (default, default.name()));
    let chosen: Device = role.parse().unwrap();
    chosen.select().unwrap();
    for device in compiled() {
        let expected = if device == chosen { Ok(()) } else { Err(DeviceError::InUse(chosen)) };
        assert_eq!((device.select(), Device::current()), (expected, chosen));
    }
}

#[cfg(all(feature = "wgpu", target_os = "linux"))]
mod adapters {
    use ribolearn_core::{Context, Fit, Predict};
    use ribolearn_nn::{Cnn, CnnLstm, Error, GpuCounters};

    use super::*;
    use crate::data;

    #[test]
    fn without_an_adapter_selecting_a_gpu_fails_and_the_default_still_trains() {
        if role().is_none() {
            let drivers = ["VK_DRIVER_FILES", "VK_ICD_FILENAMES", "__EGL_VENDOR_LIBRARY_FILENAMES"];
            return run_again("no drivers", &drivers.map(|name| (name, "/nonexistent")));
        }
        for device in [Device::Gpu, Device::Wgpu] {
            assert!(matches!(device.select(), Err(DeviceError::NoAdapter(_))));
        }
        let (matrix, labels) = data(1);
        Cnn::default().fit(&matrix, &labels, Context::silent(1)).unwrap();
    }

    #[test]
    fn by_default_a_short_fit_and_inference_stay_on_the_cpu() {
        let (matrix, labels) = data(1);
        if role().is_none() {
            return run_again("default", &[]);
        }
        Cnn::default().fit(&matrix, &labels, Context::silent(1)).unwrap().predict(&matrix).unwrap();
        assert_eq!(
            (Device::current(), GpuCounters::read()),
            (Device::Auto, GpuCounters::default())
        );
    }

    #[test]
    fn a_software_adapter_is_no_gpu_and_refuses_what_its_buffers_cannot_hold() {
        if role().is_none() {
            return run_again("software", &[("CUBECL_WGPU_DEFAULT_DEVICE", "Cpu")]);
        }
        assert!(matches!(Device::Gpu.select(), Err(DeviceError::OnlySoftware(_))));
        Device::Wgpu.select().unwrap();
        let (matrix, labels) = data(1);
        let large = CnnLstm { kernels: 64, hidden: 32_768, ..CnnLstm::default() };
        let error = large.fit(&matrix, &labels, Context::silent(1)).unwrap_err();
        assert!(matches!(error, Error::Device(DeviceError::TooSmall { .. })), "{error}");
    }
}
