//! Fetching memory before it is needed.

/// Asks for any address to be brought into the nearest cache, or with `SOON` false, the next one. It
/// does nothing where the processor has no safe way to.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub(crate) fn prefetch<const SOON: bool, T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        use core::arch::x86_64::{_MM_HINT_T0, _MM_HINT_T1, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn fetch(_sse2: Sse2, address: *const i8, soon: bool) {
                if soon {
                    _mm_prefetch::<_MM_HINT_T0>(address);
                } else {
                    _mm_prefetch::<_MM_HINT_T1>(address);
                }
            }
        );
        fetch(sse2, address.cast(), SOON);
    }
}

/// Asks for some cache lines, counting from an address.
#[inline(always)]
pub(crate) fn prefetch_lines<T>(item: *const T, lines: core::ops::Range<usize>) {
    lines.for_each(|line| prefetch::<true, _>(item.cast::<[u8; 64]>().wrapping_add(line)));
}
