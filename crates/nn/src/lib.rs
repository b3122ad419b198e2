//! Neural networks on typed feature matrices, and their training loop.
//!
//! [`Cnn`] is the convolutional network of nRC (Fiannaca et al. 2017), fitted as [`Training`] says.
//! [`CnnLstm`] is the network of DeepASDPred (Fan et al. 2023), fitted as [`PlateauTraining`] says.
//! An [`Autoencoder`] learns a short code of each row, without labels.
//! A [`Perceptron`] has one hidden layer, and learns from noisy rows.
//! On the CPU, the same input and seed give the same weights at any thread count.
//!
//! ```
//! use ndarray::Array2;
//! use ribolearn_core::{Context, DenseMatrix, Fit, Labels, Names, Predict};
//! use ribolearn_nn::{Cnn, FittedCnn};
//!
//! // Even rows have the first 16 features, and odd rows the last 16.
//! let names = |count: usize| Names::from_iter((0..count).map(|index| index.to_string()));
//! let values = Array2::from_shape_fn((8, 32), |(row, column)| f32::from(row % 2 == column / 16));
//! let matrix = DenseMatrix::new(names(8), names(32), values)?;
//! let labels = Labels::from_iter(["even", "odd"].repeat(4));
//!
//! let cnn = Cnn { hidden: 16, ..Cnn::default() };
//! let fitted = cnn.fit(&matrix, &labels, Context::silent(1))?;
//! let probabilities = fitted.predict(&matrix)?;
//! assert!(probabilities.row_maxima().map(|(class, _)| class).eq([0, 1].repeat(4)));
//!
//! let (schema, classes) = (fitted.schema().clone(), fitted.classes().clone());
//! let loaded = FittedCnn::from_tensors(&cnn, schema, classes, fitted.tensors())?;
//! assert_eq!(loaded.predict(&matrix)?, probabilities);
//! # Ok::<(), ribolearn_nn::Error>(())
//! ```
//!
//! # Backends
//!
//! Cargo features compile burn's backends in, and a program may select one as its [`Device`].
//!
//! | Feature | Runs on |
//! |---|---|
//! | `flex` (default) | The CPU, with this crate's SIMD kernels. |
//! | `ndarray` | The CPU, with the same kernels. It takes precedence over `flex`. |
//! | `wgpu` | A GPU, with this crate's CubeCL kernels. By default only long fits use it. |

mod architecture;
mod autoencoder;
mod backend;
mod cnn;
mod cnn_lstm;
mod counters;
mod device;
mod error;
mod forward;
#[cfg(feature = "wgpu")]
mod gpu;
mod inference;
mod inputs;
mod limits;
mod loss;
mod network;
mod ops;
mod perceptron;
mod storage;
mod training;
mod weights;

pub use autoencoder::{Autoencoder, FittedAutoencoder};
pub use cnn::{Cnn, FittedCnn};
pub use cnn_lstm::{CnnLstm, FittedCnnLstm};
pub use counters::GpuCounters;
pub use device::{BACKEND, Device, DeviceError};
pub use error::Error;
pub use perceptron::{FittedPerceptron, Perceptron};
pub use training::{Optimizer, PlateauTraining, Training};
