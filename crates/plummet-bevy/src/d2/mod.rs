//! Physics in 2D, in the plane of x and y. An entity keeps its own z, and turns only about z.

#[path = "../shared/mod.rs"]
mod shared;
mod space;

pub use crate::PhysicsSystems;
pub use engine::{Character, ContactPhase, Joint, Locks, Motor, Outline, Shape, SoftBody};
#[doc(no_inline)]
pub use plummet::d2 as engine;
pub use shared::*;
