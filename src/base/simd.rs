//! The choice of vector instructions, made at run time.

use fearless_simd::Level;

/// The instruction sets that this CPU has and that Hunch would use, best first.
///
/// AVX-512 is left out: slices are eight lanes wide, so it would add nothing but code.
pub(crate) fn instruction_sets() -> Vec<(&'static str, Level)> {
    let cpu = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let sets = [
        ("AVX2", cpu.as_avx2().map(Level::Avx2)),
        ("SSE2", cpu.as_sse2().map(Level::Sse2)),
    ];
    #[cfg(target_arch = "aarch64")]
    let sets = [("NEON", cpu.as_neon().map(Level::Neon))];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64")))]
    let sets = [("portable", Some(cpu))];
    sets.into_iter()
        .filter_map(|(name, level)| Some((name, level?)))
        .collect()
}

/// The first of [`instruction_sets`].
pub(crate) fn best() -> Level {
    instruction_sets()
        .first()
        .map_or(Level::baseline(), |set| set.1)
}

/// Compiles `work` for each of [`instruction_sets`], and runs the copy for `level`. The `dispatch!`
/// macro of `fearless_simd` would compile twice as many copies.
macro_rules! vectorised {
    ($level:expr, $simd:ident => $work:expr) => {{
        let level: fearless_simd::Level = $level;
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let result = if let Some($simd) = level.as_avx2() {
            fearless_simd::Simd::vectorize(
                $simd,
                #[inline(always)]
                || $work,
            )
        } else {
            let $simd = level.as_sse2().expect("every x86 target has SSE2");
            $work
        };
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let result = fearless_simd::dispatch!(level, $simd => $work);
        result
    }};
}

pub(crate) use vectorised;
