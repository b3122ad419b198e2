//! Applying a network to any number of rows.

use ndarray::Array2;
use rayon::prelude::*;
use ribolearn_core::{DenseMatrix, FeatureMatrix, Names, Rows, Storage};

use crate::architecture::Architecture;
use crate::forward::run_forward;
use crate::inputs::{Columns, Inputs};
use crate::limits::INFERENCE_ROWS;
use crate::ops::{Operations, operations};
use crate::{Error, backend};

/// With up to this many features, a batch is too small to share among threads, so each gets its own.
const MAX_NARROW_FEATURE_COUNT: usize = 2_048;

/// The outputs for each row of `matrix`, named by `schema`, after `finish_row` has altered them.
pub(crate) fn apply_network<S: Storage>(
    architecture: &Architecture,
    matrix: &FeatureMatrix<S>,
    columns: &Columns,
    schema: &Names,
    finish_row: impl Fn(&mut [f32]) + Sync,
) -> Result<DenseMatrix, Error> {
    let inputs = Inputs { matrix, variants: &[], columns };
    let mut values = compute_outputs(architecture, &inputs)?;
    let rows = values.par_chunks_mut(schema.len()).with_min_len(16 * INFERENCE_ROWS);
    rows.for_each(&finish_row);
    if let Some(index) = values.iter().position(|value| !value.is_finite()) {
        return Err(Error::NonFiniteOutput { id: matrix.ids()[index / schema.len()].clone() });
    }
    let values = Array2::from_shape_vec((matrix.row_count(), schema.len()), values);
    let values = values.expect("there is an output for each row and column");
    Ok(DenseMatrix::new(matrix.ids().clone(), schema.clone(), values)?)
}

fn compute_outputs<S: Storage>(
    architecture: &Architecture,
    inputs: &Inputs<S>,
) -> Result<Vec<f32>, Error> {
    #[cfg(feature = "wgpu")]
    if crate::Device::current() == crate::Device::Wgpu {
        return crate::gpu::run_inference(architecture, inputs);
    }
    let rows = Vec::from_iter(0..inputs.matrix.row_count());
    let is_narrow = inputs.matrix.schema().len() <= MAX_NARROW_FEATURE_COUNT;
    let chunk_length = if is_narrow { 4 * INFERENCE_ROWS } else { rows.len().max(1) };
    let chunks = rows.par_chunks(chunk_length);
    let chunks = chunks
        .map_init(operations, |ops, rows| run_cpu_inference(architecture, inputs, rows, &**ops));
    // In order, so that the error reported does not depend on the threads.
    Ok(chunks.collect::<Vec<_>>().into_iter().collect::<Result<Vec<_>, _>>()?.concat())
}

/// The outputs for `rows`, in row-major order, computed on the CPU.
pub(crate) fn run_cpu_inference<S: Storage>(
    architecture: &Architecture,
    inputs: &Inputs<S>,
    rows: &[usize],
    ops: &dyn Operations,
) -> Result<Vec<f32>, Error> {
    let (width, feature_count) = (architecture.get_output_count(), inputs.matrix.schema().len());
    let mut values = Vec::with_capacity(rows.len() * width);
    for rows in rows.chunks(INFERENCE_ROWS) {
        let batch = inputs.gather_rows(rows, INFERENCE_ROWS)?;
        let batch = backend::tensor(batch, [INFERENCE_ROWS, feature_count]);
        let outputs = run_forward(architecture, batch, ops, None);
        values.extend(&backend::primitive(outputs).storage()[..rows.len() * width]);
    }
    Ok(values)
}
