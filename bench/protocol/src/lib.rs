//! What passes between the benchmark and an engine: a [`Job`] goes in and a [`Trace`] comes out.
//!
//! The other engines live in a program of their own that depends on this crate alone. So a change to Plummet, a scene
//! or a measure never rebuilds them, and their build flags never reach Plummet.

mod run;
mod scene;

pub use run::{Engine, Job, Loaded, RAY_LENGTH, Saving, State, Trace, ask, run, serve};
pub use scene::{
    Body, Cloth, DT, GRAVITY, Joint, JointKind, LEG, MAX_SLOPE, Quat, SKIN, STEP_HEIGHT, STICK_TO_FLOOR, Scene, Shape,
    Socket, Spring, Triangles, V3,
};
