//! The components of bodies and colliders.

use super::Revision;
use super::engine::{Locks, Shape};
use super::space::{Spin, Vector};
use bevy_ecs::prelude::*;
use bevy_transform::prelude::Transform;
use std::borrow::Cow;

/// Makes an entity a body, of its own [`Collider`] and those of its descendants that are no bodies themselves.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[require(Transform, Velocity)]
pub enum RigidBody {
    /// Forces and contacts move it. An edit of its `Transform` teleports it.
    #[default]
    Dynamic,
    /// Its `Transform` or its [`Velocity`] moves it, and it pushes and carries others.
    Kinematic,
    /// Scenery. So is a collider that has no body.
    Static,
}

/// A shape, which follows its entity's scale.
#[derive(Component, Clone, Debug)]
#[require(Transform, Revision<Collider>)]
pub struct Collider(pub Shape);

impl From<Shape> for Collider {
    fn from(shape: Shape) -> Self {
        Self(shape)
    }
}

/// Of a collider, or on a body for those of its colliders that have none.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Friction(pub f32);

/// From 0 to 1. On a body it holds for its colliders, as [`Friction`] does.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Restitution(pub f32);

/// In kg/m³, or in 2D in kg/m². On a body it holds for its colliders, as [`Friction`] does.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Density(pub f32);

/// The name of a collision group, for a collider, a body's colliders, a character or a soft body. The rules are set on [`Physics`].
///
/// [`Physics`]: super::Physics
#[derive(Component, Clone, Debug, PartialEq, Eq)]
pub struct CollisionGroup(pub Cow<'static, str>);

impl CollisionGroup {
    /// A group is made when it is first named.
    pub fn new(name: impl Into<Cow<'static, str>>) -> Self {
        Self(name.into())
    }
}

/// Has a collider send [`SensorMessage`](super::SensorMessage)s, and push nothing. On a body it holds for its colliders.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Sensor;

/// Of a body's centre of mass, in world axes. It is written after each step, and an edit sets it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Velocity {
    /// Per second.
    pub linear: Vector,
    /// In radians per second.
    pub angular: Spin,
}

impl Velocity {
    /// With no spin.
    pub fn linear(linear: Vector) -> Self {
        Self { linear, ..Self::default() }
    }

    /// As `==`, but one bad velocity is the same as another.
    #[inline]
    pub(super) fn is(&self, other: &Self) -> bool {
        self == other || (self.ne(self) && other.ne(other))
    }
}

/// Pushes a body in every step, in world axes. In 2D the world's unit of length takes the metre's place.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Force {
    /// At its centre of mass, in newtons.
    pub linear: Vector,
    /// A torque, in N m.
    pub angular: Spin,
}

/// Strikes a body before the next step, in world axes, and is then set to zero. In 2D the world's unit of length
/// takes the metre's place.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Impulse {
    /// At its centre of mass, in N s.
    pub linear: Vector,
    /// About its centre of mass, in N m s.
    pub angular: Spin,
}

/// Of a body, in kg, in place of what the densities give.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Mass(pub f32);

/// The rates at which a body slows down, per second.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Damping {
    /// Of its speed.
    pub linear: f32,
    /// Of its spin.
    pub angular: f32,
}

/// The multiple of gravity that a body feels.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct GravityScale(pub f32);

/// The world axes that a body cannot move along or turn about.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct LockedAxes(pub Locks);

/// Takes a body and its joints, or a character, out of steps and queries.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct BodyDisabled;

/// Draws a body or a character where the last step has left it.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct NoInterpolation;

/// Has a kinematic body jump to its `Transform`, and carry nothing along. The next step removes it.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Teleport;
