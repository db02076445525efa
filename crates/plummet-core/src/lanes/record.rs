//! Structs of plain numbers, seen one at a time or eight abreast.
//!
//! Invariant: a [`Record`] is nothing but `f32`s, without padding, and its wide form is as many [`Row`]s in the same
//! order. The `record!` macro is the only way in which structs get the trait, and it checks this at compile time.

use super::{LANES, Lanes, Row};
use std::mem::MaybeUninit;
use std::ptr;

/// A value made of `f32`s alone, which therefore has a form over lanes.
///
/// # Safety
/// The module's invariant must hold. Declare structs with `record!`.
pub unsafe trait Record: Copy + Send + Sync + 'static {
    /// The same struct with `R` in the place of every `f32`.
    type Of<R: Copy>: Copy;
    /// How many numbers it holds.
    const LEN: usize = size_of::<Self>() / size_of::<f32>();

    /// Zero in every number.
    #[inline(always)]
    fn zeroed() -> Self {
        // SAFETY: all bits clear is a valid `f32`.
        unsafe { std::mem::zeroed() }
    }
}

/// The record `T` over the lanes `L`.
pub type Wide<T, L> = <T as Record>::Of<L>;

// SAFETY: one `f32`.
unsafe impl Record for f32 {
    type Of<R: Copy> = R;
}

// SAFETY: arrays have no padding, and keep their order.
unsafe impl<T: Record, const N: usize> Record for [T; N] {
    type Of<R: Copy> = [T::Of<R>; N];
}

/// Declares a struct that is generic over its number type `R`, and makes it a [`Record`].
#[doc(hidden)]
#[macro_export]
macro_rules! record {
    (
        $(#[$meta:meta])* $vis:vis struct $name:ident<R $(, const $count:ident: usize)?> {
            $($(#[$doc:meta])* $field_vis:vis $field:ident: $type:ty,)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy)]
        #[repr(C)]
        $vis struct $name<R $(, const $count: usize)?> { $($(#[$doc])* $field_vis $field: $type,)* }

        #[allow(unsafe_code)]
        // SAFETY: the struct is `repr(C)`, and the check below admits only fields that are records over `R`.
        unsafe impl$(<const $count: usize>)? $crate::lanes::Record for $name<f32 $(, $count)?> {
            type Of<R: Copy> = $name<R $(, $count)?>;
        }

        const _: () = {
            fn same<T: $crate::lanes::Record>(_: T, _: T::Of<$crate::lanes::Row>) {}
            $(const $count: usize = 1;)?
            let _ = |one: $name<f32 $(, $count)?>, wide: $name<$crate::lanes::Row $(, $count)?>| {
                $(same(one.$field, wide.$field);)*
            };
        };
    };
}

/// Eight records in memory, field by field.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Bundle<T: Record>(pub Wide<T, Row>);

// SAFETY: a bundle is plain numbers.
unsafe impl<T: Record> Send for Bundle<T> {}
// SAFETY: as above.
unsafe impl<T: Record> Sync for Bundle<T> {}

impl<T: Record> Default for Bundle<T> {
    fn default() -> Self {
        // SAFETY: all bits clear is a valid `Row`.
        unsafe { std::mem::zeroed() }
    }
}

impl<T: Record> Bundle<T> {
    /// The records, ready for arithmetic.
    #[inline(always)]
    pub fn wide<L: Lanes>(&mut self) -> &mut Wide<T, L> {
        // SAFETY: `L` has the layout of a `Row`, and any bits are valid in both.
        unsafe { &mut *ptr::from_mut(self).cast() }
    }
}

/// Brings eight records together. Their length must be a multiple of four.
#[inline(always)]
pub fn gather<T: Record, L: Lanes>(records: [&T; LANES]) -> Wide<T, L> {
    const { assert!(T::LEN.is_multiple_of(4)) };
    let mut wide = MaybeUninit::<Wide<T, L>>::uninit();
    for quad in 0..T::LEN / 4 {
        let mut quads = [&[0.0; 4]; LANES];
        for lane in 0..LANES {
            // SAFETY: the record is `T::LEN` numbers long.
            quads[lane] = unsafe { &*ptr::from_ref(records[lane]).cast::<[f32; 4]>().add(quad) };
        }
        // SAFETY: the wide form is `T::LEN` lanes long.
        unsafe { wide.as_mut_ptr().cast::<[L; 4]>().add(quad).write(L::from_quads(quads)) };
    }
    // SAFETY: the loop has written every number.
    unsafe { wide.assume_init() }
}

/// The reverse of [`gather`].
#[inline(always)]
pub fn scatter<T: Record, L: Lanes>(wide: &Wide<T, L>) -> [T; LANES] {
    const { assert!(T::LEN.is_multiple_of(4)) };
    let mut records = [T::zeroed(); LANES];
    for quad in 0..T::LEN / 4 {
        // SAFETY: the wide form is `T::LEN` lanes long.
        let quads = L::to_quads(unsafe { ptr::from_ref(wide).cast::<[L; 4]>().add(quad).read() });
        for lane in 0..LANES {
            // SAFETY: the record is `T::LEN` numbers long.
            unsafe { ptr::from_mut(&mut records[lane]).cast::<[f32; 4]>().add(quad).write(quads[lane]) };
        }
    }
    records
}
