//! Plummet's 3D world. Depend on `plummet` and use `plummet::d3`.

mod collide;
mod geometry;
mod shape;

pub use plummet_core::lanes::Simd;
pub use plummet_core::{Error, ErrorKind, Point, Pose, Quat, Result, Transform, Vec3};
pub use shape::{Part, Shape, ShapeKind};
