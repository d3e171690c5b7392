//! The choice of instruction set.

/// What every processor of the target has, and the way to get its token.
macro_rules! baselines {
    ($($target:meta => $token:ident, $get:ident;)*) => {
        $(#[cfg($target)]
        use fearless_simd::$token as Baseline;
        #[cfg($target)]
        fn baseline() -> Baseline {
            fearless_simd::Level::baseline().$get().expect("the target has it")
        })*
        #[cfg(not(any($($target),*)))]
        use fearless_simd::Fallback as Baseline;
        #[cfg(not(any($($target),*)))]
        fn baseline() -> Baseline {
            Baseline::new()
        }
    };
}
baselines! {
    all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse2") => Sse2, as_sse2;
    all(target_arch = "aarch64", target_feature = "neon") => Neon, as_neon;
    all(target_arch = "wasm32", target_feature = "simd128") => WasmSimd128, as_wasm_simd128;
}

/// The instruction sets that kernels are compiled for. Eight lanes gain little from any other,
/// and each would be another copy of every kernel.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Engine {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx2(fearless_simd::Avx2),
    Baseline(Baseline),
    #[cfg(test)]
    Portable(fearless_simd::Fallback),
}

impl Default for Engine {
    /// The best that this machine has.
    fn default() -> Self {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some(avx2) =
            fearless_simd::Level::try_detect().unwrap_or(fearless_simd::Level::baseline()).as_avx2()
        {
            return Self::Avx2(avx2);
        }
        Self::Baseline(baseline())
    }
}

#[cfg(test)]
impl Engine {
    pub(crate) fn all() -> [Self; 3] {
        let portable = Self::Portable(fearless_simd::Fallback::new());
        [Self::default(), Self::Baseline(baseline()), portable]
    }
}

/// Runs `$body` compiled for the engine's instruction set, or else for the best. Only what is inlined
/// into it gains from that, which is why kernels are `#[inline(always)]`.
macro_rules! with_simd {
    ($simd:ident => $body:expr) => {
        $crate::index::simd::with_simd!($crate::index::simd::Engine::default(), $simd => $body)
    };
    ($engine:expr, $simd:ident => $body:expr) => {{
        use $crate::index::simd::Engine;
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
pub(crate) use with_simd;
