//! Plummet's systems that need no world. Depend on `plummet` and use `plummet::motion`.

pub use plummet_core::{Error, ErrorKind, Result, Vec2};
