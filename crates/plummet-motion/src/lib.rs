//! Plummet's systems that need no world. Depend on `plummet` and use `plummet::motion`.
//!
//! Each is a plain value: a clone is a checkpoint, and goes on with the same bits. Lengths are in any one unit, and the
//! defaults suit pixels with y down.

mod check;
mod digest;
mod field;
mod ik;
mod layout;
mod nbody;
mod pendulum;

pub use ik::{IkChain, IkSolver};
pub use layout::{Edge, ForceLayout};
pub use nbody::{Cluster, Disk, NBody, PointMass};
pub use pendulum::DoublePendulum;
pub use plummet_core::lanes::Simd;
pub use plummet_core::{Error, ErrorKind, Result, Vec2};
