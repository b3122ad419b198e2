//! One row's channels, and sliding kernels along them.

use fearless_simd::{Level, dispatch, prelude::*};

use super::tile::{self, MAX_COLUMNS, ROWS};

/// Channels of equal length, each followed by enough zeros that a whole tile can always be read.
pub(super) struct Signal {
    level: Level,
    values: Vec<f32>,
    length: usize,
    stride: usize,
    width: usize,
    /// Where each weight of a kernel, by channel and then by position, first meets `values`.
    taps: Vec<usize>,
}

impl Signal {
    /// Zeros, for kernels of the given `width`.
    pub fn new(level: Level, channels: usize, length: usize, width: usize) -> Self {
        let stride = length + MAX_COLUMNS;
        let taps = (0..channels).flat_map(|channel| channel * stride..channel * stride + width);
        Self {
            level,
            values: vec![0.0; channels * stride],
            length,
            stride,
            width,
            taps: taps.collect(),
        }
    }

    pub fn channel_mut(&mut self, channel: usize) -> &mut [f32] {
        &mut self.values[channel * self.stride..][..self.length]
    }

    /// Sets every channel from `[channels, length]`.
    pub fn copy_from(&mut self, channels: &[f32]) {
        for (channel, values) in channels.chunks(self.length).enumerate() {
            self.channel_mut(channel).copy_from_slice(values);
        }
    }

    /// Writes `[kernels, positions]`, from `weights` of shape `[kernels, channels, width]`.
    pub fn correlate(&self, weights: &[f32], out: &mut [f32], positions: usize) {
        dispatch!(self.level, simd => self.correlate_with(simd, weights, out, positions));
    }

    /// Writes the gradient of those weights. `maps` holds that of the first `positions` outputs,
    /// after `width - 1` zeros.
    pub fn kernel_gradient(&self, maps: &Self, positions: usize, out: &mut [f32]) {
        dispatch!(self.level, simd => self.kernel_gradient_with(simd, maps, positions, out));
    }

    #[inline(always)]
    fn correlate_with<S: Simd>(&self, simd: S, weights: &[f32], out: &mut [f32], positions: usize) {
        let (taps, kernels) = (self.taps.len(), weights.len() / self.taps.len());
        for start in (0..positions).step_by(tile::columns::<S>()) {
            let values = &self.values[start..];
            for first in (0..kernels).step_by(ROWS) {
                let left = tile::rows_from(first, kernels, |row| &weights[row * taps..][..taps]);
                let sums = tile::product(simd, left, |tap| &values[self.taps[tap]..]);
                for (kernel, sums) in (first..kernels).zip(sums) {
                    tile::store::<S>(sums, &mut out[kernel * positions..][start..positions]);
                }
            }
        }
    }

    #[inline(always)]
    fn kernel_gradient_with<S: Simd>(
        &self,
        simd: S,
        maps: &Self,
        positions: usize,
        out: &mut [f32],
    ) {
        let (taps, kernels) = (self.taps.len(), out.len() / self.taps.len());
        let length = positions.next_multiple_of(S::f32s::LEN);
        let map = |kernel: usize| &maps.values[kernel * maps.stride + self.width - 1..][..length];
        for first in (0..kernels).step_by(ROWS) {
            let left = tile::rows_from(first, kernels, map);
            for tap in (0..taps).step_by(tile::vectors::<S>()) {
                let right = |index: usize| &self.values[self.taps[(tap + index).min(taps - 1)]..];
                for (kernel, sums) in (first..kernels).zip(tile::dots(simd, left, right)) {
                    let out = &mut out[kernel * taps..][tap..taps];
                    for (out, sum) in out.iter_mut().zip(&sums[..tile::vectors::<S>()]) {
                        *out = sum.reduce_sum();
                    }
                }
            }
        }
    }
}
