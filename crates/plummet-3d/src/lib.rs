//! Plummet's 3D world. Depend on `plummet` and use `plummet::d3`.

mod archive;
mod collide;
mod extras;
mod figure;
mod fracture;
mod geometry;
mod kernels;
mod names;
mod ragdoll;
mod shape;
mod soft;
mod space;
mod tensegrity;
mod vehicle;
mod water;
mod world;

pub use figure::{Bone, Clip, Figure, Posture, Skeleton, Skin, Track};
pub use plummet_core::lanes::Simd;
pub use plummet_core::rigid::character::GroundState;
pub use plummet_core::rigid::events::ContactPhase;
pub use plummet_core::rigid::{BodyKind, Combine, Counts, Locks, Material, SavedBody, Timings};
pub use plummet_core::{AssetWarning, Error, ErrorKind, Point, Pose, Quat, Result, Snapshot, Transform, Vec3};
pub use ragdoll::{Limb, Ragdoll, RagdollHandle, RagdollMut, RagdollRef};
pub use shape::{Part, Shape, ShapeKind, TriangleMesh};
pub use soft::{Segment, SoftBody, SoftBodyHandle, SoftBodyMut, SoftBodyRef, SoftMesh};
pub use tensegrity::{Tensegrity, TensegrityHandle, TensegrityRef};
pub use vehicle::{
    Differential, Side, Tuning, Vehicle, VehicleHandle, VehicleMut, VehicleRef, Wheel, WheelContact, WheelProbe,
    WheelRef,
};
pub use water::{Pool, PoolHandle, PoolMut, PoolRef, Water, WaterMesh, Waves};
pub use world::*;
