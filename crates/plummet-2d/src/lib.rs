//! Plummet's 2D world. Depend on `plummet` and use `plummet::d2`.

pub use plummet_core::math::plane::{Point, Pose, Transform};
pub use plummet_core::{Error, ErrorKind, Result, Vec2};
