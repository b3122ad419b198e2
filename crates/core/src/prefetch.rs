//! Asks for memory before it is needed, so that it arrives while a product is being computed.

use fearless_simd::prelude::*;

/// Starts to load the cache line at `address`, which need not be valid. Off x86-64 it does nothing.
#[inline(always)]
pub fn prefetch<S: Simd>(simd: S, address: *const f32) {
    cfg_select! {
        target_arch = "x86_64" => {
            use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};

            fearless_simd::kernel!(
                #[inline(always)]
                fn hint(_sse2: Sse2, address: *const f32) {
                    _mm_prefetch::<_MM_HINT_T1>(address.cast());
                }
            );
            if let Some(sse2) = simd.level().as_sse2() {
                hint(sse2, address);
            }
        }
        _ => {
            let _ = (simd, address);
        }
    }
}
