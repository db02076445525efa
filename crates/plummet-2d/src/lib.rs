//! Plummet's 2D world. Depend on `plummet` and use `plummet::d2`.
#![allow(dead_code, unused_imports)]

mod extras;
mod kernels;
mod space;

pub use plummet_core::math::plane::{Point, Pose, Transform};
pub use plummet_core::{Error, ErrorKind, Result, Vec2};

#[derive(Clone, Copy, PartialEq)]
#[doc(hidden)]
pub enum JointKind {
    Revolute,
}
