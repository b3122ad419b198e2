//! An activation and dropout in one pass.

use burn::tensor::Tensor;
use fearless_simd::dispatch;

use super::Ops;
use super::graph::{attach, node, primitive};
use super::tanh::tanh;
use crate::architecture::Activation;
use crate::ops::Dropout;

pub(super) fn forward(
    ops: &Ops,
    values: Tensor<2>,
    activation: Activation,
    dropout: Dropout,
) -> Tensor<2> {
    match activation {
        Activation::Identity => apply_function(ops, values, dropout, |x| (x, 1.0)),
        // NaN stays NaN.
        Activation::Relu => {
            apply_function(ops, values, dropout, |x| if x <= 0.0 { (0.0, 0.0) } else { (x, 1.0) })
        }
        Activation::Tanh | Activation::ShiftedTanh => {
            let shift = f32::from(activation == Activation::ShiftedTanh);
            apply_function(
                ops,
                values,
                dropout,
                #[inline(always)]
                move |x| {
                    let y = tanh(x);
                    (y + shift, 1.0 - y * y)
                },
            )
        }
    }
}

/// `evaluate` returns the activation's value and its derivative.
fn apply_function(
    ops: &Ops,
    values: Tensor<2>,
    dropout: Dropout,
    evaluate: impl Fn(f32) -> (f32, f32),
) -> Tensor<2> {
    let (input, shape) = (primitive(values.clone()), values.dims());
    let mut derivatives = vec![0.0; input.storage().len()];
    let output = ops.buffers.fill(shape, |out| {
        let elements = out.iter_mut().zip(&mut derivatives).zip(input.storage()).enumerate();
        dispatch!(ops.level, _ => for (index, ((out, derivative), &x)) in elements {
            let (factor, (y, dy)) = (dropout.factor(index as u32), evaluate(x));
            (*out, *derivative) = (y * factor, dy * factor);
        });
    });
    let buffers = ops.buffers.clone();
    attach(output, values.is_autodiff().then(|| [node(values)]), move |gradient| {
        let pairs = gradient.storage().iter().zip(derivatives);
        [Some(buffers.fill(shape, |out| {
            out.iter_mut().zip(pairs).for_each(|(out, (gradient, dy))| *out = gradient * dy);
        }))]
    })
}
