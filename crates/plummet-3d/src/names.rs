//! The names that the API shared with 2D uses, as they are in 3D.

pub(crate) use crate::kernels::joint::{JointData, Rules};
pub(crate) use crate::shape::Shape;
pub(crate) use crate::space::Space3 as Dimension;
pub(crate) use crate::world::*;
pub(crate) use plummet_core::api::names::*;
pub(crate) use plummet_core::rigid::{Locks, SavedBody};
pub(crate) use plummet_core::{Point, Pose, Transform};

pub(crate) type Vector = Vec3;
pub(crate) type Spin = Vec3;
