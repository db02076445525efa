//! The small values that name objects.

#[doc(hidden)]
#[macro_export]
macro_rules! handles_api {
    () => {
        $crate::handles! {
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

        impl Object {
            /// The handle, if it is a body.
            pub fn body(self) -> Option<BodyHandle> {
                self.id().map(BodyHandle).filter(|&body| self == Self::Body(body))
            }
        }

        impl From<BodyHandle> for Object {
            fn from(body: BodyHandle) -> Self {
                Self::Body(body)
            }
        }
    };
}

/// Declares handles.
#[doc(hidden)]
#[macro_export]
macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        ///
        /// Once that is removed, every call that takes the handle gives an error.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) $crate::store::Id);
    )*};
}

/// Gives a view a `Debug` that prints what names it, and not the world behind it.
#[doc(hidden)]
#[macro_export]
macro_rules! debug_view {
    ($name:ident $(, $field:ident, |$view:ident| $value:expr)?) => {
        impl std::fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                $(let $view = self;)?
                f.debug_struct(stringify!($name))$(.field(stringify!($field), &$value))?.finish_non_exhaustive()
            }
        }
    };
}
