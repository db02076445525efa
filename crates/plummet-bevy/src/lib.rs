//! The Plummet physics engine as a Bevy plugin. Use [`d3`] or [`d2`], which have the same names.
//!
//! ```
//! # use {bevy_app::prelude::*, bevy_time::TimePlugin, bevy_transform::prelude::*};
//! use plummet_bevy::d3::*;
//!
//! let mut app = App::new();
//! app.add_plugins((TimePlugin, PhysicsPlugin::default()));
//! app.world_mut().spawn((RigidBody::Dynamic, Collider::from(Shape::sphere(0.5)), Transform::from_xyz(0.0, 3.0, 0.0)));
//! app.update();
//! ```

// `shared` is compiled once for each dimension.
#![allow(clippy::duplicate_mod)]
// Bevy's queries are spelled as types.
#![allow(clippy::type_complexity)]

#[cfg(feature = "2d")]
pub mod d2;
#[cfg(feature = "3d")]
pub mod d3;
#[cfg(any(feature = "2d", feature = "3d"))]
mod frames;

use bevy_ecs::prelude::*;

/// The plugin's systems. The first three run in this order in `FixedPostUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PhysicsSystems {
    /// Gives the engine what has changed in the components.
    Push,
    /// Steps the engine.
    Step,
    /// Writes transforms and velocities back, and sends the messages.
    Pull,
    /// After a frame's fixed steps and before `Update`, draws transforms between the last two steps.
    Interpolate,
    /// In `FixedFirst`, undoes that, so that fixed systems see the same at any frame rate.
    Rewind,
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;
