//! The parts of Plummet that ignore dimension. Depend on `plummet` instead: the hidden modules here serve its
//! sibling crates and may change in any release.

mod error;
#[doc(hidden)]
pub mod lanes;
#[doc(hidden)]
pub mod math;
#[doc(hidden)]
pub mod random;
#[doc(hidden)]
pub mod tree;

pub use error::{Error, ErrorKind, Result};
pub use math::{Point, Pose, Quat, Transform, Vec3};
