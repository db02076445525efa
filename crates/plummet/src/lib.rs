//! A physics engine for games and creative coding.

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
    #[cfg(all(feature = "gltf", feature = "usd"))]
    #[doc = include_str!("../../../docs/scenery.md")]
    struct Scenery;
}
