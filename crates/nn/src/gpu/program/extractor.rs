//! The launches that gather a batch and take it to the dense layers.

use super::builder::{Activations, Builder};
use super::dense::{Connection, InputLayer};
use super::launch::Launch;
use super::products::{view_columns, view_rows};
use crate::architecture::{Activation, Branches, Dense, Extractor};
use crate::gpu::kernels::Kernel;
use crate::gpu::kernels::convolution::Convolution;
use crate::gpu::kernels::gather::Gather;
use crate::gpu::kernels::lstm::{Lstm, get_chunk_length};
use crate::gpu::kernels::matmul::Operand;
use crate::gpu::kernels::task::{WORKGROUP_SIZE, encode_float};
use crate::ops::{get_noise_scale, padded};
use crate::weights::{Layer, Recurrent};

/// The most channels that one thread of a convolution computes.
const MAX_CHANNEL_BLOCK: usize = 10;

pub(super) fn add_gather(builder: &mut Builder) -> Activations {
    let (dataset, data) = (builder.workload.dataset, builder.offsets.data);
    let (width, [means, order, _]) = (dataset.feature_count, dataset.get_offsets());
    let values = builder.allocate_words(builder.batch_size * width);
    let noise = match (builder.workload.architecture.extractor, builder.training) {
        (Extractor::Identity { noise }, Some(_)) => noise,
        _ => 0.0,
    };
    let task = Gather {
        feature_count: width,
        samples: data,
        means: data + means,
        order: data + order,
        stride: dataset.get_stride(),
        is_binary: dataset.is_binary.into(),
        noise_scale: encode_float(get_noise_scale(noise)),
        output: values,
    };
    let workgroup_count = builder.batch_size * width.div_ceil(WORKGROUP_SIZE);
    builder.forward.push(Launch::new(Kernel::Gather, workgroup_count, task.encode()));
    Activations { values, gradient: 0, is_pooled: false, width }
}

