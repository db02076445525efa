//! A composed stage as plain data. The `openusd` crate is used in this module and nowhere else.

mod binary;
mod compose;
mod inherits;
mod layers;
mod names;
mod prim;
mod text;

use std::collections::HashMap;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

use plummet_core::{Error, ErrorKind, Result};

pub(super) use layers::Source;
pub(super) use prim::Prim;

use super::Warning;

/// How deep prims, brackets and dictionaries may nest. `openusd` recurses on each.
const MAX_DEPTH: usize = 200;

/// Room for `openusd` to recurse to [`MAX_DEPTH`] in an unoptimised build. Only the part in use takes memory.
const STACK_BYTES: usize = 256 << 20;

/// The active, defined prims of a stage, instances expanded, with every parent before its children.
#[derive(Default)]
pub(super) struct Stage {
    pub purpose: Purpose,
    pub metres_per_unit: Option<f64>,
    pub kilograms_per_unit: Option<f64>,
    pub up_axis: Option<String>,
    pub prims: Vec<Prim>,
    pub warnings: Vec<Warning>,
    by_path: HashMap<String, usize>,
}

/// What a stage is read for, which decides the attributes that are kept.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Purpose {
    #[default]
    Physics,
    Scenery,
}

impl Stage {
    /// Reads and composes a stage. A panic in `openusd`, which damaged files can cause, becomes an error.
    pub fn read(source: Source<'_>, purpose: Purpose) -> Result<Self> {
        let job = || catch_unwind(AssertUnwindSafe(|| compose::compose(source, purpose)));
        let outcome = thread::scope(|scope| {
            match thread::Builder::new().name("usd reader".into()).stack_size(STACK_BYTES).spawn_scoped(scope, job) {
                Ok(reader) => reader.join().and_then(|outcome| outcome),
                // Some targets have no threads.
                Err(_) => job(),
            }
        });
        outcome.unwrap_or_else(|panic| {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Err(damaged(cause.unwrap_or("the reader gave up")))
        })
    }

    pub fn find(&self, path: &str) -> Option<usize> {
        self.by_path.get(path).copied()
    }

    /// A prim and then its ancestors, nearest first.
    pub fn lineage(&self, prim: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(prim), |&prim| self.prims[prim].parent)
    }

    /// A prim and all that is below it.
    pub fn subtree(&self, prim: usize) -> Range<usize> {
        prim..self.prims[prim].end
    }
}

fn invalid(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidFile, cause)
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    invalid(format!("the file is damaged or cut off: {cause:#}"))
}

fn too_deep() -> Error {
    Error::new(ErrorKind::LimitExceeded, format!("the contents nest more than {MAX_DEPTH} levels deep"))
}
