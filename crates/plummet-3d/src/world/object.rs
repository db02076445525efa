//! The kinds of thing that events and queries name.

use crate::names::*;

/// Anything that can be hit or touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Object {
    /// A rigid body, or the ground.
    Body(BodyHandle),
}

impl Object {
    /// What a body of the pipeline stands for.
    pub(crate) fn of(_: Role, body: Id) -> Self {
        Self::Body(BodyHandle(body))
    }

    /// The body of the pipeline that stands for it.
    pub(crate) fn id(self) -> Option<Id> {
        let Self::Body(body) = self;
        Some(body.0)
    }
}
