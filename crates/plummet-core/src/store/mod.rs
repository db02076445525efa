//! The containers that a world's state lives in. All of them copy into a checkpoint without allocating.

mod arena;
mod tracked;

pub use arena::{Arena, Id, Table};
pub use tracked::{Stamped, Tracked};

/// The index that names nothing.
pub const NONE: u32 = u32::MAX;

/// State that can be made equal to another copy of itself, cheaply.
pub trait Mirror {
    /// Becomes equal to `source`. If the two are `related`, their stamps were all issued by one world, so equal
    /// stamps mean equal contents.
    fn mirror(&mut self, source: &Self, related: bool);
}

/// Implements [`Mirror`] for a struct. Every field must be named, so none can be forgotten.
macro_rules! mirror_fields {
    (impl$(<$param:ident: $bound:path>)? for $type:ty; mirror: $($mirrored:ident),*; clone: $($cloned:ident),*) => {
        impl$(<$param: $bound>)? $crate::store::Mirror for $type {
            fn mirror(&mut self, source: &Self, related: bool) {
                let Self { $($mirrored,)* $($cloned,)* } = self;
                $($crate::store::Mirror::mirror($mirrored, &source.$mirrored, related);)*
                $($cloned.clone_from(&source.$cloned);)*
            }
        }
    };
}
pub(crate) use mirror_fields;

impl<T: Mirror, const N: usize> Mirror for [T; N] {
    fn mirror(&mut self, source: &Self, related: bool) {
        self.iter_mut().zip(source).for_each(|(own, other)| own.mirror(other, related));
    }
}
