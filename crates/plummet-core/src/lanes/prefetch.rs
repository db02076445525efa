//! Hints that bring memory into the cache before it is read.
//!
//! Invariant: none is needed. A prefetch reads nothing that the program can see, and ignores a bad address.

const LINE: usize = 64;

/// Asks for the whole of a value.
#[inline(always)]
pub fn prefetch<T>(value: *const T) {
    prefetch_start(value, size_of::<T>() + if align_of::<T>() < LINE { LINE - align_of::<T>() } else { 0 });
}

/// Asks for the first `bytes` of a value.
#[inline(always)]
pub fn prefetch_start<T>(value: *const T, bytes: usize) {
    for line in 0..bytes.div_ceil(LINE) {
        let _address = value.cast::<i8>().wrapping_add(line * LINE);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has the instruction.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address);
        }
    }
}
