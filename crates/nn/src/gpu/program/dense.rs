//! The launches of the dense layers and the loss.

use burn::module::Param;
use burn::tensor::Tensor;

use super::builder::{Activations, Builder};
use super::launch::Launch;
use super::products::{ProductPlan, plan_launch, view_columns, view_rows};
use crate::architecture::{Activation, Dense};
use crate::gpu::kernels::Kernel;
use crate::gpu::kernels::head::{Head, HeadLayer};
use crate::gpu::kernels::matmul::{Epilogue, Operand};
use crate::gpu::kernels::task::encode_float;

/// The most weights of a first layer that one workgroup applies to its row.
const MAX_HEAD_WEIGHTS: usize = 1 << 18;

/// Weights, and the activations that they read.
pub(super) struct Connection<'a> {
    pub inputs: Activations,
    pub weight: &'a Param<Tensor<2>>,
    /// Whether `weight` is `[inputs, outputs]`.
    pub is_transposed: bool,
}

/// A dense layer that adds up one or more connections.
pub(super) struct InputLayer<'a> {
    pub connections: Vec<Connection<'a>>,
    pub bias: &'a Param<Tensor<1>>,
    pub activation: Activation,
    pub dropout_rate: f32,
}

impl<'a> InputLayer<'a> {
    pub fn from_dense(dense: &Dense<'a>, inputs: Activations) -> Self {
        let Dense { layer, activation, dropout_rate } = *dense;
        let connections = vec![Connection { inputs, weight: &layer.weight, is_transposed: false }];
        Self { connections, bias: &layer.bias, activation, dropout_rate }
    }
}

/// Adds `first`, which reads `batch` or the extractor's outputs, and then the layers `rest`.
pub(super) fn add_layers(
    builder: &mut Builder,
    batch: Activations,
    (first, rest): (InputLayer, &[Dense]),
) {
    let Connection { inputs, weight, .. } = first.connections[0];
    let reads_batch = inputs.values == batch.values;
    let (mut fields, mut outputs) = add_layer(builder, &first);
    if !reads_batch || weight.dims().iter().product::<usize>() > MAX_HEAD_WEIGHTS {
        (fields.input, fields.part_count) = add_tiled_forward(builder, &first, outputs);
    }
    if !reads_batch {
        add_tiled_backward(builder, &first, outputs);
    }
    let mut layers = vec![fields.encode()];
    for dense in rest {
        (fields, outputs) = add_layer(builder, &InputLayer::from_dense(dense, outputs));
        layers.push(fields.encode());
    }
    let Builder { workload, offsets, training, batch_size, .. } = *builder;
    let head = Head {
        layer_count: layers.len(),
        batch_size,
        is_training: training.is_some().into(),
        has_classes: training.is_some_and(|config| config.has_classes).into(),
        classes: offsets.data + workload.dataset.get_offsets()[2],
        label_smoothing: encode_float(training.map_or(0.0, |config| config.label_smoothing)),
        batch: batch.values,
        results: offsets.results,
    };
    builder.forward.push(Launch::new(
        Kernel::Head,
        batch_size,
        [head.encode(), layers.concat()].concat(),
    ));
}

/// Allocates the layer's outputs and adds its gradients.
fn add_layer(builder: &mut Builder, layer: &InputLayer) -> (HeadLayer, Activations) {
    let [output_count] = layer.bias.dims();
    let outputs = builder.allocate_activations(output_count, false);
    let (gradient, sizes) = (view_columns(outputs.gradient, output_count), [1, builder.batch_size]);
    let mut bias = Some(layer.bias);
    for &Connection { inputs, weight, is_transposed } in &layer.connections {
        let inputs = view_columns(inputs.values, inputs.width);
        if is_transposed {
            builder.add_gradient(Some(weight), None, [inputs, gradient], sizes);
        } else {
            builder.add_gradient(Some(weight), bias.take(), [gradient, inputs], sizes);
        }
    }
    if bias.is_some() {
        builder.add_gradient::<2>(
            None,
            bias,
            [gradient, Operand { stored_count: 0, ..gradient }],
            sizes,
        );
    }
    let Connection { inputs, weight, .. } = layer.connections[0];
    let (dropout_threshold, dropout_scale) = builder.encode_dropout(layer.dropout_rate);
    let fields = HeadLayer {
        weight: builder.locate_parameter(weight),
        bias: builder.locate_parameter(layer.bias),
        input_count: inputs.width,
        output_count,
        input: inputs.values,
        part_count: 0,
        output: outputs.values,
        gradient: outputs.gradient,
        activation: layer.activation as usize,
        dropout_threshold,
        dropout_scale,
    };
    (fields, outputs)
}

/// The connection's weights, indexed by output along the product's side, and then by input.
fn view_weights(builder: &Builder, connection: &Connection) -> [Operand; 2] {
    let (offset, [rows, columns]) =
        (builder.locate_parameter(connection.weight), connection.weight.dims());
    let (by_row, by_column) = (view_rows(offset, rows, columns), view_columns(offset, columns));
    if connection.is_transposed { [by_column, by_row] } else { [by_row, by_column] }
}

/// Returns the offset of the parts of the layer's sums, and their number.
fn add_tiled_forward(
    builder: &mut Builder,
    layer: &InputLayer,
    outputs: Activations,
) -> (usize, usize) {
    let (row_count, first_part) = (builder.batch_size, builder.offsets.work);
    let plans = Vec::from_iter(layer.connections.iter().map(|connection| {
        let inputs = view_rows(connection.inputs.values, row_count, connection.inputs.width);
        let shape = [row_count, outputs.width, connection.inputs.width];
        let mut plan = ProductPlan::new(shape, [inputs, view_weights(builder, connection)[0]]);
        plan.split_depth(1);
        plan.product.output =
            builder.allocate_words(plan.count_parts() * row_count * outputs.width);
        plan
    }));
    builder.forward.push(plan_launch(&plans, Epilogue::ForwardParts));
    (first_part, plans.iter().map(ProductPlan::count_parts).sum())
}

fn add_tiled_backward(builder: &mut Builder, layer: &InputLayer, outputs: Activations) {
    let gradient = view_rows(outputs.gradient, builder.batch_size, outputs.width);
    let plans = Vec::from_iter(layer.connections.iter().map(|connection| {
        let shape = [builder.batch_size, connection.inputs.width, outputs.width];
        let mut plan = ProductPlan::new(shape, [gradient, view_weights(builder, connection)[1]]);
        plan.product.output = connection.inputs.gradient;
        plan.product.is_pooled = connection.inputs.is_pooled.into();
        plan
    }));
    builder.backward.push(plan_launch(&plans, Epilogue::InputGradient));
}
