//! A physics engine for games and creative coding.

pub use plummet_core::{Error, ErrorKind, Result};

/// The 3D world.
#[cfg(feature = "3d")]
pub mod d3 {
    pub use plummet_3d::*;
}