/// Returns the dense layer that reads the extractor's outputs, and the layers after it.
pub(super) fn add_extractor<'a>(
    builder: &mut Builder<'a>,
    batch: Activations,
) -> (InputLayer<'a>, &'a [Dense<'a>]) {
    let architecture = builder.workload.architecture;
    let features = match architecture.extractor {
        Extractor::Identity { .. } => batch,
        Extractor::Convolutions(layers) => {
            layers.iter().fold(batch, |inputs, layer| add_convolution(builder, layer, inputs, None))
        }
        Extractor::Branches(Branches { wide, dropout_rate, lstm, bias }) => {
            let inputs = add_convolution(builder, &wide.convolution, batch, Some(dropout_rate));
            let mut connections =
                vec![Connection { inputs, weight: &wide.dense, is_transposed: true }];
            if let Some((recurrent, weight)) = lstm {
                let inputs = add_lstm(builder, recurrent, batch);
                connections.push(Connection { inputs, weight, is_transposed: false });
            }
            let layer =
                InputLayer { connections, bias, activation: Activation::Relu, dropout_rate: 0.0 };
            return (layer, &architecture.dense);
        }
    };
    (InputLayer::from_dense(&architecture.dense[0], features), &architecture.dense[1..])
}

/// With a `dropout_rate`, the layer has ReLU and dropout. Without, it has pooling and tanh.
fn add_convolution(
    builder: &mut Builder,
    layer: &Layer<3>,
    inputs: Activations,
    dropout_rate: Option<f32>,
) -> Activations {
    let ([kernel_count, channel_count, width], batch_size) =
        (layer.weight.dims(), builder.batch_size);
    let (is_pooled, input_length) = (dropout_rate.is_none(), inputs.width / channel_count);
    let pool = if is_pooled { 2 } else { 1 };
    let output_length = (input_length + 1 - width) / pool;
    let outputs = builder.allocate_activations(kernel_count * output_length, is_pooled);
    let (dropout_threshold, dropout_scale) = builder.encode_dropout(dropout_rate.unwrap_or(0.0));
    let task = Convolution {
        weight: builder.locate_parameter(&layer.weight),
        bias: builder.locate_parameter(&layer.bias),
        input: inputs.values,
        channel_count,
        input_length,
        output: outputs.values,
        kernel_count,
        output_length,
        is_training: builder.training.is_some().into(),
        gradient: outputs.gradient,
        input_gradient: inputs.gradient,
        dropout_threshold,
        dropout_scale,
        dropout_stride: padded(batch_size),
    };
    let plan_blocks = |channels: usize, length: usize| {
        let block = channels.div_ceil(channels.div_ceil(MAX_CHANNEL_BLOCK));
        (block, batch_size * channels.div_ceil(block) * length.div_ceil(WORKGROUP_SIZE))
    };
    let (block, workgroup_count) = plan_blocks(kernel_count, output_length);
    builder.forward.push(Launch::new(
        Kernel::Convolution { width, block, is_pooled },
        workgroup_count,
        task.encode(),
    ));
    if inputs.is_pooled {
        let (block, workgroup_count) = plan_blocks(channel_count, input_length);
        builder.backward.push(Launch::new(
            Kernel::ConvolutionBackward { width, block },
            workgroup_count,
            task.encode(),
        ));
    }

    let depth = pool * output_length;
    let gradient = Operand {
        batch_stride: kernel_count * depth,
        ..view_rows(outputs.gradient, kernel_count, depth)
    };
    let windows = view_rows(inputs.values, channel_count * width, input_length);
    let windows = Operand { run_length: width, batch_stride: inputs.width, ..windows };
    builder.add_gradient(
        Some(&layer.weight),
        Some(&layer.bias),
        [gradient, windows],
        [batch_size, depth],
    );
    outputs
}

fn add_lstm(builder: &mut Builder, layer: &Recurrent, inputs: Activations) -> Activations {
    let (Recurrent { gates, attention }, batch_size) = (layer, builder.batch_size);
    let ([_, units], is_training) = (attention.weight.dims(), builder.training.is_some());
    let frame_count = (inputs.width + 1).next_multiple_of(get_chunk_length(units));
    let outputs = builder.allocate_activations(units, false);
    let task = Lstm {
        weight: builder.locate_parameter(&gates.weight),
        bias: builder.locate_parameter(&gates.bias),
        attention_weight: builder.locate_parameter(&attention.weight),
        attention_bias: builder.locate_parameter(&attention.bias),
        input: inputs.values,
        step_count: inputs.width,
        frame_count,
        output: outputs.values,
        gradient: outputs.gradient,
        states: builder.allocate_tape(frame_count * (units + 1)),
        cells: builder.allocate_tape(frame_count * units),
        gates: builder.allocate_tape(frame_count * 4 * units),
        scores: builder.allocate_tape(frame_count),
        attention: builder.allocate_tape(frame_count),
        totals: builder.allocate_tape(1),
    };
    builder.forward.push(Launch::new(
        Kernel::Lstm { units, is_training },
        batch_size,
        task.encode(),
    ));
    builder.backward.push(Launch::new(Kernel::LstmBackward { units }, batch_size, task.encode()));
    let workgroup_count = batch_size * frame_count.div_ceil(WORKGROUP_SIZE);
    builder.backward.push(Launch::new(
        Kernel::AttentionBackward { units },
        workgroup_count,
        task.encode(),
    ));

    let (states, sizes) = (view_columns(task.states, units + 1), [1, batch_size * frame_count]);
    let operands = [view_columns(task.gates, 4 * units), states];
    builder.add_gradient(Some(&gates.weight), Some(&gates.bias), operands, sizes);
    let operands = [view_columns(task.scores, 1), Operand { stored_count: units, ..states }];
    builder.add_gradient(Some(&attention.weight), Some(&attention.bias), operands, sizes);
    outputs
}
