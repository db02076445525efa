//! Small vector types, written once for single numbers and for lanes, that give the same bits everywhere.

mod aabb;
mod convert;
pub mod plane;
mod point;
mod pose;
mod quaternion;
mod real;
mod symmetric;
mod vector;

pub use aabb::Aabb;
pub use plane::{Rot2, Rotation2, Vec2, Vector2};
pub use point::Point;
pub use pose::{Pose, Transform};
pub use quaternion::{Quat, Quaternion};
pub use real::Real;
pub use symmetric::{Sym3, Symmetric3};
pub use vector::{Vec3, Vector3};
