//! A data set in the layout that the device reads.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;
use ribolearn_core::{Labels, Storage};

use crate::inputs::{Inputs, read_row};
use crate::{DeviceError, Error};

/// The values that one thread packs at a time.
const BLOCK_SIZE: usize = 1 << 16;

/// The words are the samples, each column's mean, the column at each position, and then each
/// sample's class if there are labels.
#[derive(Clone, Copy)]
pub(super) struct DatasetLayout {
    pub sample_count: usize,
    pub feature_count: usize,
    /// Whether every value is 0 or 1, and is stored as one bit.
    pub is_binary: bool,
}

impl DatasetLayout {
    /// The words in one sample.
    pub fn get_stride(self) -> usize {
        if self.is_binary { self.feature_count.div_ceil(32) } else { self.feature_count }
    }

    /// The offsets of the means, the column order and the classes.
    pub fn get_offsets(self) -> [usize; 3] {
        [0, 1, 2].map(|index| self.sample_count * self.get_stride() + index * self.feature_count)
    }
}

/// Packs `samples` into at most `capacity` words.
pub(super) fn pack_dataset<S: Storage>(
    inputs: &Inputs<S>,
    samples: Range<usize>,
    labels: Option<&Labels>,
    capacity: usize,
) -> Result<(DatasetLayout, Vec<u32>), Error> {
    let feature_count = inputs.matrix.schema().len();
    for is_binary in [true, false] {
        let layout = DatasetLayout { sample_count: samples.len(), feature_count, is_binary };
        let [means, order, classes] = layout.get_offsets();
        let length = classes + labels.map_or(0, |_| samples.len());
        if length > capacity {
            return Err(DeviceError::TooSmall { found: length, limit: capacity }.into());
        }
        let mut words = vec![0; length];
        if !pack_samples(inputs, samples.start, layout, &mut words[..means])? {
            continue;
        }
        words[means..order].copy_from_slice(bytemuck::cast_slice(&inputs.columns.mean));
        let get_class = |labels: &Labels, sample| labels.codes()[inputs.locate_sample(sample).1];
        let classes = samples.filter_map(|sample| Some(get_class(labels?, sample)));
        let indices = inputs.columns.order.iter().copied().chain(classes);
        words[order..].iter_mut().zip(indices).for_each(|(word, index)| *word = index as u32);
        return Ok((layout, words));
    }
    unreachable!("any finite value can be stored as f32")
}

/// Returns `false` if the layout is binary and a value is not.
fn pack_samples<S: Storage>(
    inputs: &Inputs<S>,
    first_sample: usize,
    layout: DatasetLayout,
    words: &mut [u32],
) -> Result<bool, Error> {
    let (stride, height) = (layout.get_stride(), BLOCK_SIZE.div_ceil(layout.feature_count));
    let pack_block = |(block, words): (usize, &mut [u32])| {
        let mut values = vec![0.0; layout.feature_count];
        for (sample, words) in (first_sample + block * height..).zip(words.chunks_mut(stride)) {
            let (matrix, row) = inputs.locate_sample(sample);
            if !layout.is_binary {
                read_row(matrix, row, bytemuck::cast_slice_mut(words))?;
                continue;
            }
            matrix.values().copy_row(row, &mut values);
            if !dispatch!(Level::new(), _ => pack_bits(&values, words)) {
                return Ok(false);
            }
        }
        Ok(true)
    };
    let results = words.par_chunks_mut(height * stride).enumerate().map(pack_block);
    results.find_first(|result| *result != Ok(true)).unwrap_or(Ok(true))
}

/// Returns whether every value is 0 or 1.
#[inline(always)]
fn pack_bits(values: &[f32], words: &mut [u32]) -> bool {
    for (word, values) in words.iter_mut().zip(values.chunks(32)) {
        *word =
            (0..).zip(values).fold(0, |word, (bit, &value)| word | u32::from(value == 1.0) << bit);
    }
    values.iter().fold(true, |all, &value| all & ((value == 0.0) | (value == 1.0)))
}
