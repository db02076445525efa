//! What a body of the pipeline is to the user.

use super::{Settings, Space, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum Role {
    /// One that the user has added as a body. Listings show only these.
    Body,
    /// A part of something else, such as a limb.
    Unlisted,
    Ground,
    /// Of a 2D world's bounds.
    Wall,
    /// A particle that has a radius. Two of them never bounce off each other.
    Disc,
    /// A particle that has none, and that only walls stop.
    Speck,
    /// The kinematic body that stands in for a character.
    Character,
    /// A disabled body that gives a soft body its handle, name, group and material.
    Soft,
}

impl Role {
    pub fn is_particle(self) -> bool {
        matches!(self, Self::Disc | Self::Speck)
    }

    /// Whether it belongs to something that has a handle of another type.
    pub fn is_stand_in(self) -> bool {
        matches!(self, Self::Disc | Self::Speck | Self::Character | Self::Soft)
    }

    /// What messages call it.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Disc | Self::Speck => "particle",
            Self::Character => "character",
            Self::Soft => "soft body",
            _ => "body",
        }
    }

    /// Whether it counts as a setting, and so outlasts the clearing of a world.
    pub(super) fn is_fixture(self) -> bool {
        matches!(self, Self::Ground | Self::Wall)
    }

    #[inline]
    pub(super) fn meets(self, other: Self, settings: &Settings) -> bool {
        match (self, other) {
            (Self::Speck, other) | (other, Self::Speck) => other.is_fixture(),
            (Self::Disc, Self::Disc) => settings.particles_collide,
            _ => true,
        }
    }
}

impl<S: Space> State<S> {
    /// Oldest first.
    pub fn bodies_in(&self, role: Role) -> impl Iterator<Item = u32> + '_ {
        self.infos.indices().filter(move |&body| self.bodies[body].role == role)
    }

    pub fn set_role(&mut self, body: u32, role: Role) {
        if std::mem::replace(&mut self.bodies[body].role, role) != role {
            self.refilter(body);
        }
    }

    pub fn set_particles_collide(&mut self, collide: bool) {
        if std::mem::replace(&mut self.settings.particles_collide, collide) != collide {
            self.bodies_in(Role::Disc).collect::<Vec<_>>().into_iter().for_each(|disc| self.refilter(disc));
        }
    }
}
