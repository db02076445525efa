//! UsdPhysics import, through the public API.

mod cases;
mod colliders;
mod composition;
mod files;
mod filters;
mod importing;
mod joints;
mod masses;
mod samples;
mod scenery;
mod support;
