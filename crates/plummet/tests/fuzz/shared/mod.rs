//! What does not depend on the dimension. It takes its names from the module that includes it.

mod bodies;
mod calls;
mod characters;
mod colliders;
mod driver;
mod joints;
#[allow(dead_code, reason = "only its check of the events' order is needed")]
#[path = "../../world/ledger.rs"]
mod ledger;
mod queries;
mod saving;
mod values;
mod world;

use super::*;
#[allow(unused_imports, reason = "only in 3D do soft bodies have colliders")]
pub use colliders::read as read_collider;
pub use values::Values;

/// The names that the ledger takes.
mod support {
    pub(super) use super::*;
}

const DT: f32 = 1.0 / 60.0;
