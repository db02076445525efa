//! The small values that name objects.

use plummet_core::store::Id;

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        ///
        /// Once that is removed, every call that takes the handle gives an error.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) Id);
    )*};
}

handles! {
    /// Names a body of one world.
    BodyHandle,
    /// Names a collider of one world.
    ColliderHandle,
    /// Names a joint of one world.
    JointHandle,
    /// Names a grab of one world.
    GrabHandle,
/// Names a link of one world.
LinkHandle,
}

/// Anything that can be hit or touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Object {
    /// A rigid body, or the ground.
    Body(BodyHandle),
}

impl Object {
    /// The handle, if it is a body.
    pub fn body(self) -> Option<BodyHandle> {
        let Self::Body(body) = self;
        Some(body)
    }
}

impl From<BodyHandle> for Object {
    fn from(body: BodyHandle) -> Self {
        Self::Body(body)
    }
}
