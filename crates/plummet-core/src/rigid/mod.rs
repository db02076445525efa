//! The rigid pipeline, for any [`Space`].
//!
//! Outside the solver's kernels a 2D body is a 3D body that stays in the plane z = 0, so poses, masses, boxes and
//! manifolds have one form. A space brings its geometry and its kernels.
//!
//! A body owns colliders; a collider is one or more parts, each a convex solid or a surface with a box in a tree.
//! Two parts whose boxes overlap make a pair, and a pair that touches has manifolds.

mod approach;
pub mod archive;
mod body;
mod breaking;
mod broad;
pub mod character;
mod checkpoint;
mod clock;
mod collider;
mod debug;
mod digest;
mod edit;
pub mod events;
mod extras;
mod filter;
mod joint;
mod link;
mod listing;
mod locks;
mod manifold;
mod material;
mod momentum;
mod narrow;
mod overflow;
mod pairs;
pub mod query;
mod relative;
mod role;
pub mod shatter;
mod sleep;
pub mod solver;
mod space;
mod step;
mod sweep;
pub mod tolerance;
mod touch;
mod triage;
mod validate;

pub use approach::{Glide, Goal};
pub use body::{Body, BodyDef, BodyInfo, BodyKind, MassDef, SavedBody};
pub use breaking::Breakage;
pub use checkpoint::Checkpoint;
pub use clock::Clock;
pub use collider::{Collider, ColliderDef, Part};
pub use digest::{Digest, Mismatch};
pub use extras::Extras;
pub use filter::Ignored;
pub use joint::Joint;
pub use link::Link;
pub use listing::Counts;
pub use locks::Locks;
pub use manifold::{Drift, Forces, Manifold, UNUSED};
pub use material::{Combine, Material, TriangleMaterials, mix_materials};
pub use role::Role;
pub use space::{
    Extent, Gap, MAX_PATCHES, Meeting, Patch, PatchPoint, Piece, Slide, Space, Sweep, UnitMass, Weighable,
};
pub use step::Timings;

use crate::api::Units;
use crate::lanes::Simd;
use crate::math::Vec3;
use crate::store::{Arena, Stamped, Tracked, mirror_fields};
use crate::workers::Workers;
use std::sync::Arc;

/// What the user sets for the whole world.
#[derive(Clone, Copy)]
pub struct Settings {
    /// In m/s².
    pub gravity: Vec3,
    /// The rate at which every dynamic body loses speed and spin, per second.
    pub drag: f32,
    /// Of materials that set none.
    pub restitution: f32,
    /// Per step; `None` for as many as keep them near [`tolerance::SUBSTEP_RATE`].
    pub substeps: Option<u32>,
    pub sleeping: bool,
    /// Whether contacts that go on are reported.
    pub persisted_contacts: bool,
    pub particles_collide: bool,
    /// What users measure lengths in. It never changes.
    pub units: Units,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            gravity: Vec3::new(0.0, -9.81, 0.0),
            drag: 0.0,
            restitution: 0.0,
            substeps: None,
            sleeping: true,
            persisted_contacts: false,
            particles_collide: false,
            units: Units::METRES,
        }
    }
}

/// Everything that decides what happens next, and so everything that a checkpoint holds.
#[derive(Default)]
pub struct State<S: Space> {
    pub settings: Settings,
    pub clock: clock::Clock,
    /// What the step reads and writes; `infos` has the rest under the same index.
    pub bodies: Tracked<Body>,
    pub infos: Arena<BodyInfo>,
    pub colliders: Arena<Collider<S>>,
    pub parts: Arena<Part<S>>,
    pub joints: Arena<Joint<S>>,
    pub links: Arena<Link>,
    /// In the order of their stand-ins.
    pub characters: Vec<character::Character>,
    /// The joints that have broken since the last call began.
    pub broken: Vec<Breakage>,
    pub filter: Stamped<filter::Filter>,
    /// The body that is the ground, which listings leave out.
    pub ground: Option<u32>,
    pub extras: S::Extras,
    pub awake: sleep::Awake,
    pub events: events::Events,
    broad: broad::Broad,
    pairs: pairs::Pairs<S>,
    /// Bodies that have a force or a torque on them.
    pushed: Vec<clock::Push>,
    targets: Vec<clock::Target>,
}

mirror_fields! {
    impl<S: Space> for State<S>;
    mirror: extras, bodies, infos, colliders, parts, joints, links, filter, awake, events, broad, pairs;
    clone: characters, broken, settings, clock, ground, pushed, targets
}

/// A world's state, and the means to step it.
#[derive(Default)]
pub struct Rigid<S: Space> {
    pub state: State<S>,
    pub workers: Workers,
    pub simd: Simd,
    pub timings: Timings,
    scratch: step::Scratch<S>,
    query_buffers: query::Buffers<S>,
    /// How many calls are under way: one may be made between the steps of another.
    open_calls: u32,
    /// Shared with the checkpoints whose stamps can be compared with this world's.
    lineage: Arc<()>,
}
