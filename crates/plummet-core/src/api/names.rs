//! The names that the shared API uses, as far as they are the same in every dimension.

pub use super::{AxisUnits, Motor, Units, lift, lower, motor};
pub use crate::lanes::{Record, Simd};
pub use crate::math::{self, Quat, Real, Vec3};
pub use crate::rigid::character::{self, CharacterDef, Gait, GroundState, SlideOutcome, SlideQuery};
pub use crate::rigid::events::{self, ContactPhase, Log, Stay};
pub use crate::rigid::query::{Hit, OverlapQuery, PointQuery, Probe, Query, RayQuery, Sight, SweepQuery};
pub use crate::rigid::solver::{AxisRule, Drive, UNBOUNDED};
pub use crate::rigid::{
    self, BodyDef, BodyKind, ColliderDef, Counts, Ignored, MassDef, Material, Rigid, Role, Timings, TriangleMaterials,
};
pub use crate::store::{Id, NONE};
pub use crate::workers::Workers;
pub use crate::{AssetWarning, Error, ErrorKind, Result, Snapshot, check};
pub use std::f32::consts::TAU;
pub use std::fmt;
pub use std::sync::Arc;
