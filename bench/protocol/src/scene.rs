//! A scene that knows nothing about any engine. Y is up; units are metres, kilograms, seconds and radians.

use serde::{Deserialize, Serialize};

/// Downwards.
pub const GRAVITY: f32 = 9.81;
pub const DT: f32 = 1.0 / 60.0;
/// How many steps a character walks before it turns back.
pub const LEG: usize = 100;
/// Of every character: in metres, in radians, in metres and in metres.
pub const STEP_HEIGHT: f32 = 0.4;
pub const MAX_SLOPE: f32 = 0.873;
pub const STICK_TO_FLOOR: f32 = 0.5;
pub const SKIN: f32 = 0.02;

pub type V3 = [f32; 3];
/// x, y, z, w.
pub type Quat = [f32; 4];

#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Scene {
    pub bodies: Vec<Body>,
    pub joints: Vec<Joint>,
    /// Only Rapier loads one.
    pub cloth: Option<Cloth>,
    /// Origin and unit direction; cast after the last step.
    pub rays: Vec<(V3, V3)>,
    /// Turns gravity off.
    pub weightless: bool,
    /// Lets bodies at rest fall asleep.
    pub sleeping: bool,
    /// It is for 2D engines: upright spheres and boxes at rest in the plane z = 0, which stand for their sections.
    pub flat: bool,
    /// After the last step, the engine times its ways of saving.
    pub saves: bool,
    /// Before each step, this many of the dynamic bodies, in turn, are removed and added anew where they started.
    pub churn: usize,
}

impl Scene {
    pub fn of(bodies: impl IntoIterator<Item = Body>) -> Self {
        Self { bodies: bodies.into_iter().collect(), ..Self::default() }
    }

    pub fn gravity(&self) -> V3 {
        [0.0, if self.weightless { 0.0 } else { -GRAVITY }, 0.0]
    }
}

#[derive(Clone, Deserialize, PartialEq, Serialize)]
pub struct Triangles {
    pub points: Vec<V3>,
    /// Counter-clockwise seen from outside.
    pub faces: Vec<[u32; 3]>,
}

/// Capsules and cylinders lie along y.
#[derive(Clone, Deserialize, PartialEq, Serialize)]
pub enum Shape {
    Sphere(f32),
    /// Half extents.
    Box(V3),
    /// `half_height` leaves out the caps.
    Capsule {
        half_height: f32,
        radius: f32,
    },
    Cylinder {
        half_height: f32,
        radius: f32,
    },
    /// Engines read only the points.
    Hull(Triangles),
    Mesh(Triangles),
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Body {
    pub shape: Shape,
    pub dynamic: bool,
    pub position: V3,
    pub rotation: Quat,
    pub velocity: V3,
    pub spin: V3,
    pub density: f32,
    /// Engines mix two bodies' friction and restitution by different rules, so give both the same.
    pub friction: f32,
    pub restitution: f32,
    /// Stays awake even in a scene that allows sleep.
    pub restless: bool,
    /// Its mass and its moments of inertia, in place of those that its density gives.
    pub weight: Option<(f32, V3)>,
    /// Bodies with the same number pass through each other.
    pub family: Option<u32>,
    /// Makes an upright capsule a character that walks at this velocity, and turns back every [`LEG`] steps.
    pub walk: Option<V3>,
}

impl Body {
    pub const DENSITY: f32 = 1000.0;
    pub const FRICTION: f32 = 0.5;

    pub fn dynamic(shape: Shape, position: V3) -> Self {
        Self {
            shape,
            dynamic: true,
            position,
            rotation: [0.0, 0.0, 0.0, 1.0],
            velocity: [0.0; 3],
            spin: [0.0; 3],
            density: Self::DENSITY,
            friction: Self::FRICTION,
            restitution: 0.0,
            restless: false,
            weight: None,
            family: None,
            walk: None,
        }
    }

    /// Whether it is driven round its `position` at its `spin`, whatever it meets.
    pub fn is_kinematic(&self) -> bool {
        !self.dynamic && self.spin != [0.0; 3]
    }

    pub fn fixed(shape: Shape, position: V3) -> Self {
        Self { dynamic: false, ..Self::dynamic(shape, position) }
    }
}

/// Jointed bodies do not collide.
#[derive(Clone, Deserialize, Serialize)]
pub struct Joint {
    pub kind: JointKind,
    pub bodies: [usize; 2],
    /// In each body's frame.
    pub anchors: [V3; 2],
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub enum JointKind {
    Ball,
    /// About the z axis of both bodies.
    Hinge(Option<Spring>),
    Socket(Socket),
}

/// A ragdoll's joint, whose axis is the x of its frames.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Socket {
    /// In each body's frame.
    pub frames: [Quat; 2],
    /// Half the angle of its cone.
    pub swing: f32,
    pub twist: [f32; 2],
}

/// A motor that pulls a hinge towards an angle.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Spring {
    pub target: f32,
    pub hertz: f32,
    pub damping_ratio: f32,
}

/// A level square of the usual friction, with so many points along each side.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Cloth {
    pub centre: V3,
    pub side: f32,
    pub points: usize,
    pub mass: f32,
    pub radius: f32,
}
