//! What a stage describes, as plain data: metres, kilograms, seconds and radians, Y up, with scale baked in.

use std::ops::Mul;

use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

/// The most pairs of colliders that a scene may keep apart one by one. Their count can be the square of the file's size.
pub(super) const MAX_IGNORED_PAIRS: usize = 1_000_000;

/// A rigid placement.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Frame {
    pub position: DVec3,
    pub rotation: DQuat,
}

impl Frame {
    pub const IDENTITY: Self = Self { position: DVec3::ZERO, rotation: DQuat::IDENTITY };

    pub fn inverse(self) -> Self {
        let rotation = self.rotation.conjugate();
        Self { position: rotation * -self.position, rotation }
    }

    /// The same place, turned about its own axes.
    pub fn turned(self, turn: DQuat) -> Self {
        Self { rotation: self.rotation * turn, ..self }
    }

    pub fn apply(self, point: DVec3) -> DVec3 {
        self.position + self.rotation * point
    }
}

impl Mul for Frame {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        Self { position: self.apply(inner.position), rotation: self.rotation * inner.rotation }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Body {
    pub path: String,
    pub motion: Motion,
    pub frame: Frame,
    /// Both in world axes.
    pub linear_velocity: DVec3,
    pub angular_velocity: DVec3,
    pub asleep: bool,
    pub mass: Mass,
    pub colliders: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Motion {
    Static,
    Kinematic,
    Dynamic,
}

/// What a body or a collider says of its mass, in its own frame. The rest follows from shapes and densities.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Mass {
    pub mass: Option<f64>,
    pub centre: Option<DVec3>,
    /// Principal moments, and the rotation to their axes.
    pub inertia: Option<(DVec3, DQuat)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Collider {
    pub path: String,
    pub body: usize,
    /// In its body.
    pub frame: Frame,
    /// An index into the scene's geometries, which equal colliders share.
    pub geometry: usize,
    pub density: f64,
    /// What a closed mesh encloses, which gives its mass whatever shape stands in for it.
    pub volume: Option<f64>,
    pub mass: Mass,
    pub surface: Option<Surface>,
    /// An index into [`Filters::groups`].
    pub group: Option<usize>,
    pub colour: Option<[f32; 3]>,
}

/// Round shapes lie along Y, and a plane faces it. Radii are given bottom first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Geometry {
    Cuboid { size: DVec3 },
    Sphere { radius: f64 },
    Capsule { radii: [f64; 2], length: f64 },
    Cylinder { radii: [f64; 2], height: f64 },
    Cone { radius: f64, height: f64 },
    Plane,
    Mesh { points: Vec<[f32; 3]>, triangles: Vec<[u32; 3]>, fit: Fit },
}

/// How a mesh is to collide.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Fit {
    Exact,
    Hull,
    Decomposition,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Surface {
    pub static_friction: f64,
    pub dynamic_friction: f64,
    pub restitution: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Joint {
    /// One path, or several for hinges in series.
    pub paths: Vec<String>,
    /// `None` is the world.
    pub bodies: [Option<usize>; 2],
    /// In each body. The main axis is X.
    pub frames: [Frame; 2],
    pub kind: JointKind,
    pub collide: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum JointKind {
    Weld,
    Hinge(Freedom),
    Slider(Freedom),
    /// The most that X may swing about Y and about Z.
    Ball([Option<f64>; 2]),
    Distance {
        min: Option<f64>,
        max: Option<f64>,
        drive: Option<Drive>,
    },
    /// Along X, Y and Z, then about them.
    SixAxis(Box<[Freedom; 6]>),
}

/// One axis of a joint. An absent bound leaves that side free.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Freedom {
    pub locked: bool,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub drive: Option<Drive>,
}

impl Freedom {
    pub const LOCKED: Self = Self { locked: true, low: None, high: None, drive: None };
}

/// Pushes with `stiffness * (position - actual) + damping * (velocity - actual)`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Drive {
    pub position: f64,
    pub velocity: f64,
    pub stiffness: f64,
    pub damping: f64,
    pub max_force: Option<f64>,
    /// Whether the push is an acceleration rather than a force.
    pub per_mass: bool,
}

/// What must not collide.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Filters {
    /// A name for each combination of the file's groups that some collider is in.
    pub groups: Vec<String>,
    pub ignored_groups: Vec<[usize; 2]>,
    /// Groups that also pass through whatever is in no group.
    pub exclusive_groups: Vec<usize>,
    pub ignored_colliders: Vec<[usize; 2]>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Model {
    pub units: Units,
    pub gravity: DVec3,
    pub bodies: Vec<Body>,
    pub colliders: Vec<Collider>,
    pub geometries: Vec<Geometry>,
    pub joints: Vec<Joint>,
    /// Every joint prim, with those that are disabled or left out.
    pub joint_paths: Vec<String>,
    pub filters: Filters,
}

/// The stage's own conventions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Units {
    pub metres: f64,
    pub kilograms: f64,
    pub z_up: bool,
}
