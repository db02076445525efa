//! UsdPhysics import, through the public API.

mod composition;
mod files;
mod support;
