//! The public API that the 2D and the 3D world share, written once.
//!
//! Each macro here holds plain Rust items, which a dimension's crate expands in its `world/shared.rs`. So users get
//! concrete types with their own docs and no type parameters. The items take their names from that crate's `names`
//! module: `Point`, `Pose`, `Shape` and the like are the dimension's own, `Vector` and `Spin` are its types for
//! offsets and for torques, and `math::Point` or `Vec3` are the pipeline's, always in three dimensions and metres.
//! [`Units`] converts between the two.

mod bodies;
mod body;
mod body_mut;
mod body_ref;
mod breaking;
mod bridge;
mod character;
mod character_mut;
mod character_ref;
mod checkpoint;
mod collider;
mod colliders;
mod contacts;
mod debug;
mod fracture;
mod grab;
mod groups;
mod handles;
mod joint;
mod joint_mut;
mod joint_rules;
mod joints;
mod link;
pub mod motor;
pub mod names;
mod overlap;
mod part;
mod pulley;
mod ray;
mod sensors;
mod settings;
mod sight;
mod sleep;
mod slide;
mod snapshot;
mod stepping;
mod sweep;
mod units;

pub use motor::Motor;
pub use units::{AxisUnits, Moment, Quantity, Units, lift, lower};
