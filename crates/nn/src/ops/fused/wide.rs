//! A convolution, ReLU, dropout and the very wide dense layer that reads them, as one operation.
//!
//! Memory traffic bounds its speed, so neither the maps nor the dense weights' gradient is ever
//! stored whole. Burn's backward pass only leaves the output's gradient here; [`descend`] then
//! makes one pass over the weights that both carries it back and takes Adam's step.

mod maps;
mod step;

use burn::tensor::Tensor;
use rayon::prelude::*;

pub(super) use step::{Descent, descend};

use super::Ops;
use super::graph::{attach, dims, node, primitive};
use super::matrix::Matrix;
use super::vectors::{Aligned, total};
use crate::ops::Dropout;
use crate::storage::CpuTensor;
use crate::weights::Wide;
use maps::Maps;

/// The positions of a map that are made and used at a time.
const BLOCK: usize = 64;

pub(super) fn forward(ops: &Ops, rows: Tensor<2>, layer: &Wide, dropout: Dropout) -> Tensor<2> {
    let height = rows.dims()[0];
    let maps = Maps::new(ops.level, &primitive(rows), &layer.convolution, dropout);
    let output = project(ops, &maps, &primitive(layer.dense.val()), height);
    let (ops, dense) = (ops.clone(), layer.dense.val());
    attach(output, dense.is_autodiff().then(|| [node(dense)]), move |gradient| {
        ops.descent().pending = Some((maps, gradient));
        [None]
    })
}

fn project(ops: &Ops, maps: &Maps, weight: &CpuTensor, height: usize) -> CpuTensor {
    let [_, outputs] = dims(weight);
    let kernels = weight.storage().par_chunks(maps.positions * outputs).enumerate();
    let parts = kernels.map(|(kernel, weights)| {
        let mut block = Aligned::zeros(BLOCK * maps.rows);
        let mut sums = Aligned::zeros(outputs * maps.rows);
        let mut blocks = weights.chunks(BLOCK * outputs).enumerate().peekable();
        while let Some((index, weights)) = blocks.next() {
            let block = &mut block[..weights.len() / outputs * maps.rows];
            maps.write(kernel, index * BLOCK, block);
            let next = blocks.peek().map_or(&[][..], |(_, next)| next);
            let weights = Matrix::new(weights, outputs).transposed().fetching(next);
            weights.add_times(ops.level, block, &mut sums);
        }
        sums
    });
    let sums = total(parts.collect());
    ops.buffers.matrix([height, outputs], |row, output| sums[output * maps.rows + row])
}
