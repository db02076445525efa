//! The kinds of thing that events and queries name.

use crate::ParticleHandle;
use crate::names::*;

/// Anything that can be hit or touched.
///
/// Queries and events do not see soft bodies. A later release may have them name those, and further kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Object {
    /// A rigid body, the ground, or a wall.
    Body(BodyHandle),
    /// A particle.
    Particle(ParticleHandle),
    /// A character.
    Character(CharacterHandle),
}

impl Object {
    /// The handle, if it is a particle.
    pub fn particle(self) -> Option<ParticleHandle> {
        if let Self::Particle(particle) = self { Some(particle) } else { None }
    }

    /// What a body of the pipeline stands for.
    pub(crate) fn of(role: Role, body: Id) -> Self {
        match role {
            Role::Disc | Role::Speck => Self::Particle(ParticleHandle(body)),
            Role::Character => Self::Character(CharacterHandle(body)),
            _ => Self::Body(BodyHandle(body)),
        }
    }

    /// The body of the pipeline that stands for it.
    pub(crate) fn id(self) -> Option<Id> {
        let (Self::Body(BodyHandle(body))
        | Self::Particle(ParticleHandle(body))
        | Self::Character(CharacterHandle(body))) = self;
        Some(body)
    }
}

impl From<ParticleHandle> for Object {
    fn from(particle: ParticleHandle) -> Self {
        Self::Particle(particle)
    }
}
