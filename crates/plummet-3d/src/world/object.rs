//! The kinds of thing that events and queries name.

use crate::SoftBodyHandle;
use crate::names::*;

/// Anything that can be hit or touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Object {
    /// A rigid body, or the ground.
    Body(BodyHandle),
    /// A character.
    Character(CharacterHandle),
    /// A cloth, a pressure body or a rope.
    SoftBody(SoftBodyHandle),
}

impl Object {
    /// The handle, if it is a soft body.
    pub fn soft_body(self) -> Option<SoftBodyHandle> {
        if let Self::SoftBody(soft) = self { Some(soft) } else { None }
    }

    /// What a body of the pipeline stands for.
    pub(crate) fn of(role: Role, body: Id) -> Self {
        match role {
            Role::Character => Self::Character(CharacterHandle(body)),
            Role::Soft => Self::SoftBody(SoftBodyHandle(body)),
            _ => Self::Body(BodyHandle(body)),
        }
    }

    /// The body of the pipeline that stands for it.
    pub(crate) fn id(self) -> Option<Id> {
        match self {
            Self::Body(BodyHandle(body))
            | Self::Character(CharacterHandle(body))
            | Self::SoftBody(SoftBodyHandle(body)) => Some(body),
        }
    }
}

impl From<SoftBodyHandle> for Object {
    fn from(soft: SoftBodyHandle) -> Self {
        Self::SoftBody(soft)
    }
}
