//! Max-pooling by 2 and tanh, as loops that the compiler vectorises.
//!
//! Each loop ends with `map`; the other slices may be longer.

use fearless_simd::{Level, dispatch};

use super::tanh::tanh;

/// Pools `map`, adds `bias` and applies tanh. The first of a pair wins a tie, as in burn.
pub(super) fn pool_tanh(map: &[f32], bias: f32, out: &mut [f32], second_won: &mut [bool]) {
    let pools = map.as_chunks().0.iter().zip(out).zip(second_won);
    dispatch!(Level::new(), _ => for ((&[first, second], out), second_won) in pools {
        *second_won = second > first;
        *out = tanh(if second > first { second } else { first } + bias);
    });
}

/// Sends each output's gradient back through tanh to the position that won its pool.
pub(super) fn unpool(output: &[f32], second_won: &[bool], gradient: &[f32], map: &mut [f32]) {
    let pools = map.as_chunks_mut().0.iter_mut().zip(output).zip(second_won).zip(gradient);
    dispatch!(Level::new(), _ => for (((pair, output), &second_won), gradient) in pools {
        let slope = gradient * (1.0 - output * output);
        let second = if second_won { slope } else { 0.0 };
        *pair = [slope - second, second];
    });
}
