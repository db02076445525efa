//! The vector types of two dimensions, and their places in the plane z = 0 of three.

mod point;
mod pose;
mod rotation;
mod vector;

pub use point::Point;
pub use pose::{Pose, Transform};
pub use rotation::{Rot2, Rotation2};
pub use vector::{Vec2, Vector2};
