//! How alike two rows are.

use fearless_simd::{Level, dispatch};
use serde::{Deserialize, Serialize};

use super::Svm;
use crate::{
    Error,
    gaussian::decay,
    points::{Points, Products},
};

/// How a [`Svm`] compares two rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kernel {
    /// `x · y`. The length of a training row must be at most 1e15.
    Linear,
    /// `exp(-γ ‖x - y‖²)`.
    #[default]
    Rbf,
}

/// A [`Kernel`] with its fitted scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Similarity {
    Linear,
    /// The radius is `1 / √γ`. Unlike γ, it has the range of the features, so it fits an `f32`.
    Rbf {
        radius: f32,
    },
}

impl Similarity {
    pub fn fit(settings: &Svm, points: &Points, width: usize) -> Result<Self, Error> {
        let norms = points.norms();
        if settings.kernel == Kernel::Linear {
            let fits = norms.iter().all(|&norm| norm <= 1e30);
            Error::require(fits, "kernel", "`rbf` for rows of a length above 1e15")?;
            return Ok(Self::Linear);
        }
        let mean = |sums: &[f64]| sums.iter().sum::<f64>() / (sums.len() * width) as f64;
        let variance = mean(&norms) - mean(&points.sums(|value| value)).powi(2);
        let spread = if variance > 0.0 { variance * width as f64 } else { 1.0 };
        Ok(Self::Rbf { radius: narrow((spread / settings.gamma).sqrt()).max(f32::MIN_POSITIVE) })
    }

    /// Each row's similarity to itself.
    pub fn diagonal(self, points: &Points) -> Vec<f32> {
        match self {
            Self::Linear => points.norms().into_iter().map(|norm| norm as f32).collect(),
            Self::Rbf { .. } => vec![1.0; points.len()],
        }
    }

    /// Turns a query's products with the last targets into their similarities to it.
    pub fn row(self, products: &Products, query: usize, out: &mut [f64]) {
        if let Self::Rbf { radius } = self {
            let gamma = f64::from(radius).powi(-2);
            dispatch!(Level::new(), simd => {
                products.square_distances(query, out);
                decay(simd, out, |square| (gamma * square) as f32);
            });
        }
    }
}

/// The nearest finite `f32`.
pub(super) fn narrow(value: f64) -> f32 {
    (value as f32).clamp(f32::MIN, f32::MAX)
}
