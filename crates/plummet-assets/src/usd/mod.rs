//! UsdPhysics import.

mod build;
mod model;
mod read;
mod scene;
mod stage;
mod warning;

pub use scene::Scene;
pub use warning::Warning;
