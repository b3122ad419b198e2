//! A kernel's own backward pass, as a step in burn's graph of gradients.

use std::fmt;

use burn::backend::autodiff::checkpoint::{base::Checkpointer, strategy::NoCheckpointing};
use burn::backend::autodiff::grads::Gradients;
use burn::backend::autodiff::ops::{Backward, NodeGuard, Ops};
use burn::backend::tensor::FloatTensor;
use burn::backend::{Autodiff, Backend};

use crate::storage::{CpuTensor, Primitive};

/// `output` as the child of `parents`, whose gradients `backward` gives from its own.
pub(super) fn create_node<B: Backend, const N: usize>(
    output: CpuTensor,
    parents: [NodeGuard; N],
    backward: impl FnOnce(CpuTensor) -> [Option<CpuTensor>; N] + Send + 'static,
) -> FloatTensor<Autodiff<B>>
where
    FloatTensor<B>: Primitive,
{
    let backward = move |gradient: FloatTensor<B>| {
        backward(gradient.into_storage()).map(|gradient| gradient.map(Primitive::from_storage))
    };
    let step = Backward::<B, N>::prepare::<NoCheckpointing>(Step(backward), parents);
    step.compute_bound().stateless(Primitive::from_storage(output))
}

struct Step<F>(F);

impl<B: Backend, F, const N: usize> Backward<B, N> for Step<F>
where
    F: FnOnce(FloatTensor<B>) -> [Option<FloatTensor<B>>; N] + Send + 'static,
{
    type State = ();

    fn backward(self, ops: Ops<(), N>, all: &mut Gradients, _: &mut Checkpointer) {
        let gradients = self.0(all.consume::<B>(&ops.node));
        for (parent, gradient) in ops.parents.into_iter().zip(gradients) {
            if let (Some(parent), Some(gradient)) = (parent, gradient) {
                all.register::<B>(parent.id, gradient);
            }
        }
    }
}

impl<F> fmt::Debug for Step<F> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("FusedStep")
    }
}
