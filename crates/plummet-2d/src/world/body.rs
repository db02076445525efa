//! What bodies and colliders have in 2D alone.

use crate::names::*;
use plummet_core::api::Quantity;
use std::ops::BitOr;

/// A body to be [added](super::World::add_body). Its numbers are checked then.
///
/// ```
/// # use plummet_2d::*;
/// let hammer = Body::dynamic(Shape::capsule(0.02, 0.4))
///     .collider(Collider::new(Shape::rectangle(0.15, 0.05)).at([0.0, 0.2]).density(13.0))
///     .at([0.0, 2.0])
///     .angular_velocity(6.0)
///     .name("hammer");
/// World::new().add_body(hammer)?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Body {
    pub(crate) def: BodyDef,
    pub(crate) colliders: Vec<Collider>,
}

impl Body {
    /// A body of this kind with no colliders yet.
    pub fn new(kind: BodyKind) -> Self {
        Self { def: BodyDef::new(kind), colliders: Vec::new() }
    }
}

impl World {
    /// Adds a body, or names the number or shape that is wrong with it.
    pub fn add_body(&mut self, body: Body) -> Result<BodyHandle> {
        let index = body.add_to(&mut self.rigid.state)?;
        Ok(BodyHandle(self.rigid.state.infos.id(index)))
    }

    /// The ground, at height zero, on the side that gravity points to.
    pub(crate) fn floor(&self) -> Body {
        Body::facing(if self.gravity().y > 0.0 { -Vec2::Y } else { Vec2::Y })
    }
}

impl Collider {
    /// The shape at its body's origin, with a density of 1 kg/m² and friction 0.3.
    pub fn new(shape: Shape) -> Self {
        Self(ColliderDef::new(shape)).density(1.0).friction(0.3)
    }
}

impl BodyMut<'_> {
    /// Makes a change whose error names the body.
    pub(crate) fn edit(&mut self, change: impl FnOnce(&mut State, u32) -> Result<()>) -> Result<()> {
        change(self.state, self.index).map_err(|error| self.state.blame(self.index, error))
    }
}

/// The ways in which a dynamic body may not move. Join them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Locks(rigid::Locks);

impl Locks {
    /// Free.
    pub const NONE: Self = Self(rigid::Locks::NONE);
    /// No movement along x.
    pub const MOVE_X: Self = Self(rigid::Locks::MOVE_X);
    /// No movement along y.
    pub const MOVE_Y: Self = Self(rigid::Locks::MOVE_Y);
    /// It only turns.
    pub const NO_MOVING: Self = Self::MOVE_X.union(Self::MOVE_Y);
    /// It only slides.
    pub const NO_TURNING: Self = Self(rigid::Locks::TURN_Z);

    /// Whether every lock of `other` is set.
    pub const fn contains(self, other: Self) -> bool {
        self.0.contains(other.0)
    }

    /// The locks of both: `|` for constants.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0.union(other.0))
    }
}

impl BitOr for Locks {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl Quantity for Locks {
    type Inner = rigid::Locks;

    fn inward(self, _: Units) -> rigid::Locks {
        self.0
    }

    fn outward(locks: rigid::Locks, _: Units) -> Self {
        Self(locks)
    }
}

/// A body's pose, velocities and sleep, to put it back with. It holds no handle, so serde can put it in a save file.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct SavedBody {
    /// Of the body's own frame.
    pub pose: Pose,
    /// Of the centre of mass.
    pub linear_velocity: Vec2,
    /// In rad/s.
    pub angular_velocity: f32,
    /// Whether it sleeps.
    pub asleep: bool,
}

impl Quantity for SavedBody {
    type Inner = rigid::SavedBody;

    fn inward(self, units: Units) -> rigid::SavedBody {
        let mut saved = rigid::SavedBody::default();
        (saved.pose, saved.linear_velocity) = (units.inward(self.pose), units.inward(self.linear_velocity));
        (saved.angular_velocity, saved.asleep) = (super::turning::about_z(self.angular_velocity), self.asleep);
        saved
    }

    fn outward(saved: rigid::SavedBody, units: Units) -> Self {
        let (pose, linear_velocity) = (units.outward(saved.pose), units.outward(saved.linear_velocity));
        Self { pose, linear_velocity, angular_velocity: saved.angular_velocity.z, asleep: saved.asleep }
    }
}
