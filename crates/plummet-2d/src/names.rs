//! The names that the API shared with 3D uses, as they are in 2D.

pub(crate) use crate::kernels::joint::{JointData, Rules};
pub(crate) use crate::shape::Shape;
pub(crate) use crate::space::Space2 as Dimension;
pub(crate) use crate::world::*;
pub(crate) use plummet_core::Vec2;
pub(crate) use plummet_core::api::names::*;
pub(crate) use plummet_core::math::plane::{Point, Pose, Transform};

pub(crate) type Vector = Vec2;
pub(crate) type Spin = f32;
