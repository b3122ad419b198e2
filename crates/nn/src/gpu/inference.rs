//! Applying a network on the GPU.

use ribolearn_core::{Rows, Storage};

use super::adapter::open_adapter;
use super::dataset::pack_dataset;
use super::group::{FIRST_REGIONS, Group};
use super::program::{ParameterTable, Program, Workload};
use super::schedule::encode_inference;
use super::scheduler::lock_device;
use crate::Error;
use crate::architecture::Architecture;
use crate::inputs::Inputs;

/// The most input or output values on the device at a time, if its buffers hold twice as many.
const MAX_CHUNK_WORDS: usize = 1 << 26;

/// The outputs for every row, in row-major order.
pub(crate) fn run_inference<S: Storage>(
    architecture: &Architecture,
    inputs: &Inputs<S>,
) -> Result<Vec<f32>, Error> {
    let (adapter, row_count) = (open_adapter()?, inputs.matrix.row_count());
    let output_count = architecture.get_output_count();
    let row_words = output_count.max(inputs.matrix.schema().len());
    let chunk_length = (MAX_CHUNK_WORDS.min(adapter.capacity / 2) / row_words).max(1);
    let mut outputs = Vec::with_capacity(row_count * output_count);
    for start in (0..row_count).step_by(chunk_length) {
        let samples = start..row_count.min(start + chunk_length);
        let inference_count = samples.len();
        let (dataset, mut data) = pack_dataset(inputs, samples, None, adapter.capacity)?;
        let (parameters, capacity) = (ParameterTable::new(architecture), adapter.capacity);
        let workload = Workload {
            architecture,
            parameters,
            dataset,
            training: None,
            inference_count,
            capacity,
        };
        let program = Program::new(&workload, FIRST_REGIONS);
        let schedule =
            encode_inference(&Vec::from_iter(0..inference_count), program.phases[1].batch_size);

        let _lock = lock_device();
        let results = Group::new(adapter).and_then(|mut group| {
            group.add_program(&workload, &program, &mut data)?;
            group.run_schedules(&[(&program, &schedule)])
        });
        adapter.release_memory();
        outputs.extend(&results?[..inference_count * output_count]);
    }
    Ok(outputs)
}
