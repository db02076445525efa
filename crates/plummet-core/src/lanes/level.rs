//! The choice of instruction set, made at run time.

use super::Lanes;
use super::wide::run_at;
use crate::{Error, ErrorKind, Result};
use fearless_simd::Level;

/// Work that is written once for every instruction set.
pub trait Kernel {
    type Output;
    /// Mark this `#[inline(always)]`.
    fn run<L: Lanes>(self) -> Self::Output;
}

/// A set of vector instructions that this machine has. Every one gives the same results.
#[derive(Clone, Copy, Debug)]
pub struct Simd(Level);

impl Simd {
    /// The fastest.
    #[inline]
    pub fn auto() -> Self {
        Self(Level::new())
    }

    /// The narrowest that this build has.
    pub fn baseline() -> Self {
        Self(Level::baseline())
    }

    /// All that this machine can run, narrowest first.
    pub fn available() -> Vec<Self> {
        let mut levels = vec![Self::baseline()];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        levels.extend(Level::new().as_avx2().map(|token| Self(Level::Avx2(token))));
        levels.push(Self::auto());
        levels.dedup_by_key(|level| level.name());
        levels
    }

    /// `auto`, `baseline`, or a level's [name](Simd::name).
    pub fn named(name: &str) -> Result<Self> {
        match name {
            "auto" => Ok(Self::auto()),
            "baseline" => Ok(Self::baseline()),
            _ => Self::available().into_iter().find(|level| level.name() == name).ok_or_else(|| {
                let names: Vec<&str> = Self::available().into_iter().map(Self::name).collect();
                let message = format!("no SIMD level \"{name}\" here; choose auto, baseline, {}", names.join(", "));
                Error::new(ErrorKind::Unsupported, message)
            }),
        }
    }

    /// `sse2`, `avx2`, `avx512`, `neon`, `simd128` or `scalar`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => "avx512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => "avx2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse2(_) | Level::Sse4_2(_) => "sse2",
            _ if self.0.is_fallback() => "scalar",
            _ if cfg!(target_arch = "aarch64") => "neon",
            _ => "simd128",
        }
    }

    #[doc(hidden)]
    #[inline]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        // SSE4.2 adds nothing that the kernels use, so it is not worth a copy of them.
        #[cfg(target_arch = "x86_64")]
        match (self.0.as_avx512(), self.0.as_avx2(), self.0.as_sse2()) {
            (Some(token), _, _) => run_at(token, kernel),
            (_, Some(token), _) => run_at(token, kernel),
            (_, _, token) => run_at(token.expect("every x86-64 processor has SSE2"), kernel),
        }
        #[cfg(not(target_arch = "x86_64"))]
        fearless_simd::dispatch!(self.0, token => run_at(token, kernel))
    }
}

impl Default for Simd {
    fn default() -> Self {
        Self::auto()
    }
}
