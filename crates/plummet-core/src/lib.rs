//! The parts of Plummet that ignore dimension. Depend on `plummet` instead: the hidden modules here serve its
//! sibling crates and may change in any release.

#[doc(hidden)]
pub mod api;
#[doc(hidden)]
pub mod check;
mod error;
#[doc(hidden)]
pub mod lanes;
#[doc(hidden)]
pub mod math;
#[doc(hidden)]
pub mod random;
#[doc(hidden)]
pub mod rigid;
#[doc(hidden)]
pub mod snapshot;
#[doc(hidden)]
pub mod store;
#[doc(hidden)]
pub mod tree;
#[doc(hidden)]
pub mod workers;

pub use error::{Error, ErrorKind, Result};
pub use math::{Point, Pose, Quat, Transform, Vec2, Vec3};
pub use snapshot::{AssetWarning, Snapshot};
