//! Dropout and noise from a hash of each value's index and a step's key, the same on every device.

use fearless_simd::{Level, dispatch};

/// The multipliers of MurmurHash3's finaliser.
pub(crate) const MIXERS: [u32; 2] = [0x85eb_ca6b, 0xc2b2_ae35];

/// MurmurHash3's finaliser, less the last shift, which alters only the low bits.
#[inline(always)]
fn hash_index(index: u32, key: u32) -> u32 {
    let hash = index.wrapping_add(key);
    let hash = (hash ^ (hash >> 16)).wrapping_mul(MIXERS[0]);
    (hash ^ (hash >> 13)).wrapping_mul(MIXERS[1])
}

/// Adds uniform noise of this standard `deviation` to each of `values`.
pub(crate) fn add_noise(values: &mut [f32], deviation: f32, key: u32) {
    let scale = get_noise_scale(deviation);
    dispatch!(Level::new(), _ => for (index, value) in values.iter_mut().enumerate() {
        *value += ((hash_index(index as u32, key) >> 24) as i32 as f32 - 127.5) * scale;
    });
}

/// The factor that gives a centred random byte this standard `deviation`.
pub(crate) fn get_noise_scale(deviation: f32) -> f32 {
    deviation * 12_f32.sqrt() / 256.0
}

/// One step's dropout. A hash of its index says whether a value is kept, so any part of the mask
/// can be made again, on any thread.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Dropout {
    key: u32,
    pub threshold: u32,
    /// What the kept values are multiplied by.
    pub scale: f32,
}

impl Dropout {
    pub const NONE: Self = Self { key: 0, threshold: 0, scale: 1.0 };

    pub fn new(rate: f32, key: u32) -> Self {
        let threshold = (f64::from(rate) * f64::from(u32::MAX)) as u32;
        Self { key, threshold, scale: 1.0 / (1.0 - rate) }
    }

    /// What the value at `index` is multiplied by. Indices may wrap around.
    #[inline(always)]
    pub fn factor(self, index: u32) -> f32 {
        if hash_index(index, self.key) < self.threshold { 0.0 } else { self.scale }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use ribolearn_core::seeded;

    use super::*;

    #[test]
    fn noise_has_zero_mean_and_the_given_deviation() {
        let mut values = ndarray::Array1::zeros(100_000);
        add_noise(values.as_slice_mut().unwrap(), 2.0, 7);
        assert!(values.mean().unwrap().abs() < 0.02 && (values.std(0.0) - 2.0).abs() < 0.02);
    }

    #[test]
    fn values_are_kept_at_the_rate_and_independently_of_neighbours_and_other_steps() {
        let rng = &mut seeded(1);
        let (first, second) = (Dropout::new(0.75, rng.random()), Dropout::new(0.75, rng.random()));
        let mean = |value: &dyn Fn(u32) -> f32| (0..100_000).map(value).sum::<f32>() / 1e5;
        assert!((mean(&|index| first.factor(index)) - 1.0).abs() < 0.02);
        for (other, shift) in [(first, 1), (first, 32), (second, 0)] {
            let both = mean(&|index| first.factor(index) * other.factor(index + shift));
            assert!((both - 1.0).abs() < 0.05, "{both} at a shift of {shift}");
        }
    }
}
