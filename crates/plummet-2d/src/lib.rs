//! Plummet's 2D world. Depend on `plummet` and use `plummet::d2`.

mod archive;
mod collide;
mod extras;
mod fracture;
mod geometry;
mod kernels;
mod names;
mod outline;
mod particles;
mod shape;
mod soft;
mod space;
mod world;

pub use outline::Outline;
#[cfg(feature = "text")]
pub use outline::Text;
pub use particles::{Particle, ParticleHandle, ParticleMut, ParticleRef, Spring, SpringHandle, SpringMut, SpringRef};
pub use plummet_core::lanes::Simd;
pub use plummet_core::math::plane::{Point, Pose, Transform};
pub use plummet_core::rigid::character::GroundState;
pub use plummet_core::rigid::events::ContactPhase;
pub use plummet_core::rigid::{BodyKind, Combine, Counts, Material, Timings};
pub use plummet_core::{AssetWarning, Error, ErrorKind, Result, Snapshot, Vec2};
pub use shape::{Part, Shape, ShapeKind};
pub use soft::{SoftBody, SoftBodyHandle, SoftBodyMut, SoftBodyRef};
pub use world::*;
