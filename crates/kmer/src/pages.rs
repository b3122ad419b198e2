//! Memory for a large matrix.

/// Zeros, in huge pages where Linux grants them. In pages of 4 KiB, first touching a matrix takes
/// longer than counting it.
pub fn zeros<T: Clone + Default>(length: usize) -> Vec<T> {
    let zeros = vec![T::default(); length];
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = zeros.as_ptr().cast::<u8>().cast_mut();
        let skipped = start.align_offset(HUGE_PAGE);
        if let Some(bytes @ HUGE_PAGE..) = size_of_val(&*zeros).checked_sub(skipped) {
            let (start, bytes) = (start.wrapping_add(skipped).cast(), bytes - bytes % HUGE_PAGE);
            // SAFETY: the range lies within the vector, and this advice changes no byte of it. If
            // it is refused, the pages just stay small.
            #[expect(unsafe_code, reason = "no safe interface advises on the memory of a `Vec`")]
            unsafe {
                libc::madvise(start, bytes, libc::MADV_HUGEPAGE);
            }
        }
    }
    zeros
}
