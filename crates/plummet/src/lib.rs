//! A physics engine for games and creative coding.

#[cfg(feature = "usd")]
pub use plummet_assets::usd;
pub use plummet_core::{Error, ErrorKind, Result};

/// The 3D world.
#[cfg(feature = "3d")]
pub mod d3 {
    pub use plummet_3d::*;
}
