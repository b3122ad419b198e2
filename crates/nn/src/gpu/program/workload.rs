//! What a program is compiled from.

use std::ops::Range;

use burn::module::{Module, ModuleMapper, ModuleVisitor, Param, ParamId};
use burn::tensor::Tensor;

use crate::architecture::Architecture;
use crate::backend;
use crate::gpu::dataset::DatasetLayout;
use crate::storage::CpuTensor;
use crate::training::optimizer::Rule;

/// What a network is to do on the device.
pub struct Workload<'a> {
    pub architecture: &'a Architecture<'a>,
    pub parameters: ParameterTable,
    pub dataset: DatasetLayout,
    pub training: Option<TrainingConfig>,
    /// The samples that the network is applied to, after the training steps if there are any.
    pub inference_count: usize,
    /// The most words in a buffer.
    pub capacity: usize,
}

#[derive(Clone, Copy)]
pub struct TrainingConfig {
    pub rule: Rule,
    /// Whether the loss is cross-entropy, rather than the squared error against the input.
    pub has_classes: bool,
    pub label_smoothing: f32,
    pub batch_size: usize,
    pub step_count: usize,
}

/// An offset into each buffer, in words.
#[derive(Clone, Copy, Default)]
pub struct Regions {
    pub schedule: usize,
    pub data: usize,
    pub parameters: usize,
    pub work: usize,
    pub results: usize,
}

impl Regions {
    pub fn get_maximum(self) -> usize {
        self.schedule.max(self.data).max(self.parameters).max(self.work).max(self.results)
    }
}

/// A network's parameters, one after another.
#[derive(Default)]
pub struct ParameterTable {
    entries: Vec<(ParamId, Range<usize>, CpuTensor)>,
    pub length: usize,
}

impl ModuleVisitor for ParameterTable {
    fn visit_float<const D: usize>(&mut self, parameter: &Param<Tensor<D>>) {
        let (start, tensor) = (self.length, backend::primitive(parameter.val()));
        self.length += tensor.storage().len();
        self.entries.push((parameter.id, start..self.length, tensor));
    }
}

impl ParameterTable {
    pub fn new(architecture: &Architecture) -> Self {
        let mut table = Self::default();
        architecture.visit_parameters(&mut table);
        table
    }

    pub fn get_range(&self, id: ParamId) -> Range<usize> {
        let entry = self.entries.iter().find(|entry| entry.0 == id);
        entry.expect("the architecture has every parameter").1.clone()
    }

    pub fn to_words(&self) -> Vec<u32> {
        let slices = self.entries.iter().map(|entry| bytemuck::cast_slice(entry.2.storage()));
        slices.collect::<Vec<&[u32]>>().concat()
    }

    /// `network`, with its parameters taken from `values`, which has this table's layout.
    pub fn load_values<N: Module>(&self, network: N, values: &[f32]) -> N {
        struct Loader<'a>(&'a ParameterTable, &'a [f32]);

        impl ModuleMapper for Loader<'_> {
            fn map_float<const D: usize>(&mut self, old: Param<Tensor<D>>) -> Param<Tensor<D>> {
                let values = self.1[self.0.get_range(old.id)].to_vec();
                Param::from_tensor(backend::tensor(values, old.dims()))
            }
        }

        network.map(&mut Loader(self, values))
    }
}
