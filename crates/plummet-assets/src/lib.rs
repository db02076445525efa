//! Scene files for Plummet. Depend on `plummet` with its feature `usd` or `gltf` instead, which re-exports the module
//! of that name.

#[cfg(feature = "gltf")]
pub mod gltf;
#[cfg(feature = "usd")]
pub mod usd;
