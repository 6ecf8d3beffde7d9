//! Chooses the vectors that a kernel runs on.
//!
//! Each level is one more copy of a kernel to build and to link. So on x86 a kernel has two, for
//! AVX2 and for the baseline, and elsewhere only the one that the target always has.

use fearless_simd::{Level, Simd};

/// The best vector level that is known to be there. Without `std`, that is the target's own.
#[inline]
pub(crate) fn level() -> Level {
    #[cfg(test)]
    if let Some(forced) = super::tests::FORCED.get() {
        return forced;
    }
    Level::try_detect().unwrap_or(Level::baseline())
}

/// The vectors that the target always has. Using them needs no test and no call.
#[inline(always)]
pub(super) fn baseline() -> impl Simd {
    let level = const { Level::baseline() };
    let simd = cfg_select! {
        target_feature = "sse2" => level.as_sse2(),
        all(target_arch = "aarch64", target_feature = "neon") => level.as_neon(),
        target_feature = "simd128" => level.as_wasm_simd128(),
        _ => level.is_fallback().then(fearless_simd::Fallback::new),
    };
    simd.expect("the target has it")
}

/// Vectors that can shuffle bytes in one step, if the machine has any.
#[inline(always)]
pub(super) fn shuffling() -> Option<impl Simd> {
    cfg_select! {
        target_feature = "sse2" => level().as_avx2(),
        _ => (!level().is_fallback()).then(baseline),
    }
}

/// Keeps what few machines run out of its caller.
#[cfg_attr(target_feature = "sse2", cold, inline(never))]
#[cfg_attr(not(target_feature = "sse2"), inline(always))]
pub(super) fn rarely<R>(run: impl FnOnce() -> R) -> R {
    run()
}

/// Compiles an expression with the instructions of a level.
macro_rules! vectorize {
    ($level:expr, $simd:pat => $kernel:expr) => {{
        let simd = $level;
        fearless_simd::Simd::vectorize(
            simd,
            #[inline(always)]
            || {
                let $simd = simd;
                $kernel
            },
        )
    }};
}
pub(super) use vectorize;

/// Runs a kernel on the machine's vectors. One that shuffles bytes can name a plain loop
/// after `else`, which is smaller and quicker than shuffles that are emulated.
macro_rules! dispatch {
    ($simd:pat => $kernel:expr) => {
        cfg_select! {
            target_feature = "sse2" => $crate::kernels::level::dispatch!($simd => $kernel, else {
                let $simd = $crate::kernels::level::baseline();
                $kernel
            }),
            _ => $crate::kernels::level::vectorize!($crate::kernels::level::baseline(), $simd => $kernel),
        }
    };
    ($simd:pat => $kernel:expr, else $plain:expr) => {
        match $crate::kernels::level::shuffling() {
            Some(simd) => $crate::kernels::level::vectorize!(simd, $simd => $kernel),
            None => $crate::kernels::level::rarely(|| $plain),
        }
    };
}
pub(super) use dispatch;

/// Runs a kernel on AVX-512 if it is there, and else on the given level. It is for the few that
/// gain by it.
macro_rules! widest {
    ($level:expr, $simd:pat => $kernel:expr) => {
        match $crate::kernels::level::level() {
            #[cfg(target_feature = "sse2")]
            level if let Some(simd) = level.as_avx512() => {
                $crate::kernels::level::vectorize!(simd, $simd => $kernel)
            }
            _ => $crate::kernels::level::vectorize!($level, $simd => $kernel),
        }
    };
}
pub(super) use widest;
