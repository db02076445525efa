//! A physics engine for games and creative coding. The same calls give the same bits on any machine and any number of
//! threads.
//!
//! ```
//! # #[cfg(feature = "3d")] {
//! use plummet::d3::*;
//!
//! let mut world = World::new();
//! world.set_ground(0.0)?;
//! let ball = world.add_body(Body::dynamic(Shape::sphere(0.5)).at([0.0, 3.0, 0.0]))?;
//! for _ in 0..120 {
//!     world.step(1.0 / 60.0)?;
//! }
//! assert!((world.body(ball)?.position().y - 0.5).abs() < 0.001);
//! # }
//! # Ok::<(), plummet::Error>(())
//! ```
//!
//! Start at `d3::World` or `d2::World`. The two modules use the same names wherever they can.
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `3d` | On | `d3`: rigid bodies, joints, characters, vehicles, ragdolls, cloth, ropes and water |
//! | `2d` | On | `d2`: rigid bodies, joints, characters, particles and soft bodies |
//! | `motion` | On | `motion`: a limb, a double pendulum, gravitation and graph layout |
//! | `parallel` | On | Steps on several threads |
//! | `text` | Off | `d2::Text`, the outlines of letters |
//! | `usd` | Off | `usd`: physics scenes from USD files |
//! | `gltf` | Off | `gltf`: scenery and skinned figures from glTF files |
//! | `glam-0_32` | Off | Conversions to and from the types of `glam` 0.32 |
//!
//! # Serde
//!
//! The maths types (`Vec2`, `Vec3`, `Quat`, `Point`, `Pose` and `Transform`) and `SavedBody` implement serde's
//! `Serialize` and `Deserialize`, with no feature to turn on. A whole world is saved as a [`Snapshot`].
//!
//! # Stability
//!
//! What these pages show follows semantic versioning. Items that are hidden from them, such as some methods of the maths
//! types, serve Plummet's own crates and are no promise: they may change in any release.

#[cfg(feature = "gltf")]
pub use plummet_assets::gltf;
#[cfg(feature = "usd")]
pub use plummet_assets::usd;
pub use plummet_core::{AssetWarning, Error, ErrorKind, Result, Snapshot};

/// The 2D world.
#[cfg(feature = "2d")]
pub mod d2 {
    pub use plummet_2d::*;
}

/// The 3D world.
#[cfg(feature = "3d")]
pub mod d3 {
    pub use plummet_3d::*;
}

/// Systems that need no world: a limb, a double pendulum, gravitation and graph layout.
#[cfg(feature = "motion")]
pub mod motion {
    pub use plummet_motion::*;
}

/// Runs the manual's examples as tests.
#[cfg(all(doctest, feature = "3d"))]
mod manual {
    #[doc = include_str!("../../../README.md")]
    struct Readme;
    #[doc = include_str!("../../../docs/world.md")]
    struct World;
    #[doc = include_str!("../../../docs/shapes.md")]
    struct Shapes;
    #[doc = include_str!("../../../docs/events.md")]
    struct Events;
    #[doc = include_str!("../../../docs/queries.md")]
    struct Queries;
    #[doc = include_str!("../../../docs/joints.md")]
    struct Joints;
    #[doc = include_str!("../../../docs/saving.md")]
    struct Saving;
    #[doc = include_str!("../../../docs/ecs.md")]
    struct Ecs;
    #[doc = include_str!("../../../docs/water.md")]
    struct Water;
    #[doc = include_str!("../../../docs/fracture.md")]
    struct Fracture;
    #[doc = include_str!("../../../docs/tensegrity.md")]
    struct Tensegrity;
    #[cfg(feature = "2d")]
    #[doc = include_str!("../../../docs/2d.md")]
    struct Flat;
    #[cfg(feature = "2d")]
    #[doc = include_str!("../../../docs/particles.md")]
    struct Particles;
    #[cfg(feature = "2d")]
    #[doc = include_str!("../../../docs/soft-bodies.md")]
    struct SoftBodies;
    #[cfg(feature = "2d")]
    #[doc = include_str!("../../../docs/characters.md")]
    struct Characters;
    #[doc = include_str!("../../../docs/cloth.md")]
    struct Cloth;
    #[doc = include_str!("../../../docs/vehicles.md")]
    struct Vehicles;
    #[cfg(feature = "gltf")]
    #[doc = include_str!("../../../docs/ragdolls.md")]
    struct Ragdolls;
    #[cfg(feature = "motion")]
    #[doc = include_str!("../../../docs/motion.md")]
    struct Motion;
    #[cfg(feature = "usd")]
    #[doc = include_str!("../../../docs/usd.md")]
    struct Usd;
    #[cfg(all(feature = "gltf", feature = "usd"))]
    #[doc = include_str!("../../../docs/scenery.md")]
    struct Scenery;
}
