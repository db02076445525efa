//! Cloth, pressure bodies and ropes: points that are held to each other, and that advance inside the rigid substeps.
//!
//! Each has a disabled body that gives it its handle, name, group and material, and that holds its mesh for snapshots.
//! In a step, those that may touch each other or share a body make one island, which is a guest of the solver.

pub(crate) mod archive;
mod builder;
mod cape;
mod edit;
mod feel;
mod form;
mod gather;
mod mesh;
mod pace;
mod query;
mod report;
mod solver;
mod state;
mod tethers;
mod tube;
mod view;
mod weave;
mod world;

pub use builder::{SoftBody, SoftBodyHandle};
pub use edit::SoftBodyMut;
pub(crate) use gather::{Scratch, invite, lull, store};
pub use mesh::SoftMesh;
pub(crate) use query::{meet_ray, meet_shape};
pub(crate) use report::report;
pub(crate) use state::{Softs, forget_body};
pub use tube::Segment;
pub use view::SoftBodyRef;
