//! Shapes as the step and the queries see them: validated, with scale baked in and compounds taken apart.

mod band;
mod below;
mod convex;
mod double;
mod extent;
mod hull;
mod mass;
mod outline;
mod quad;
mod ray;
mod surface;

pub use below::Skin;
pub use double::Double3;
pub use quad::{Four, Quad, Sides, Vec3x4};
pub use surface::{Mesh, Surface};

use band::Band;
use plummet_core::{Error, ErrorKind, Result, Vec3};
use std::sync::Arc;

/// The largest coordinate that a shape's data may have before scaling: its fourth power is still finite.
pub const MAX_COORDINATE: f32 = 1e9;

/// One convex solid or one surface, in its own frame.
#[derive(Clone, Debug)]
pub enum Geometry {
    Convex(Convex),
    /// Everything at or below y = 0.
    Plane,
    Surface(Arc<Surface>),
}

/// Every point within `rounding` of `core`. A frustum and a stretched core have no rounding.
#[derive(Clone, Debug)]
pub struct Convex {
    pub core: Core,
    pub rounding: f32,
}

/// What is left of a convex solid without its rounding. Round cores stand along y, centred on the origin.
#[derive(Clone, Debug)]
pub enum Core {
    /// Of a sphere.
    Point,
    /// Of a capsule.
    Segment {
        half_length: f32,
    },
    Cuboid {
        half: Vec3,
    },
    Hull(Arc<Hull>),
    /// A cylinder, a cone or a tapered cylinder, by the radii of its ends.
    Frustum {
        half_height: f32,
        bottom: f32,
        top: f32,
    },
    /// The hull of two spheres of these radii, neither within the other: a tapered capsule.
    TwoSpheres {
        half_length: f32,
        bottom: f32,
        top: f32,
    },
    /// A round solid under an uneven scale, such as an ellipsoid.
    Stretched(Arc<Stretched>),
}

/// `base`, scaled along its own axes by positive factors.
#[derive(Debug)]
pub struct Stretched {
    pub base: Convex,
    pub scale: Vec3,
}

/// A convex polyhedron. A flat one has two faces, back to back.
#[derive(Debug)]
pub struct Hull {
    pub vertices: Vec<Vec3>,
    pub faces: Vec<Face>,
    /// The faces' vertex indices, each face's anticlockwise from outside.
    pub corners: Vec<u16>,
    /// Each edge once.
    pub edges: Vec<Edge>,
    /// A point well inside.
    pub centre: Vec3,
    /// How far `centre` is from the nearest face.
    pub inner_radius: f32,
    packed: hull::Packed,
}

/// A face of a [`Hull`]: the points where `normal · p = offset`.
#[derive(Clone, Copy, Debug)]
pub struct Face {
    pub normal: Vec3,
    pub offset: f32,
    /// Its run in [`Hull::corners`].
    pub first: u32,
    pub count: u32,
}

/// An edge of a [`Hull`]. It runs from `vertices[0]` to `vertices[1]` anticlockwise round `faces[0]`.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub vertices: [u16; 2],
    pub faces: [u16; 2],
}

/// One triangle of a [`Surface`], with what is needed to tell a real edge from a seam.
#[derive(Clone, Copy, Debug)]
pub struct Triangle {
    /// Anticlockwise from the front.
    pub corners: [Vec3; 3],
    pub normal: Vec3,
    /// The unit normal of the triangle across the edge from corner `i` to the next; zero at a border.
    pub neighbours: [Vec3; 3],
    /// Its place in the user's list.
    pub index: u32,
}

/// The error for a shape that cannot be made.
pub fn invalid_shape(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidShape, message)
}

/// Refuses the first point that is not finite or is absurdly far out, calling it by `noun` and its index.
fn check_points(points: &[Vec3], noun: &str) -> Result<()> {
    let Some(index) = points.iter().position(|point| !point.is_finite() || point.abs().max_element() > MAX_COORDINATE)
    else {
        return Ok(());
    };
    let point = points[index].to_array();
    Err(invalid_shape(format!("{noun} {index} is at {point:?}; it must be finite and within {MAX_COORDINATE:e}")))
}
