//! Joins a kernel to burn's tensors and to its graph of gradients.

use burn::backend::Autodiff;
use burn::backend::autodiff::ops::NodeGuard;
use burn::tensor::{Gradients, Tensor};

use super::node::create_node;
pub(super) use crate::backend::primitive;
use crate::storage::{CpuTensor, SAME_BACKEND, with_cpu_backend};
use crate::weights::Layer;

/// What a layer's kernel reads. Each is contiguous.
pub(super) struct Operands {
    pub input: CpuTensor,
    pub weight: CpuTensor,
    pub bias: CpuTensor,
    /// Whether the backward pass must give the input's gradient, which a first layer need not.
    pub input_is_tracked: bool,
}

/// The gradients of the input, if it is tracked, of the weight and of the bias.
pub(super) type OperandGradients = [Option<CpuTensor>; 3];

/// Runs `kernel`, which returns its output and its backward pass. In training, that pass is later
/// called with the output's gradient.
pub(super) fn record<const D: usize, B>(
    input: Tensor<D>,
    layer: &Layer<D>,
    kernel: impl FnOnce(Operands) -> (CpuTensor, B),
) -> Tensor<D>
where
    B: FnOnce(CpuTensor) -> OperandGradients + Send + 'static,
{
    let (weight, bias) = (layer.weight.val(), layer.bias.val());
    let (output, backward) = kernel(Operands {
        input_is_tracked: input.is_tracked(),
        input: primitive(input.clone()),
        weight: primitive(weight.clone()),
        bias: primitive(bias.clone()),
    });
    let parents = weight.is_autodiff().then(|| [node(input), node(weight), node(bias)]);
    attach(output, parents, backward)
}

/// `output` as a tensor. In training it has `parents`, whose gradients `backward` gives.
pub(super) fn attach<const D: usize, const N: usize>(
    output: CpuTensor,
    parents: Option<[NodeGuard; N]>,
    backward: impl FnOnce(CpuTensor) -> [Option<CpuTensor>; N] + Send + 'static,
) -> Tensor<D> {
    let Some(parents) = parents else { return output.into_tensor() };
    with_cpu_backend!(B => Tensor::from_primitive::<Autodiff<B>>(create_node::<B, N>(output, parents, backward)))
}

/// The gradients of all parameters, given the `gradient` of the loss with respect to `outputs`.
pub(crate) fn backpropagate(outputs: Tensor<2>, gradient: Vec<f32>) -> Gradients {
    let gradient = CpuTensor::from_vec(gradient, &outputs.dims());
    let root = CpuTensor::from_vec(vec![0.0], &[1]);
    attach::<1, 1>(root, Some([node(outputs)]), |_| [Some(gradient)]).backward()
}

/// The node of `tensor` in the graph.
pub(super) fn node<const D: usize>(tensor: Tensor<D>) -> NodeGuard {
    let tensor = tensor.autodiff();
    with_cpu_backend!(B => tensor.try_into_primitive::<Autodiff<B>>().expect(SAME_BACKEND).node())
}

/// The shape of a tensor of rank `D`.
pub(super) fn dims<const D: usize>(tensor: &CpuTensor) -> [usize; D] {
    tensor.shape().try_into().expect("the tensor has rank D")
}
