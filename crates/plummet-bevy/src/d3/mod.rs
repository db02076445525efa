//! Physics in 3D.

#[cfg(feature = "mesh")]
mod cloth;
#[path = "../shared/mod.rs"]
mod shared;
mod space;
mod vehicles;

pub use crate::PhysicsSystems;
#[cfg(feature = "mesh")]
pub use cloth::soft_mesh;
pub use engine::{Character, ContactPhase, Joint, Locks, Motor, Shape, SoftBody, SoftMesh, Tuning, Wheel};
#[doc(no_inline)]
pub use plummet::d3 as engine;
pub use shared::*;
pub use vehicles::{VehicleController, VehicleInput, WheelOf};
