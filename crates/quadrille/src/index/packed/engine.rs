//! The choice of instruction set.

use fearless_simd::Level;

/// What every processor of the target has.
mod baseline {
    #[cfg(not(any(
        all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse2"),
        all(target_arch = "aarch64", target_feature = "neon"),
        all(target_arch = "wasm32", target_feature = "simd128"),
    )))]
    pub(in super::super) use fearless_simd::Fallback as Token;
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    pub(in super::super) use fearless_simd::Neon as Token;
    #[cfg(all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse2"))]
    pub(in super::super) use fearless_simd::Sse2 as Token;
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    pub(in super::super) use fearless_simd::WasmSimd128 as Token;

    #[allow(unreachable_code, unused_variables, reason = "each target takes one of the ways out")]
    pub(super) fn token() -> Token {
        let level = super::Level::baseline();
        #[cfg(all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse2"))]
        return level.as_sse2().expect("the target has SSE2");
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        return level.as_neon().expect("the target has NEON");
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        return level.as_wasm_simd128().expect("the target has SIMD");
        #[cfg(not(any(
            all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse2"),
            all(target_arch = "aarch64", target_feature = "neon"),
            all(target_arch = "wasm32", target_feature = "simd128"),
        )))]
        Token::new()
    }
}

/// The instruction sets that kernels are compiled for. Eight lanes gain little from any other,
/// and each would be another copy of every kernel.
#[derive(Clone, Copy, Debug)]
pub(super) enum Engine {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx2(fearless_simd::Avx2),
    Baseline(baseline::Token),
    #[cfg(test)]
    Portable(fearless_simd::Fallback),
}

impl Default for Engine {
    /// The best that this machine has.
    fn default() -> Self {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some(avx2) = Level::try_detect().unwrap_or(Level::baseline()).as_avx2() {
            return Self::Avx2(avx2);
        }
        Self::Baseline(baseline::token())
    }
}

#[cfg(test)]
impl Engine {
    pub(super) fn all() -> [Self; 3] {
        let portable = Self::Portable(fearless_simd::Fallback::new());
        [Self::default(), Self::Baseline(baseline::token()), portable]
    }
}

/// Runs `$body` compiled for the engine's instruction set. Only what is inlined into it gains
/// from that, which is why kernels are `#[inline(always)]`.
macro_rules! with_simd {
    ($engine:expr, $simd:ident => $body:expr) => {{
        use $crate::index::packed::engine::Engine;
        match $engine {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Engine::Avx2($simd) => fearless_simd::Simd::vectorize(
                $simd,
                #[inline(always)]
                || $body,
            ),
            Engine::Baseline($simd) => fearless_simd::Simd::vectorize(
                $simd,
                #[inline(always)]
                || $body,
            ),
            #[cfg(test)]
            Engine::Portable($simd) => fearless_simd::Simd::vectorize(
                $simd,
                #[inline(always)]
                || $body,
            ),
        }
    }};
}
pub(super) use with_simd;
